// Self-avoiding paths one at a time: all in order, by rank, at random, and the route.
#pragma once

#include <memory>

#include "engine/avoiding/solver.hpp"
#include "graph/sampler.hpp"
#include "model/selection.hpp"

namespace gridpaths::avoiding {

Trail trail_of(const Walk& walk, const MoveGraph& graph, const Numbering& numbering);

/// With `searches`, it backtracks. Otherwise it asks the solver at each fork which ways lead to a path.
std::unique_ptr<Lister> make_lister(const Solver& solver, bool searches, const Numbering& numbering);

/// Its ranks follow the order of paths. Each costs a count at every fork.
std::unique_ptr<Sampler> make_ranker(const Solver& solver, const Numbering& numbering);

/// Draws in proportion to the weights. Its ranks follow the engine's own order.
std::unique_ptr<Sampler> make_sampler(const Solver& solver, const Numbering& numbering);

/// From the first start that has one of the graph's paths, steps to the place that most of them stand on. The graph has
/// a path, and its best score is set.
Walk most_travelled(const Solver& solver, const MoveGraph& graph);

}  // namespace gridpaths::avoiding
