// The frontier engines decide each pair of opposite arcs together, as one edge.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "engine/avoiding/move_graph.hpp"

namespace gridpaths::avoiding {

struct Edge {
  std::array<uint32_t, 2> ends;
  std::array<uint32_t, 2> arcs;  ///< that which leaves each end, or kNone

  [[nodiscard]] Edge turned() const { return {{ends[1], ends[0]}, {arcs[1], arcs[0]}}; }
};

/// Each has its earlier place first, and they are sorted by their ends.
std::vector<Edge> edges_of(const MoveGraph& graph);

/// A number for each place such that, along each edge that goes both ways and lies in one spanning forest,
/// at_far_end(number at this end, toll outwards, toll back) gives the number at the far end.
template <class Number, class AtFarEnd>
std::vector<Number> potentials(const MoveGraph& graph, const std::vector<Edge>& edges, const Number& at_root,
                               AtFarEnd at_far_end) {
  std::vector<std::vector<Edge>> around(graph.places.size());
  for (const Edge& edge : edges) {
    if (edge.arcs[0] == kNone || edge.arcs[1] == kNone) continue;
    around[edge.ends[0]].push_back(edge);
    around[edge.ends[1]].push_back(edge.turned());
  }
  std::vector<Number> numbers(around.size(), at_root);
  std::vector<bool> seen(around.size());
  for (uint32_t root = 0; root < around.size(); ++root) {
    if (seen[root]) continue;
    seen[root] = true;
    for (std::vector<uint32_t> pending{root}; !pending.empty();) {
      const uint32_t place = pending.back();
      pending.pop_back();
      for (const Edge& edge : around[place]) {
        if (seen[edge.ends[1]]) continue;
        seen[edge.ends[1]] = true;
        numbers[edge.ends[1]] = at_far_end(numbers[place], graph.toll(graph.arcs[edge.arcs[0]].toll),
                                           graph.toll(graph.arcs[edge.arcs[1]].toll));
        pending.push_back(edge.ends[1]);
      }
    }
  }
  return numbers;
}

/// An edge that goes only one way, or else one on a ring whose weight, tally or cost depends on its direction.
std::optional<Edge> find_uneven_edge(const MoveGraph& graph);

}  // namespace gridpaths::avoiding
