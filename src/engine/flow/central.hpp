#pragma once

#include <vector>

#include "engine/flow/flow.hpp"

namespace gridpaths {

/// Follows the cells that the most paths of a network stand on. Keeps its memory from one network to the next.
class Central {
 public:
  /// Only a graph of several states can have several vertices at rest on one cell.
  explicit Central(const Graph& graph) : by_cell_(graph.machine.states.size() > 1 ? graph.cells() : 0) {}

  /// The cells of the route; none if the network has no start.
  const std::vector<uint32_t>& follow(const Network& network, Job& job);

 private:
  [[nodiscard]] Approx traffic(const Network& network, uint32_t vertex) const;
  void list_choices(const Network& network, std::span<const uint32_t> vertices);

  Values<Approximate> before_, after_, by_cell_;
  std::vector<uint32_t> cells_, choices_, pending_;
};

}  // namespace gridpaths
