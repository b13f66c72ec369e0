#include "engine/walker/levels.hpp"

#include <deque>
#include <map>

#include "base/message.hpp"
#include "walks/limits.hpp"
#include "walks/target_index.hpp"

namespace gridpaths {

Potential::Potential(const Walks& walks) {
  if (walks.length) {
    highest = static_cast<double>(walks.longest());
    return;
  }
  Polyhedron bounds = goal_limits(walks);
  bounds.insert(bounds.end(), walks.region.convex.begin(), walks.region.convex.end());
  std::erase_if(bounds, [&](const HalfSpace& half) { return furthest(walks.steps, half.normal) > 0; });
  const auto strict =
      std::ranges::find_if(bounds, [&](const auto& half) { return furthest(walks.steps, half.normal) < 0; });
  for (const HalfSpace& half : strict != bounds.end() ? std::span(strict, 1) : std::span(bounds)) {
    direction = direction.plus(half.normal, -1);
    highest += static_cast<double>(half.constant);
  }
  is_strict = furthest(walks.steps, -direction) < 0;
}

namespace {

class LevelSearch {
 public:
  LevelSearch(SeriesTask& task, Stepper& stepper, WalkVisitor& visitor)
      : task_(task),
        walks_(task.walks),
        stepper_(stepper),
        visitor_(visitor),
        targets_(task.targets()),
        index_(walks_, targets_, true),
        potential_(walks_),
        is_bounded_(!potential_.is_strict && is_bounded(box_of_walks(walks_), walks_.dimensions)) {
    for (size_t axis = 0; axis < walks_.dimensions; ++axis) {
      if ((walks_.read_axes >> axis & 1) != 0) axes_.push_back(axis);
    }
  }

  void run() {
    const std::optional<uint32_t> state = stepper_.start();
    if (!state || targets_.empty()) return;
    visitor_.start(node_at(0, {}, *state));
    for (double done = 0; !pending_.empty() && !visitor_.gives_up;) {
      std::tie(height_, slot_) = *pending_.begin();
      task_.check_drift(++done);
      entries_ = index_.of_length(walks_.length ? static_cast<uint64_t>(height_) : 0);
      potential_.is_strict ? visit_level() : visit_level_in_order();
      visitor_.close(slot_);
      pending_.erase(height_);
      levels_[slot_].nodes.clear();
      levels_[slot_].endless.clear();
      free_slots_.push_back(slot_);
    }
  }

 private:
  struct Level {
    TupleSet nodes;             ///< the state, and then the coordinates that are read
    std::vector<bool> endless;  ///< whether infinitely many walks lead there; it may stop short
  };

  NodeId node_at(Int128 height, const Point& point, uint32_t state) {
    if (height != last_height_) {
      const auto [entry, is_new] = pending_.try_emplace(height);
      if (is_new && free_slots_.empty()) {
        free_slots_.push_back(levels_.size());
        levels_.push_back({TupleSet(1 + axes_.size())});
      }
      if (is_new) {
        entry->second = free_slots_.back();
        free_slots_.pop_back();
      }
      last_height_ = height;
      last_slot_ = entry->second;
    }
    std::array<int64_t, 1 + kMostDimensions> key{state};
    for (size_t i = 0; i < axes_.size(); ++i) key[1 + i] = point[axes_[i]];
    return {last_slot_, levels_[last_slot_].nodes.insert(key.data())};
  }

  [[nodiscard]] std::pair<Point, uint32_t> node(uint32_t index) const {
    const int64_t* const key = levels_[slot_].nodes[index];
    Point point{};
    for (size_t i = 0; i < axes_.size(); ++i) point[axes_[i]] = key[1 + i];
    return {point, static_cast<uint32_t>(key[0])};
  }

  void list_arcs(const Point& from, uint32_t state) {
    if (++visited_ % 1024 == 0) task_.job.tick(static_cast<double>(height_) / std::max(1.0, potential_.highest));
    const uint64_t steps = walks_.length ? static_cast<uint64_t>(height_) + 1 : 0;
    if (steps > targets_.back().length) return;
    stepper_.each_landing(from, steps, [&](Stride stride, const Point& to) {
      const std::optional<Stepper::Transition> next = stepper_.next(state, stride, to, steps);
      if (!next) return;
      const Int128 height = walks_.length ? steps : dot(potential_.direction, to, walks_.dimensions);
      arcs_.push_back({node_at(height, to, next->state), next->label, stride});
    });
  }

  template <class Visit>
  void each_target(const Point& point, uint32_t state, Visit visit) {
    for (const TargetIndex::Entry& entry : index_.at(entries_, point)) {
      if (stepper_.accepts(state, point, targets_[entry.target])) visit(entry.target);
    }
  }

  void visit_level() {
    const size_t size = levels_[slot_].nodes.size();
    visitor_.open(slot_, size);
    for (uint32_t index = 0; index < size && !visitor_.gives_up; ++index) {
      const auto [point, state] = node(index);
      each_target(point, state, [&](size_t target) { visitor_.arrive({slot_, index}, target); });
      arcs_.clear();
      list_arcs(point, state);
      visitor_.spread({slot_, index}, arcs_);
    }
  }

  /// Where steps may stay on a level: Kahn's topological sort. The nodes that it leaves over lie on or after a loop.
  void visit_level_in_order() {
    // How far to look for walks that die out in a region without bounds.
    constexpr size_t kMostNodes = 2'000'000;
    Level& level = levels_[slot_];
    std::vector<size_t> first_arc{0};
    arcs_.clear();
    for (uint32_t index = 0; index < level.nodes.size(); ++index) {
      if (index == kMostNodes) check_finite();
      const auto [point, state] = node(index);
      list_arcs(point, state);
      first_arc.push_back(arcs_.size());
    }
    const size_t size = level.nodes.size();
    const auto arcs_of = [&](size_t index) {
      return std::span(arcs_).subspan(first_arc[index], first_arc[index + 1] - first_arc[index]);
    };
    std::vector<uint32_t> awaited(level.endless.begin(), level.endless.end());
    awaited.resize(size);
    for (const WalkArc& arc : arcs_) {
      if (arc.to.slot == slot_) ++awaited[arc.to.index];
    }
    std::vector<uint32_t> order;
    for (uint32_t index = 0; index < size; ++index) {
      if (awaited[index] == 0) order.push_back(index);
    }
    visitor_.open(slot_, size);
    for (size_t at = 0; at < order.size(); ++at) {
      if (++visited_ % 1024 == 0) task_.job.tick(static_cast<double>(at) / static_cast<double>(size));
      const NodeId id{slot_, order[at]};
      const auto [point, state] = node(id.index);
      each_target(point, state, [&](size_t target) { visitor_.arrive(id, target); });
      visitor_.spread(id, arcs_of(id.index));
      for (const WalkArc& arc : arcs_of(id.index)) {
        if (arc.to.slot == slot_ && --awaited[arc.to.index] == 0) order.push_back(arc.to.index);
      }
    }
    for (uint32_t index = 0; index < size; ++index) {
      if (awaited[index] != 0) pass_on_loop(index, arcs_of(index));
    }
  }

  void check_finite() const {
    const bool counts = walks_.rules.counts_steps || std::ranges::any_of(walks_.rules.registers, &Register::is_tracker);
    constexpr size_t kFewStates = 1000;
    if (counts && stepper_.automaton().states() > kFewStates)
      refuse_endless(stepper_.automaton().advice() + ", or there is a loop");
    if (!is_bounded_) refuse_endless("nothing limits how far they go");
  }

  void pass_on_loop(uint32_t index, std::span<const WalkArc> arcs) {
    const std::pair<Point, uint32_t> end = node(index);
    each_target(end.first, end.second, [&](size_t /*target*/) {
      refuse_endless(join("they can go round a loop on the way to ", walks_.point_text(end.first)));
    });
    for (const WalkArc& arc : arcs) {
      std::vector<bool>& endless = levels_[arc.to.slot].endless;
      endless.resize(levels_[arc.to.slot].nodes.size());
      endless[arc.to.index] = true;
    }
  }

  SeriesTask& task_;
  const Walks& walks_;
  Stepper& stepper_;
  WalkVisitor& visitor_;
  const std::vector<Target>& targets_;
  TargetIndex index_;
  Potential potential_;
  bool is_bounded_;
  std::vector<size_t> axes_;

  std::deque<Level> levels_;  ///< by slot
  std::vector<uint32_t> free_slots_;
  std::map<Int128, uint32_t> pending_;  ///< the slots of the open levels, by height
  Int128 height_ = 0, last_height_ = -1;
  uint32_t slot_ = 0, last_slot_ = 0;
  std::span<const TargetIndex::Entry> entries_;
  std::vector<WalkArc> arcs_;
  uint64_t visited_ = 0;
};

}  // namespace

void search_levels(SeriesTask& task, Stepper& stepper, WalkVisitor& visitor) {
  try {
    LevelSearch(task, stepper, visitor).run();
  } catch (const OutOfMemory& full) {
    constexpr size_t kFewStates = 100;
    if (stepper.automaton().states() <= kFewStates) throw;
    throw full.advising(join(stepper.automaton().advice(), "; or ask for fewer --terms"));
  }
}

}  // namespace gridpaths
