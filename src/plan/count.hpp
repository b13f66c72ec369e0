// Picks the engine.
#pragma once

#include <memory>

#include "engine/flow/network.hpp"
#include "engine/sweep/strip.hpp"
#include "model/graph.hpp"
#include "model/model.hpp"

namespace gridpaths {

Number count_paths(const Model& model, const Arithmetic& arithmetic);

/// A model's graph, and its lengths, unless they rule nothing out after all.
struct Bounded {
  Graph graph;
  std::optional<Lengths> lengths;

  explicit Bounded(const Model& model, Machine machine);
  /// Moves the lengths into the machine.
  void unroll();
};

/// The network of a model's paths, with their lengths and the shortest picked out.
Network network_of(const Model& model, Bounded& bounded);

/// Whether a sweep of the stored graph applies, and may be used.
bool sweeps(const Graph& graph, const Job& job);

/// The size that exact counts may reach, where no path has more than `moves` moves.
double bits_of(const Machine& machine, std::optional<uint64_t> moves);

/// For a sweep whose caller keeps `kept` of the values.
Method sweep_method(const SweepPlan& plan, const Arithmetic& arithmetic, double bits, double kept = 0);

/// Swaps rows and columns if only then a sweep applies, and says so.
bool turn_for_sweep(Graph& graph, const Job& job);

}  // namespace gridpaths
