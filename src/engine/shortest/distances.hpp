// --shortest is a filter that keeps the links on which the distance is tight.
#pragma once

#include <memory>
#include <span>

#include "engine/shortest/weights.hpp"
#include "model/path_filter.hpp"

namespace gridpaths {

/// Each start's best paths to the nearest goals; with `overall`, only the best of those.
std::unique_ptr<PathFilter> shortest_paths(const Graph& graph, const Weights& weights, bool overall, Job& job);

/// The best paths from any of `starts` to each goal.
std::unique_ptr<PathFilter> shortest_from(const Graph& graph, const Weights& weights, std::span<const Node> starts,
                                          Job& job);

/// The metric of the best paths from any start to each cell, or -1.
Buffer<double> shortest_distances(const Graph& graph, const Weights& weights, Job& job);

}  // namespace gridpaths
