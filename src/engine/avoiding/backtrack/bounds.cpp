#include "engine/avoiding/backtrack/bounds.hpp"

#include <algorithm>
#include <functional>
#include <queue>

namespace gridpaths::avoiding {
namespace {

// Each costs a search of the graph, and a comparison at every move.
constexpr uint32_t kMostVias = 6;

/// Dijkstra's search.
std::vector<Score> costs_from(const MoveGraph& graph, const std::vector<uint32_t>& sources) {
  using Entry = std::pair<Score, uint32_t>;
  std::vector<Score> costs(graph.first_arc.size() - 1, kEndless);
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  const auto offer = [&](uint32_t place, Score cost) {
    if (cost >= costs[place]) return;
    costs[place] = cost;
    queue.emplace(cost, place);
  };
  for (const uint32_t source : sources) offer(source, 0);
  while (!queue.empty()) {
    const auto [cost, place] = queue.top();
    queue.pop();
    if (cost != costs[place]) continue;
    for (const Arc& arc : graph.arcs_from(place)) offer(arc.to, cost + graph.toll(arc.toll).cost);
  }
  return costs;
}

}  // namespace

Bounds::Bounds(const MoveGraph& graph) {
  const MoveGraph backward = reversed(graph);
  const auto places = static_cast<uint32_t>(graph.places.size());
  const std::vector<uint32_t> all_goals = goals_of(graph);
  goals = graph.cycles ? 1 : static_cast<uint32_t>(all_goals.size());
  required = static_cast<uint32_t>(std::ranges::count_if(graph.places, &MoveGraph::Place::required));
  const bool sums_costs = graph.objective == MoveGraph::Objective::sum;
  costs_never_fall =
      graph.objective == MoveGraph::Objective::bottleneck ||
      (sums_costs && std::ranges::all_of(graph.arcs, [&](const Arc& arc) { return graph.toll(arc.toll).cost >= 0; }));

  const auto towards = [&](uint32_t via, const std::vector<uint32_t>& targets) {
    return Onward{via, moves_from(backward, targets),
                  sums_costs && costs_never_fall ? costs_from(backward, targets) : std::vector<Score>()};
  };
  if (!graph.cycles) onward.push_back(towards(kNone, all_goals));
  for (uint32_t via = 0; via < places && required <= kMostVias && !graph.cycles; ++via) {
    if (!graph.places[via].required) continue;
    Onward way = towards(via, {via});
    for (uint32_t& moves : way.moves) moves += moves == kNone ? 0 : onward[0].moves[via];
    for (Score& cost : way.costs) cost += onward[0].costs[via];
    onward.push_back(std::move(way));
  }

  first_neighbour.push_back(0);
  for (uint32_t place = 0; place < places && required > 0; ++place) {
    for (const MoveGraph* const direction : {&graph, &backward}) {
      for (const Arc& arc : direction->arcs_from(place)) {
        if (std::find(neighbours.begin() + first_neighbour.back(), neighbours.end(), arc.to) == neighbours.end())
          neighbours.push_back(arc.to);
      }
    }
    first_neighbour.push_back(static_cast<uint32_t>(neighbours.size()));
  }

  for (uint32_t place = 0; place < places && sums_costs; ++place) {
    const std::span<const Arc> arrivals = backward.arcs_from(place);
    Score least = graph.places[place].required && !arrivals.empty() ? kEndless : 0;
    for (const Arc& arc : arrivals) least = std::min(least, graph.toll(arc.toll).cost);
    floors.push_back(least);
    all_floors += least;
  }
}

}  // namespace gridpaths::avoiding
