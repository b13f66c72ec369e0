// Whether to sweep, and at what cost.
#pragma once

#include "engine/sweep/sweep.hpp"

namespace gridpaths {

/// Whether a sweep of the stored graph applies, and may be used.
bool sweeps(const Graph& graph, const Job& job);

/// Swaps rows and columns if only then a sweep applies, and says so.
bool turn_for_sweep(Graph& graph, const Job& job);

/// The size that exact counts may reach, where no path has more than `moves` moves.
double bits_of(const Automaton& automaton, std::optional<uint64_t> moves);

Method sweep_method(const SweepPlan& plan, const Arithmetic& arithmetic, double bits, double kept = 0);

/// For a caller that keeps `kept` of the values, or of products of so many `factors`. If the fastest growth would not
/// fit, an approximate pass measures the real one.
Method sweep_method(const Graph& graph, const SweepPlan& plan, const Arithmetic& arithmetic, double kept, int factors,
                    Job& job);

}  // namespace gridpaths
