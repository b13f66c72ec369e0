// Any graph, as the list of the nodes that lie on some path, in an order in which they can be summed.
#pragma once

#include <optional>
#include <span>
#include <variant>

#include "model/graph.hpp"
#include "engine/shortest/distances.hpp"

namespace gridpaths {

struct Network {
  struct Vertex {
    uint32_t cell = 0;
    uint32_t first_target = 0;
    bool rests = false, ends = false;
  };

  Buffer<Vertex> vertices;   ///< each after all its targets, and then one that only marks their end
  Buffer<uint32_t> targets;  ///< in the order of paths
  Buffer<uint32_t> starts;   ///< in the order of paths

  [[nodiscard]] size_t size() const { return vertices.size() - 1; }
  [[nodiscard]] std::span<const uint32_t> targets_of(size_t vertex) const {
    return {targets.data() + vertices[vertex].first_target, targets.data() + vertices[vertex + 1].first_target};
  }
};

/// The network of the paths that `filter` keeps, or of all. If they are infinitely many, a cell on a loop instead.
std::variant<Network, Cell> try_network(const Graph& graph, const PathFilter* filter, Job& job);

/// Refuses infinitely many paths.
Network build_network(const Graph& graph, const PathFilter* filter, Job& job);

}  // namespace gridpaths
