#include "engine/avoiding/dense/schedule.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace gridpaths::avoiding {
namespace {

// Wider frontiers are estimated as this one, which is already far out of reach.
constexpr int64_t kWidestEstimated = 200;

Streets transposed(const Streets& streets) {
  Streets result = streets;
  std::swap(result.rows, result.cols);
  for (int64_t row = 0; row < result.rows; ++row) {
    for (int64_t col = 0; col < result.cols; ++col) {
      Streets::Crossing& crossing = result.at(row, col);
      crossing = streets.crossings[col * streets.cols + row];
      std::swap(crossing.east, crossing.south);
    }
  }
  return result;
}

Streets mirrored(const Streets& streets) {
  Streets result = streets;
  for (int64_t row = 0; row < streets.rows; ++row) {
    for (int64_t col = 0; col < streets.cols; ++col) {
      const int64_t opposite = streets.cols - 1 - col;
      result.at(row, col) = streets.at(row, opposite);
      result.at(row, col).east = opposite > 0 && streets.at(row, opposite - 1).east;
    }
  }
  return result;
}

}  // namespace

Schedule::Schedule(const Streets& given) : work(HUGE_VAL) {
  // Mirroring and transposing in turn passes through all eight symmetries of the square.
  Schedule other;
  other.streets = given;
  for (int symmetry = 0; symmetry < 8; ++symmetry) {
    if (other.streets.cols <= 2 * other.streets.rows) {
      other.survey();
      if (other.work < work) *this = other;
    }
    other.streets = symmetry % 2 == 0 ? mirrored(other.streets) : transposed(other.streets);
  }
}

void Schedule::survey() {
  const int64_t cols = streets.cols;
  const int64_t cells = streets.rows * cols;
  Interval starts{cells, -1};
  Interval goals{cells, -1};
  int starts_exposed = 1;
  int goals_exposed = 1;
  int64_t last_street = -1;
  last_required_ = 0;
  choices = 0;
  for (int64_t cell = 0; cell < cells; ++cell) {
    const Streets::Crossing& crossing = streets.crossings[cell];
    const auto note = [&](Interval& interval, int& exposed) {
      interval = {std::min(interval.first, cell), cell};
      if (cell >= cols && cell % cols != 0 && cell % cols != cols - 1) exposed = 0;
      ++choices;
    };
    if (crossing.start) note(starts, starts_exposed);
    if (crossing.goal) note(goals, goals_exposed);
    if (crossing.required) last_required_ = cell;
    if (!crossing.east) continue;
    last_street = cell;
    ++choices;
  }
  families = {{{0, 0}, {1, starts_exposed}, {1, goals_exposed}, {2, starts_exposed + goals_exposed}}};
  lives_ = {{{0, streets.cycles ? cells - 1 : std::min(starts.last, goals.last)},
             {starts.first, goals.last},
             {goals.first, starts.last},
             {std::max(starts.first, goals.first), last_street}}};

  // How many columns may hold an end when the frontier is at each cell.
  std::vector<int64_t> occupied(cells);
  for (int64_t cell = 0, hanging = 0; cell < cells; ++cell) {
    if (cell >= cols && streets.crossings[cell - cols].south) --hanging;
    occupied[cell] = std::min(hanging + 1, kWidestEstimated);
    if (streets.crossings[cell].south) ++hanging;
  }
  states = 0;
  work = 0;
  for (int phase = 0; phase < kPhases; ++phase) {
    const auto [first, last] = lives_[phase];
    spans[phase] = first > last ? 0 : static_cast<int>(std::min({last + 1, cols, kWidestEstimated}));
    if (spans[phase] == 0) continue;
    const std::vector<double> counts = count_states(families[phase], spans[phase]);
    const auto stored = [&](int64_t columns) { return counts[columns] + counts[columns - 1]; };
    states += stored(spans[phase]);
    for (int64_t cell = first; cell <= last; ++cell) work += stored(std::min<int64_t>(occupied[cell], spans[phase]));
  }
}

std::vector<Window> Schedule::windows(int64_t row, int steps) const {
  const int cols = static_cast<int>(streets.cols);
  std::vector<int> bounds{0};
  if (steps == 1 || cols == 1) bounds.push_back(0);
  const int parts = (cols - 1 + steps - 1) / steps;
  for (int part = 1; part <= parts; ++part) bounds.push_back((cols - 1) * part / parts);

  std::vector<Window> windows(bounds.size() - 1);
  for (size_t index = 0; index < windows.size(); ++index) {
    Window& window = windows[index];
    const int last = bounds[index + 1];
    window.first = bounds[index];
    window.begins_row = index == 0;
    window.ends_row = index + 1 == windows.size();
    for (int col = 0; col < cols; ++col) {
      const Streets::Crossing& at = streets.at(row, col);
      if (col >= window.first && col <= last) {
        window.columns.push_back(
            {at.east, at.south, at.start, at.goal, at.required, row * cols + col >= last_required_});
      } else if (col < window.first ? at.south : row > 0 && streets.at(row - 1, col).south) {
        window.occupied |= 1U << col;
      }
    }
    for (int phase = 0; phase < kPhases; ++phase) {
      const Interval life = lives_[phase];
      window.live[phase] =
          spans[phase] > 0 && life.first <= row * cols + last && life.last >= row * cols + window.first;
    }
  }
  return windows;
}

}  // namespace gridpaths::avoiding
