// The order in which the dense frontier decides the streets: row by row, in windows of a few columns.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/avoiding/dense/link_patterns.hpp"
#include "engine/avoiding/dense/streets.hpp"

namespace gridpaths::avoiding {

/// A state's phase has these bits for the ends of the path that already lie behind the frontier.
constexpr int kHasStart = 1, kHasGoal = 2, kHasBoth = kHasStart | kHasGoal, kPhases = 4;

/// The steps that take the frontier from one cell of a row to a later one.
struct Window {
  struct Column {
    bool east = false, south = false, start = false, goal = false, required = false;
    bool may_finish = false;  ///< no required cell comes later
    friend bool operator==(const Column&, const Column&) = default;
  };

  int first = 0;                ///< its leftmost column
  std::vector<Column> columns;  ///< the first of them was entered by the window before, unless `begins_row`
  bool begins_row = false, ends_row = false;
  uint32_t occupied = 0;             ///< the columns outside it in which an end may stand
  std::array<bool, kPhases> live{};  ///< the phases that can be reached, and can still be finished

  [[nodiscard]] int width() const { return static_cast<int>(columns.size()); }
  friend bool operator==(const Window&, const Window&) = default;
};

class Schedule {
 public:
  /// Turns and mirrors the streets so that the sweep has the least to do.
  explicit Schedule(const Streets& given);

  /// The windows of one row, each with at most `steps` streets. With 1, each window enters one cell.
  [[nodiscard]] std::vector<Window> windows(int64_t row, int steps) const;

  Streets streets;
  std::array<Family, kPhases> families;
  std::array<int, kPhases> spans{};  ///< how many columns a phase can use; 0 if it never occurs
  double states = 0;                 ///< the counts that are stored
  double work = 0;                   ///< the counts that all the steps pass over
  double choices = 0;                ///< no count is above two to this power

 private:
  struct Interval {
    int64_t first, last;
  };

  Schedule() = default;
  void survey();

  std::array<Interval, kPhases> lives_{};  ///< in cells, row by row
  int64_t last_required_ = 0;
};

}  // namespace gridpaths::avoiding
