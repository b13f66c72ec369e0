// A cell of a shortest path lies on a way without a detour between two corners of shortest paths. So it is enough to
// label the parallelograms between such corners with distances, and then to follow the labels down from the start.
#include "engine/shortest/corridor.hpp"

#include <algorithm>

#include "model/moves.hpp"

namespace gridpaths {

Corridor::Corridor(const CornerMap& map)
    : map_(map),
      goal_(map.corners.size()),
      start_(goal_ + 1),
      waypoints_(start_ + 1),
      labels_(map.graph.cells() + 2 * map.graph.cols()),
      vertices_(map.graph.cells()) {}

std::span<const uint32_t> Corridor::neighbours_of(uint32_t waypoint) {
  if (waypoint >= goal_)
    return waypoint == goal_ ? std::span(near_goal_.data(), near_goal_.size())
                             : std::span(near_start_.data(), near_start_.size());
  Waypoint& own = waypoints_[waypoint];
  if (!std::exchange(own.explored, true)) {
    own.first_neighbour = neighbours_.size();
    map_.find_neighbours(map_.corners[waypoint], neighbours_);
    own.neighbours = neighbours_.size() - own.first_neighbour;
  }
  return {neighbours_.data() + own.first_neighbour, own.neighbours};
}

/// A* from the goal, on through all ties.
bool Corridor::search(Job& job) {
  const Cell start = cell_of(start_);
  heap_.clear();
  arrivals_.assign(1, {});
  const auto relax = [&](uint32_t from, uint32_t to, Cell cell, int64_t distance) {
    Waypoint& waypoint = waypoints_[to];
    if (waypoint.reached == query_ && waypoint.distance < distance) return;
    const bool tied = waypoint.reached == query_ && waypoint.distance == distance;
    arrivals_.push_back({from, tied ? waypoint.last_arrival : 0});
    waypoint.last_arrival = arrivals_.size() - 1;
    if (tied) return;
    waypoint.reached = query_;
    waypoint.distance = distance;
    heap_.emplace_back(-distance - map_.length(cell - start), to);
    std::push_heap(heap_.begin(), heap_.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  };
  relax(goal_, goal_, cell_of(goal_), 0);
  waypoints_[goal_].last_arrival = 0;
  near_goal_.clear();
  near_start_.clear();
  if (map_.in_plain_view(cell_of(goal_), start)) {
    waypoints_[goal_].sees_start = query_;
  } else {
    map_.find_neighbours(cell_of(goal_), near_goal_);
    map_.find_neighbours(start, near_start_);
    for (const uint32_t corner : near_start_) waypoints_[corner].sees_start = query_;
  }
  for (uint64_t popped = 0; !heap_.empty(); job.tick_rarely(++popped, waypoints_.size())) {
    std::pop_heap(heap_.begin(), heap_.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
    const auto [negated, at] = heap_.back();
    heap_.pop_back();
    if (waypoints_[start_].reached == query_ && -negated > waypoints_[start_].distance) break;
    const Cell cell = cell_of(at);
    const int64_t distance = waypoints_[at].distance;
    if (at == start_ || -negated != distance + map_.length(cell - start)) continue;
    if (waypoints_[at].sees_start == query_) relax(at, start_, start, distance + map_.length(cell - start));
    for (const uint32_t next : neighbours_of(at))
      relax(at, next, map_.corners[next], distance + map_.length(map_.corners[next] - cell));
  }
  return waypoints_[start_].reached == query_;
}

/// Lists the legs of shortest paths, furthest from the goal first.
void Corridor::trace_legs() {
  on_paths_.clear();
  const auto put_on_path = [&](uint32_t number) {
    Waypoint& waypoint = waypoints_[number];
    if (std::exchange(waypoint.on_path, query_) != query_) {
      waypoint.rank = on_paths_.size();
      on_paths_.push_back(number);
    }
    return waypoint.rank;
  };
  put_on_path(start_);
  legs_.clear();
  for (uint32_t far = 0; far < on_paths_.size(); ++far) {
    for (uint32_t at = waypoints_[on_paths_[far]].last_arrival; at != 0; at = arrivals_[at].earlier)
      legs_.push_back({put_on_path(arrivals_[at].from), far});
  }
  std::ranges::sort(legs_, std::greater(), [&](Leg leg) { return waypoints_[on_paths_[leg.near]].distance; });
}

/// Labels from each waypoint that starts a run of legs within the sector, as far as those legs go.
void Corridor::label_sector(const CornerMap::Sector& sector) {
  extents_.assign(on_paths_.size(), {});
  for (const Leg leg : legs_) {
    const auto [sides, turns] = sector.split(cell_of(on_paths_[leg.far]) - cell_of(on_paths_[leg.near]));
    if (sides < 0 || turns < 0 || sides + turns == 0) continue;
    Extent &near = extents_[leg.near], &far = extents_[leg.far];
    near.sides = std::max(near.sides, far.sides + sides);
    near.turns = std::max(near.turns, far.turns + turns);
    far.continues = true;
  }
  for (size_t rank = 0; rank < on_paths_.size(); ++rank) {
    const Extent extent = extents_[rank];
    if (!extent.continues && extent.sides + extent.turns > 0)
      label_from(cell_of(on_paths_[rank]), waypoints_[on_paths_[rank]].distance, sector, extent);
  }
}

void Corridor::label_from(Cell origin, int64_t distance, const CornerMap::Sector& sector, Extent extent) {
  const int64_t cols = map_.graph.cols(), side = sector.side.down * cols + sector.side.right,
                turn = sector.turn.down * cols + sector.turn.right;
  const uint8_t side_bit = map_.bit_of(sector.side),
                turn_bit = map_.bit_of(sector.turn), *const exits = map_.graph.masks.planes[0].data();
  const int64_t straight = map_.straight;
  int64_t* const labels = labels_.data() + cols;
  // row[i] says whether the cell i sides along is entered from the line before.
  row_.assign(extent.sides + 1, 0);
  uint8_t* const row = row_.data();
  row[0] = 1;
  for (int64_t line = 0, first = 0, last = 0; line <= extent.turns && first <= last; ++line) {
    int64_t cell = map_.number(origin) + line * turn + first * side,
            label = ceiling_ - distance - line * map_.length(sector.turn) - first * straight;
    int64_t i = first;
    for (bool entered = false; i <= extent.sides && (i <= last || entered); ++i, cell += side, label -= straight) {
      if (!entered && row[i] == 0) continue;
      const uint8_t own = exits[cell];
      labels[cell] = std::max(labels[cell], label);
      entered = (own & side_bit) != 0;
      row[i] = own & turn_bit;
    }
    for (last = i - 1; last >= first && row[last] == 0;) --last;
    while (first <= last && row[first] == 0) ++first;
  }
}

template <size_t kMoves>
void Corridor::collect(NodeList& node_list, Job& job) {
  const Graph& graph = map_.graph;
  std::array<int64_t, kMoves> shifts{}, lengths{};
  for (const Link& link : graph.automaton.links) {
    shifts[link.bit] = graph.shift(link);
    lengths[link.bit] = map_.length(link.offset);
  }
  const int64_t* const labels = labels_.data() + graph.cols();
  const uint8_t* const exits = graph.masks.planes[0].data();
  const auto visit_of = [&](int64_t cell) {
    uint32_t tight = 0;
    for (size_t move = 0; move < kMoves; ++move)
      tight |= static_cast<uint32_t>(labels[cell + shifts[move]] == labels[cell] + lengths[move]) << move;
    return Visit{static_cast<uint32_t>(cell), tight & exits[cell], static_cast<uint32_t>(found_.size())};
  };
  found_.clear();
  for (Visit visit = visit_of(map_.number(cell_of(start_)));;) {
    if (visit.exits != 0) {
      const int64_t next = visit.cell + shifts[std::countr_zero(visit.exits)];
      visit.exits &= visit.exits - 1;
      if (const uint32_t vertex = vertices_[next];
          vertex < node_list.vertices.size() && node_list.vertices[vertex].cell == next) {
        found_.push_back(vertex);
      } else {
        stack_.push_back(std::exchange(visit, visit_of(next)));
      }
      continue;
    }
    const auto vertex = vertices_[visit.cell] = static_cast<uint32_t>(node_list.vertices.size());
    job.tick_rarely(vertex, vertices_.size());
    node_list.vertices.push_back({visit.cell, static_cast<uint32_t>(node_list.targets.size()), true, vertex == 0});
    for (size_t i = visit.first_found; i < found_.size(); ++i) node_list.targets.push_back(found_[i]);
    found_.resize(visit.first_found);
    found_.push_back(vertex);
    if (stack_.empty()) return node_list.starts.push_back(vertex);
    visit = stack_.back();
    stack_.pop_back();
  }
}

void Corridor::find(Cell start, Cell goal, NodeList& node_list, Job& job) {
  node_list.vertices.clear();
  node_list.targets.clear();
  node_list.starts.clear();
  ends_ = {goal, start};
  ++query_;
  if (map_.is_free(start) && map_.is_free(goal) && search(job)) {
    const int64_t rise =
        waypoints_[start_].distance + map_.length({1, 1}) * (map_.graph.rows() + map_.graph.cols() + 2);
    if (ceiling_ > INT64_MAX / 2 - rise) std::ranges::fill(labels_, ceiling_ = 0);
    ceiling_ += rise;
    labels_[map_.graph.cols() + map_.number(goal)] = ceiling_;
    trace_legs();
    for (const CornerMap::Sector& sector : map_.sectors) label_sector(sector);
    map_.graph.layout.steps == 8 ? collect<8>(node_list, job) : collect<4>(node_list, job);
  }
  node_list.vertices.push_back({0, static_cast<uint32_t>(node_list.targets.size())});
}

}  // namespace gridpaths
