// --shortest is a filter that keeps the links on which the distance is tight.
#pragma once

#include <memory>
#include <span>

#include "engine/shortest/weights.hpp"
#include "model/graph.hpp"

namespace gridpaths {

/// Narrows the paths of a graph.
class PathFilter {
 public:
  PathFilter() = default;
  PathFilter(const PathFilter&) = delete;
  PathFilter& operator=(const PathFilter&) = delete;
  virtual ~PathFilter() = default;

  [[nodiscard]] virtual bool starts(Node start) const = 0;
  [[nodiscard]] virtual bool keeps(Node from, const Link& link, Node to) const = 0;
  [[nodiscard]] virtual bool ends(Node end) const = 0;
};

/// Each start's best paths to the nearest goals; with `overall`, only the best of those.
std::unique_ptr<PathFilter> shortest_paths(const Graph& graph, const Weights& weights, bool overall, Job& job);

/// Whether keep_shortest() applies.
bool can_keep_shortest(const Graph& graph, const Weights& weights);

/// The same paths, by taking all other links and starts out of the graph.
void keep_shortest(Graph& graph, const Weights& weights, bool overall, Job& job);

/// The best paths from any of `starts` to each goal.
std::unique_ptr<PathFilter> shortest_from(const Graph& graph, const Weights& weights, std::span<const Node> starts,
                                          Job& job);

/// The metric of the best paths from any start to each cell, or -1.
Buffer<double> shortest_distances(const Graph& graph, const Weights& weights, Job& job);

}  // namespace gridpaths
