// Tables that need a search from each of many cells.
#pragma once

#include "engine/shortest/weights.hpp"
#include "plan/task.hpp"

namespace gridpaths {

/// The flows of these trips along their shortest paths, where all moves weigh the same and the graph is plain.
Table breadth_first_flows(const Fans& fans, double seconds, Task& task);
/// The same, for any weights and states.
Table dijkstra_flows(const Fans& fans, const Weights& weights, double seconds, Task& task);

/// For each cell, the sum over the starts of their shortest paths to it, where all moves weigh the same and the graph
/// is plain.
Table breadth_first_counts(std::span<const uint32_t> starts, double seconds, Task& task);
/// The same, for any weights and states. If the starts compete, there is only one search.
Table dijkstra_counts(std::span<const uint32_t> starts, const Weights& weights, double seconds, Task& task);

}  // namespace gridpaths
