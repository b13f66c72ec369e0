#include "engine/avoiding/move_graph.hpp"

#include <numeric>

#include "base/message.hpp"

namespace gridpaths::avoiding {
namespace {

/// Drops the places that no walk of the right length can pass. Returns which are left.
std::vector<bool> trim(MoveGraph& graph) {
  std::vector<bool> usable(graph.places.size());
  if (graph.cycles) {
    for (const Arc& arc : graph.arcs) usable[arc.to] = true;
    return usable;
  }
  const uint32_t start = graph.sole_start();
  const uint32_t goal = graph.sole_goal();
  graph.filter_arcs([&](uint32_t from, const Arc& arc) { return arc.to != start && from != goal; });
  std::vector<uint32_t> sources;
  sources.reserve(graph.starts.size());
  for (const MoveGraph::Start& one : graph.starts) sources.push_back(one.place);
  const std::vector<uint32_t> before = moves_from(graph, std::move(sources));
  const std::vector<uint32_t> after = moves_from(reversed(graph), goals_of(graph));
  for (size_t place = 0; place < usable.size(); ++place) {
    usable[place] =
        before[place] != kNone && after[place] != kNone && uint64_t{before[place]} + after[place] <= graph.lengths.most;
    if (!usable[place]) graph.places[place].goal = false;
  }
  graph.filter_arcs([&](uint32_t from, const Arc& arc) { return usable[from] && usable[arc.to]; });
  return usable;
}

/// Where all paths have equally many moves, and all moves cost the same, all paths tie.
void drop_idle_objective(MoveGraph& graph, uint64_t moves) {
  if (graph.objective == MoveGraph::Objective::none || !graph.costs_known || graph.starts.empty()) return;
  const Score first = graph.starts[0].cost;
  const Score each = graph.arcs.empty() ? 0 : graph.toll(graph.arcs[0].toll).cost;
  if (!std::ranges::all_of(graph.starts, [&](const MoveGraph::Start& start) { return start.cost == first; }) ||
      !std::ranges::all_of(graph.arcs, [&](const Arc& arc) { return graph.toll(arc.toll).cost == each; }))
    return;
  const Score all = graph.objective == MoveGraph::Objective::sum ? each * moves : each;
  const Score score = moves == 0 ? first : graph.extended(first, all);
  if (score > graph.best.value_or(kEndless)) graph.starts.clear();
  graph.best = score;
  graph.objective = MoveGraph::Objective::none;
}

}  // namespace

uint32_t MoveGraph::sole_goal() const {
  const std::vector<uint32_t> goals = goals_of(*this);
  return goals.size() == 1 ? goals[0] : kNone;
}

std::vector<uint32_t> goals_of(const MoveGraph& graph) {
  std::vector<uint32_t> goals;
  for (uint32_t place = 0; place < graph.places.size(); ++place) {
    if (graph.places[place].goal) goals.push_back(place);
  }
  return goals;
}

MoveGraph reversed(const MoveGraph& graph) {
  MoveGraph result;
  result.tolls = graph.tolls;
  result.first_arc.assign(graph.first_arc.size(), 0);
  for (const Arc& arc : graph.arcs) ++result.first_arc[arc.to];
  std::partial_sum(result.first_arc.begin(), result.first_arc.end(), result.first_arc.begin());
  result.arcs.resize(graph.arcs.size());
  for (uint32_t from = 0; from < graph.places.size(); ++from) {
    for (const Arc& arc : graph.arcs_from(from))
      result.arcs[--result.first_arc[arc.to]] = {from, arc.move, arc.toll, arc.id};
  }
  return result;
}

std::vector<uint32_t> moves_from(const MoveGraph& graph, std::vector<uint32_t> sources) {
  std::vector<uint32_t> moves(graph.first_arc.size() - 1, kNone);
  for (const uint32_t source : sources) moves[source] = 0;
  std::vector<uint32_t> queue = std::move(sources);
  for (size_t at = 0; at < queue.size(); ++at) {
    for (const Arc& arc : graph.arcs_from(queue[at])) {
      if (moves[arc.to] != kNone) continue;
      moves[arc.to] = moves[queue[at]] + 1;
      queue.push_back(arc.to);
    }
  }
  return moves;
}

SharedGraph simplified(MoveGraph graph) {
  const std::vector<bool> usable = trim(graph);
  std::erase_if(graph.starts, [&](const MoveGraph::Start& start) { return !usable[start.place]; });
  // A path has one move fewer than it has places.
  const uint64_t spare = graph.cycles ? 0 : 1;
  uint64_t required = 0;
  for (uint32_t place = 0; place < usable.size(); ++place) {
    if (!graph.places[place].required) continue;
    if (!usable[place]) graph.starts.clear();
    if (graph.cycles && required == 0)
      std::erase_if(graph.starts, [&](const MoveGraph::Start& start) { return start.place > place; });
    ++required;
  }
  const uint64_t fewest = std::max(required, spare) - spare;
  const uint64_t most = std::max<uint64_t>(std::ranges::count(usable, true), spare) - spare;
  const Lengths possible{std::max(graph.lengths.least, fewest), std::min(graph.lengths.most, most)};
  if (possible.least > possible.most) graph.starts.clear();
  if (possible.least == possible.most) drop_idle_objective(graph, possible.most);
  if (graph.lengths.least <= fewest) graph.lengths.least = 0;
  if (graph.lengths.most >= most) graph.lengths.most = UINT64_MAX;
  return std::make_shared<const MoveGraph>(std::move(graph));
}

int64_t add_tallies(int64_t a, int64_t b) {
  int64_t sum = 0;
  if (__builtin_add_overflow(a, b, &sum))
    refuse_input("the sum of --tally or --total along a path has more than 64 bits; scale the expression down");
  return sum;
}

}  // namespace gridpaths::avoiding
