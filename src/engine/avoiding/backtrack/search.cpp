#include "engine/avoiding/backtrack/search.hpp"

#include <algorithm>

namespace gridpaths::avoiding {
namespace {

// So near the end of a path, trying the moves costs less than a look ahead.
constexpr uint64_t kFewMoves = 10;
constexpr uint64_t kWorkBetweenTicks = 200'000;

}  // namespace

Search::Search(const MoveGraph& graph, const Bounds& bounds)
    : graph_(graph),
      bounds_(bounds),
      visited_(graph.places.size()),
      marks_(visited_.size()),
      queue_(visited_.size() + 1) {
  if (graph.objective != MoveGraph::Objective::none) ceiling = graph.best.value_or(kEndless);
  if (graph.cycles && graph.lengths.most != UINT64_MAX) way_back_.assign(visited_.size(), kNone);
}

bool Search::allows(Score cost) {
  if (cost > ceiling) least_dropped = std::min(least_dropped, cost);
  return cost <= ceiling;
}

void Search::measure_way_back() {
  for (const uint32_t place : near_root_) way_back_[place] = kNone;
  near_root_.assign(1, root_);
  way_back_[root_] = 0;
  for (size_t at = 0; at < near_root_.size() && way_back_[near_root_[at]] < graph_.lengths.most / 2; ++at) {
    for (const Arc& arc : graph_.arcs_from(near_root_[at])) {
      if (arc.to < root_ || way_back_[arc.to] != kNone) continue;
      way_back_[arc.to] = way_back_[near_root_[at]] + 1;
      near_root_.push_back(arc.to);
    }
  }
  work += 4 * near_root_.size();
}

bool Search::begin(size_t start) {
  const auto [place, state, cost] = graph_.starts[start];
  Frame frame{.cost = cost,
              .floor = bounds_.all_floors,
              .place = place,
              .state = state,
              .reach = static_cast<uint32_t>(visited_.size()),
              .last = kNone,
              .goals = bounds_.goals,
              .required = bounds_.required};
  if (graph_.cycles) {
    root_ = place;
    for (; closed_ < root_; ++closed_) visited_[closed_] = 1;
    for (; closed_ > root_; --closed_) visited_[closed_ - 1] = 0;
    if (!way_back_.empty()) measure_way_back();
  }
  return within_bounds(place, cost, 0) && settle(frames_.emplace_back(frame));
}

inline bool Search::within_bounds(uint32_t place, Score cost, uint64_t moves) {
  if (!way_back_.empty() && moves + way_back_[place] > graph_.lengths.most) return false;
  return std::ranges::all_of(bounds_.onward, [&](const Bounds::Onward& onward) {
    if (onward.via != kNone && visited_[onward.via] != 0) return true;
    const uint32_t more = onward.moves[place];
    return more != kNone && moves + more <= graph_.lengths.most &&
           (onward.costs.empty() || allows(cost + onward.costs[place]));
  });
}

inline bool Search::enter(const Arc& arc) {
  ++work;
  if (visited_[arc.to] != 0) return false;
  const Frame& last = frames_.back();
  if (arc.to == root_ && (frames_.size() < 3 || last.place < frames_[1].place)) return false;
  Memory::Passage passage{0, arc.toll};
  if (graph_.rules) {
    work += 4;
    passage = graph_.rules->next(last.state, last.place, arc);
    if (passage.state == kNone) return false;
  }
  Score cost = 0;
  if (graph_.objective != MoveGraph::Objective::none) {
    cost = graph_.extended(last.cost, graph_.toll(passage.toll).cost);
    if (bounds_.costs_never_fall && !allows(cost)) return false;
  }
  if (!within_bounds(arc.to, cost, frames_.size())) return false;
  // Field by field, since a copy of the whole would wait for the narrow stores that made it.
  Frame& frame = frames_.emplace_back();
  const Frame& before = frames_[frames_.size() - 2];
  frame.cost = cost;
  frame.floor = before.floor;
  frame.place = arc.to;
  frame.state = passage.state;
  frame.move = arc.move;
  frame.toll = passage.toll;
  frame.reach = before.reach;
  frame.last = before.last;
  frame.goals = before.goals;
  frame.required = before.required;
  return settle(frame);
}

/// Takes the last frame's place into the path, or drops the frame if nothing can come of it.
inline bool Search::settle(Frame& frame) {
  work += 4;
  const size_t moves = frames_.size() - 1;
  const uint32_t place = frame.place;
  const bool stands = place != root_ || moves > 0;
  const bool on_goal = stands && is_goal(place);
  if (stands) {
    visited_[place] = 1;
    --frame.reach;
    frame.goals -= on_goal ? 1 : 0;
    frame.required -= graph_.places[place].required ? 1 : 0;
    if (!bounds_.floors.empty()) frame.floor -= bounds_.floors[place];
  }
  frame.is_path = on_goal && frame.required == 0 && moves >= graph_.lengths.least &&
                  (!graph_.rules || graph_.rules->accepts(frame.state, place)) && allows(frame.cost);
  frame.end_arc = graph_.first_arc[place + 1];
  frame.next_arc = can_go_on(frame) ? graph_.first_arc[place] : frame.end_arc;
  if (frame.is_path || frame.next_arc != frame.end_arc) return true;
  leave();
  return false;
}

inline void Search::leave() {
  visited_[frames_.back().place] = 0;
  frames_.pop_back();
  shared_ = std::min(shared_, frames_.size());
}

inline bool Search::can_go_on(Frame& frame) {
  const size_t moves = frames_.size() - 1;
  const uint64_t spare = graph_.lengths.most - moves;
  if (spare == 0 || frame.goals == 0 || frame.required > spare || frame.place == frame.last) return false;
  if (spare == 1 && only_counts && frame.required == 0 && frames_.size() > split_) {
    for (const Arc& arc : graph_.arcs_from(frame.place)) counted += visited_[arc.to] == 0 && is_goal(arc.to) ? 1 : 0;
    return false;
  }
  const uint32_t behind = moves == 0 ? kNone : frames_[moves - 1].place;
  if (frame.required > 0 && behind != kNone && !leaves_no_dead_end(frame, behind)) return false;
  // Where a path may end anywhere, being shut in costs nothing.
  const bool has_needs =
      frame.goals < frame.reach || frame.required > 0 || moves + kFewMoves < graph_.lengths.least || frame.floor < 0;
  if (has_needs && spare > kFewMoves) flood(frame, behind);
  return frame.goals > 0 && moves + frame.reach >= graph_.lengths.least &&
         (bounds_.floors.empty() || allows(frame.cost + frame.floor));
}

/// A required place with only one free neighbour must be the path's end, and there is only one of those.
bool Search::leaves_no_dead_end(Frame& frame, uint32_t behind) {
  for (const uint32_t place : bounds_.neighbours_of(behind)) {
    if (visited_[place] != 0 || !graph_.places[place].required || place == root_) continue;
    int ways = 0;
    for (const uint32_t other : bounds_.neighbours_of(place))
      ways += visited_[other] == 0 || other == frame.place ? 1 : 0;
    work += 2;
    if (ways >= 2) continue;
    if (ways == 0 || !is_goal(place) || (frame.last != kNone && frame.last != place)) return false;
    frame.last = place;
  }
  return true;
}

/// Searches outwards from the path's head. Once that has met every exit of the place behind, the last move has cut
/// nothing off, which is mostly soon. Otherwise it finds all that is left, and sets `goals` to 0 if that will not do.
void Search::flood(Frame& frame, uint32_t behind) {
  const uint64_t wanted = ++mark_;
  const uint64_t seen = ++mark_;
  int missing = behind == kNone ? 1 : 0;
  for (const Arc& arc : behind == kNone ? std::span<const Arc>() : graph_.arcs_from(behind)) {
    if (visited_[arc.to] == 0 && std::exchange(marks_[arc.to], wanted) != wanted) ++missing;
  }
  if (missing == 0) return;
  // A short path cannot use a large region, so there is no need to measure one.
  const uint64_t spare = graph_.lengths.most - (frames_.size() - 1);
  const uint64_t enough = spare < frame.reach ? 4 * spare : UINT64_MAX;
  size_t size = 1;
  queue_[0] = frame.place;
  for (size_t at = 0; at < size; ++at) {
    if (at > 0 && queue_[at] == root_) continue;
    work += 3;
    for (const Arc& arc : graph_.arcs_from(queue_[at])) {
      if (visited_[arc.to] != 0 || marks_[arc.to] == seen) continue;
      missing -= marks_[arc.to] == wanted ? 1 : 0;
      marks_[arc.to] = seen;
      queue_[size++] = arc.to;
    }
    if (missing == 0 || size > enough) return;
  }
  frame.reach = static_cast<uint32_t>(size - 1);
  frame.goals = 0;
  frame.floor = 0;
  uint32_t required = 0;
  for (const uint32_t place : std::span(queue_).subspan(1, size - 1)) {
    frame.goals += is_goal(place) ? 1 : 0;
    required += graph_.places[place].required ? 1 : 0;
    if (!bounds_.floors.empty()) frame.floor += bounds_.floors[place];
  }
  if (required < frame.required) frame.goals = 0;
}

void Search::share(size_t moves, std::atomic<uint64_t>& tickets) {
  split_ = moves + 1;
  tickets_ = &tickets;
  ticket_ = tickets++;
}

/// All the searches meet the same short paths in the same order, and each goes to the one that drew its number.
inline bool Search::claims() {
  if (frames_.size() > split_ || (frames_.size() < split_ && !frames_.back().is_path)) return true;
  if (ticket_ < turn_) ticket_ = (*tickets_)++;
  if (ticket_ == turn_++) return true;
  if (frames_.size() == split_) leave();
  return false;
}

bool Search::next(Job& job) {
  shared_ = frames_.size();
  while (!is_over()) {
    if (work >= next_tick_) {
      if (work >= most_work) return false;
      if (kSecondsPerWork * static_cast<double>(work) > graph_.patience) throw OutOfPatience();
      next_tick_ = std::min(work + kWorkBetweenTicks, most_work);
      job.tick(progress());
    }
    if (frames_.empty()) {
      if (!begin(next_start_++)) continue;
    } else if (Frame& top = frames_.back(); top.next_arc == top.end_arc) {
      leave();
      continue;
    } else if (!enter(graph_.arcs[top.next_arc++])) {
      continue;
    }
    if (claims() && frames_.back().is_path) return true;
  }
  return false;
}

void Search::skip_start() {
  while (!frames_.empty()) leave();
}

Walk Search::walk() const {
  Walk walk;
  for (const Frame& frame : frames_) {
    if (!walk.places.empty()) walk.moves.push_back(frame.move);
    walk.places.push_back(frame.place);
  }
  return walk;
}

/// As if all the open moves at each place led to equally much.
double Search::progress() const {
  double share = 1 / static_cast<double>(graph_.starts.size());
  double done = share * (static_cast<double>(next_start_) - (frames_.empty() ? 0 : 1));
  for (size_t depth = 0; depth + 1 < frames_.size() && share > 1e-4; ++depth) {
    const auto is_open = [&](const Arc& arc) { return depth == 0 || arc.to != frames_[depth - 1].place; };
    const std::span<const Arc> arcs = graph_.arcs_from(frames_[depth].place);
    const size_t passed = frames_[depth].next_arc - 1 - graph_.first_arc[frames_[depth].place];
    share /= static_cast<double>(std::ranges::count_if(arcs, is_open));
    done += share * static_cast<double>(std::ranges::count_if(arcs.first(passed), is_open));
  }
  return done;
}

Search::Estimate Search::estimate() {
  constexpr int kFewestDescents = 8, kMostDescents = 200;
  constexpr uint64_t kMostWork = 500'000;
  constexpr double kHopeless = 1e40;
  std::mt19937_64 random(1);
  Estimate sum;
  std::vector<const Arc*> open;
  int descents = 0;
  for (; descents < kMostDescents && work < kMostWork; ++descents) {
    // There is no point in spending more on the estimate than on the search.
    if (descents >= kFewestDescents && static_cast<double>(work) * descents > sum.work) break;
    auto nodes = static_cast<double>(graph_.starts.size());
    uint64_t before = work;
    // Most rings of a grid pass through its first few places.
    const size_t start = graph_.cycles && descents == 0 ? 0 : random() % graph_.starts.size();
    for (bool alive = begin(start); alive && nodes < kHopeless;) {
      if (sum.nodes.size() < frames_.size()) sum.nodes.push_back(0);
      sum.nodes[frames_.size() - 1] += nodes;
      open.clear();
      for (uint32_t arc = frames_.back().next_arc; arc < frames_.back().end_arc; ++arc) {
        if (!enter(graph_.arcs[arc])) continue;
        open.push_back(&graph_.arcs[arc]);
        leave();
      }
      sum.work += nodes * static_cast<double>(work - before);
      nodes *= static_cast<double>(open.size());
      alive = !open.empty() && enter(*open[random() % open.size()]);
      before = work;
    }
    skip_start();
  }
  sum.work /= descents;
  for (double& nodes : sum.nodes) nodes /= descents;
  return sum;
}

}  // namespace gridpaths::avoiding
