#include "engine/avoiding/edges.hpp"

#include <algorithm>
#include <tuple>

namespace gridpaths::avoiding {

std::vector<Edge> edges_of(const MoveGraph& graph) {
  // Sorted by these, the arcs between two places come together, those from the earlier place first.
  using Key = std::tuple<uint32_t, uint32_t, bool, uint32_t, uint32_t>;
  std::vector<Key> keys;
  keys.reserve(graph.arcs.size());
  for (uint32_t from = 0; from < graph.places.size(); ++from) {
    for (uint32_t arc = graph.first_arc[from]; arc < graph.first_arc[from + 1]; ++arc) {
      const uint32_t to = graph.arcs[arc].to;
      keys.emplace_back(std::min(from, to), std::max(from, to), from > to, graph.arcs[arc].toll, arc);
    }
  }
  std::ranges::sort(keys);
  std::vector<Edge> edges;
  size_t unpaired = 0;
  for (const auto& [earlier, later, goes_back, toll, arc] : keys) {
    const std::array ends{earlier, later};
    if (edges.empty() || edges.back().ends != ends) unpaired = edges.size();
    if (!goes_back || unpaired == edges.size()) edges.push_back({ends, {kNone, kNone}});
    (goes_back ? edges[unpaired++].arcs[1] : edges.back().arcs[0]) = arc;
  }
  return edges;
}

// A sum round every ring is the same both ways just if what the two ways of each edge differ by has a potential.
std::optional<Edge> find_uneven_edge(const MoveGraph& graph) {
  const std::vector<Edge> edges = edges_of(graph);
  for (const Edge& edge : edges) {
    if (edge.arcs[0] == kNone || edge.arcs[1] == kNone) return edge;
  }
  if (graph.tolls->size() == 1) return std::nullopt;
  const bool adds_costs = graph.objective == MoveGraph::Objective::sum;
  using Drift = std::tuple<Score, Score, mpq_class>;
  const auto at_far_end = [&](const Drift& here, const Toll& out, const Toll& back) {
    const auto& [cost, tally, weight] = here;
    return Drift{adds_costs ? cost + out.cost - back.cost : 0, tally + out.tally - back.tally,
                 weight * out.weight / back.weight};
  };
  const std::vector<Drift> drifts = potentials(graph, edges, Drift{0, 0, 1}, at_far_end);
  // The dearest move of a ring is the same both ways if each costs what its opposite does, or what its cell does.
  std::vector<Score> landing(graph.places.size());
  for (const Arc& arc : graph.arcs) landing[arc.to] = graph.toll(arc.toll).cost;
  const bool compares_moves =
      graph.objective == MoveGraph::Objective::bottleneck &&
      std::ranges::any_of(graph.arcs, [&](const Arc& arc) { return landing[arc.to] != graph.toll(arc.toll).cost; });
  for (const Edge& edge : edges) {
    const Toll& out = graph.toll(graph.arcs[edge.arcs[0]].toll);
    const Toll& back = graph.toll(graph.arcs[edge.arcs[1]].toll);
    if (at_far_end(drifts[edge.ends[0]], out, back) != drifts[edge.ends[1]] ||
        (compares_moves && out.cost != back.cost))
      return edge;
  }
  return std::nullopt;
}

}  // namespace gridpaths::avoiding
