#include "plan/trips.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace gridpaths {

std::vector<uint32_t> marked_cells(const Graph& graph, int bit) {
  std::vector<uint32_t> cells;
  graph.masks.each_with(bit, 0, graph.cells(), [&](int64_t cell) { cells.push_back(cell); });
  return cells;
}

Fans::Fans(const Trips& trips, const Graph& graph) {
  if (trips.all_pairs) {
    hubs_ = marked_cells(graph, graph.layout.goal());
    others_ = marked_cells(graph, graph.layout.start());
    if (others_.size() >= hubs_.size()) return;
    direction = Direction::forward;
    hubs_.swap(others_);
    return;
  }
  std::set<Cell> starts;
  std::set<Cell> goals;
  for (const Query& query : trips.queries) {
    starts.insert(query.start);
    goals.insert(query.goal);
  }
  if (starts.size() < goals.size()) direction = Direction::forward;
  std::map<std::pair<uint32_t, uint32_t>, uint32_t> repeats;
  for (const Query& query : trips.queries) {
    const auto start = static_cast<uint32_t>(query.start.row * graph.cols() + query.start.col);
    const auto goal = static_cast<uint32_t>(query.goal.row * graph.cols() + query.goal.col);
    if (!graph.masks.has(start, graph.layout.free()) || !graph.masks.has(goal, graph.layout.free())) continue;
    ++repeats[direction == Direction::forward ? std::pair(start, goal) : std::pair(goal, start)];
  }
  for (const auto& [ends, times] : repeats) {
    if (hubs_.empty() || hubs_.back() != ends.first) {
      hubs_.push_back(ends.first);
      first_other_.push_back(others_.size());
    }
    others_.push_back(ends.second);
    repeats_.push_back(times);
  }
  first_other_.push_back(others_.size());
}

std::span<const uint32_t> Fans::others(size_t fan) const {
  if (first_other_.empty()) return others_;
  return std::span(others_).subspan(first_other_[fan], first_other_[fan + 1] - first_other_[fan]);
}

double Fans::count_queries(size_t fan, uint32_t cell) const {
  const std::span<const uint32_t> cells = others(fan);
  const auto found = std::ranges::lower_bound(cells, cell);
  return found != cells.end() && *found == cell ? repeats_[&*found - others_.data()] : 0;
}

}  // namespace gridpaths
