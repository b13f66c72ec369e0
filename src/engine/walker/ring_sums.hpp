// Sums over the walks that a search finds, with any weights, tally or total.
#pragma once

#include <deque>

#include "engine/walker/visitor.hpp"
#include "plan/series_task.hpp"
#include "walks/stepper.hpp"

namespace gridpaths {

using WalkSearch = void (*)(SeriesTask& task, Stepper& stepper, WalkVisitor& visitor);

/// Stores the terms.
void sum_walks(SeriesTask& task, WalkSearch search);

/// Pushes each node's value along its arcs. The ring learns the labels as the stepper meets them.
template <class Ring>
class RingSums : public WalkVisitor {
 public:
  using Value = typename Ring::Value;

  RingSums(Ring ring, const Stepper& stepper, size_t targets)
      : ring_(std::move(ring)), stepper_(stepper), known_(stepper.labels().size()), sums_(targets) {}

  void start(NodeId node) override { value(node) = ring_.one(); }
  void arrive(NodeId node, size_t target) override { ring_.add(sums_[target], value(node)); }

  void spread(NodeId node, std::span<const WalkArc> arcs) override {
    for (; known_ < stepper_.labels().size(); ++known_) ring_.add_label(stepper_.labels()[known_]);
    for (const WalkArc& arc : arcs) {
      Value& total = value(arc.to);
      ring_.add_weighted(total, arc.label, levels_[node.slot].values[node.index]);
    }
  }

  /// Copying a zero leaves an integer its memory, for the next level in that slot.
  void close(uint32_t slot) override {
    std::fill_n(levels_[slot].values.begin(), std::exchange(levels_[slot].used, 0), zero_);
  }

  [[nodiscard]] const Ring& ring() const { return ring_; }
  [[nodiscard]] const std::vector<Value>& sums() const { return sums_; }

 protected:
  Value& value(NodeId node) {
    if (node.slot >= levels_.size()) levels_.resize(node.slot + 1);
    Level& level = levels_[node.slot];
    level.used = std::max<size_t>(level.used, node.index + 1);
    if (level.used > level.values.size()) level.values.resize(level.used);
    return level.values[node.index];
  }

  Ring ring_;
  const Stepper& stepper_;

 private:
  struct Level {
    std::deque<Value> values;
    size_t used = 0;
  };

  size_t known_;
  std::deque<Level> levels_;  ///< by slot
  std::vector<Value> sums_;   ///< by target
  Value zero_{};
};

}  // namespace gridpaths
