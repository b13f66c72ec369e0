// The walks that one pass of an engine counts. They are moved so that they start at the origin.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "automaton/path_rules.hpp"
#include "walks/region.hpp"

namespace gridpaths {

/// Where expressions find their variables. The coordinates come first, as the user sees them.
enum WalkSlot : int { kTimesSlot = kMostDimensions, kStepsSlot, kNSlot, kKSlot, kLaneSlot };

/// A linear function of n and k.
struct TermForm {
  Int128 constant = 0, per_n = 0, per_k = 0;

  [[nodiscard]] Int128 at(int64_t n, int64_t k = 0) const { return constant + per_n * n + per_k * k; }
};

/// Some terms: for each n, those from one k to another. Without a k, both are 0.
struct TermRange {
  Span ns;
  TermForm first_k, last_k;

  [[nodiscard]] Span ks(int64_t n) const {
    return {static_cast<int64_t>(first_k.at(n)), static_cast<int64_t>(last_k.at(n)) + 1};
  }
  /// Four pairs of n and k, whose hull holds all.
  [[nodiscard]] std::array<std::pair<int64_t, int64_t>, 4> corners() const;
  [[nodiscard]] double size() const;
};

/// A term that some walk may count for.
struct Target {
  int64_t n = 0, k = 0;
  uint64_t length = 0;  ///< 0 if the lengths vary
};

/// One step of a walk, by its index, and how many times as far it slid.
struct Stride {
  uint32_t step = 0;
  int64_t times = 1;
};

struct Walks {
  enum class Statistic { count, tally, total };

  size_t dimensions = 0;
  Point start{};
  std::vector<Point> steps;     ///< with 0 for each coordinate that nothing reads
  std::vector<size_t> symbols;  ///< of each step, for the rules
  unsigned read_axes = 0;       ///< a bit for each of the other coordinates
  bool slide = false;
  bool self_avoiding = false;

  Region region;
  PathRules rules;  ///< all that the region does not say
  Statistic statistic = Statistic::count;

  TermRange terms;
  unsigned goal_axes = 0;  ///< a bit for each coordinate that the goal fixes
  std::array<TermForm, kMostDimensions> goal;
  std::optional<TermForm> length;  ///< times `length_divisor`
  int64_t length_divisor = 1;

  [[nodiscard]] Point goal_of(int64_t n, int64_t k) const {
    Point point{};
    for (size_t axis = 0; axis < dimensions; ++axis) point[axis] = static_cast<int64_t>(goal[axis].at(n, k));
    return point;
  }
  /// Where the lengths are known: at least the longest.
  [[nodiscard]] uint64_t longest() const;
  /// By rising length. It leaves out the terms whose length is negative or no whole number.
  [[nodiscard]] std::vector<Target> targets() const;
  /// The coordinates that the rules on moves read, a bit each.
  [[nodiscard]] unsigned rule_axes() const;
  /// Whether only the region and the goal restrict the walks, and each counts once.
  [[nodiscard]] bool is_plain() const;
  /// Such as "3,*,-1", as the user sees it.
  [[nodiscard]] std::string point_text(const Point& point) const;
};

/// Refuses walks that never end.
[[noreturn]] void refuse_endless(std::string_view cause);

}  // namespace gridpaths
