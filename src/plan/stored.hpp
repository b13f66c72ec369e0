// A problem that is read whole, and the acyclic forms of its paths.
#pragma once

#include <variant>

#include "engine/flow/board.hpp"
#include "engine/flow/network.hpp"
#include "engine/shortest/weights.hpp"

namespace gridpaths {

/// A model's graph, and its lengths, unless they rule nothing out after all.
struct Stored {
  Graph graph;
  std::optional<Lengths> lengths;

  Stored(const Model& model, Machine machine);
  explicit Stored(const Model& model) : Stored(model, model.machine()) {}

  /// Moves the lengths into the machine.
  void unroll();
};

/// A search takes about ten times as long for a cell as a pass. One that is tried on a cell in so many costs little.
constexpr int64_t kSearchTrial = 256;

using Dag = std::variant<Network, Board>;

/// A model's paths, with their lengths and the shortest picked out. Refuses infinitely many. A Board refers to the
/// graph, which may have lost links that no path takes.
Dag dag_of(const Model& model, Stored& stored, const Weights* known = nullptr);

/// Of the search for shortest paths.
Method search_method(const Graph& graph, bool by_corners);

}  // namespace gridpaths
