// A problem that is read whole, and the acyclic forms of its paths.
#pragma once

#include <variant>

#include "engine/method.hpp"
#include "engine/shortest/weights.hpp"
#include "graph/cell_order.hpp"
#include "graph/node_list.hpp"

namespace gridpaths {

/// A model's graph, and its lengths, unless they rule nothing out after all.
struct Stored {
  Graph graph;
  std::optional<Lengths> lengths;

  Stored(const Model& model, Automaton automaton);
  explicit Stored(const Model& model) : Stored(model, model.automaton()) {}

  /// Moves the lengths into the automaton.
  void unroll();
};

/// A search takes about ten times as long for a cell as a pass. One that is tried on a cell in so many costs little.
constexpr int64_t kSearchTrial = 256;

using Dag = std::variant<NodeList, CellOrder>;

/// A model's paths, with their lengths and the shortest picked out. Refuses infinitely many. A CellOrder refers to the
/// graph, which may have lost links that no path takes.
Dag dag_of(const Model& model, Stored& stored, const Weights* known = nullptr);

/// Of the search for shortest paths.
Method search_method(const Graph& graph, bool by_corners);

}  // namespace gridpaths
