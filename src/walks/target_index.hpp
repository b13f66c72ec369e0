#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "base/with_key.hpp"
#include "walks/walks.hpp"

namespace gridpaths {

/// Finds the targets for which a walk counts that ends at a point.
class TargetIndex {
 public:
  struct Entry {
    uint64_t length;
    Point goal;
    size_t target;

    friend auto operator<=>(const Entry&, const Entry&) = default;
  };

  /// With `by_length` false, it finds the targets of all lengths at once, and is asked with the length 0.
  TargetIndex(const Walks& walks, std::span<const Target> targets, bool by_length) : axes_(walks.goal_axes) {
    for (const Target& target : targets)
      entries_.push_back({by_length ? target.length : 0, walks.goal_of(target.n, target.k), entries_.size()});
    if (!std::ranges::is_sorted(entries_)) std::ranges::sort(entries_);
  }

  [[nodiscard]] std::span<const Entry> of_length(uint64_t length) const {
    return with_key(entries_, length, &Entry::length);
  }
  /// Among some entries of one length.
  [[nodiscard]] std::span<const Entry> at(std::span<const Entry> some, const Point& point) const {
    if (some.empty()) return {};
    return with_key(some, point.only(axes_), &Entry::goal);
  }

 private:
  unsigned axes_;
  std::vector<Entry> entries_;
};

}  // namespace gridpaths
