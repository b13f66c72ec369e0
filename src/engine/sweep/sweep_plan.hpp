// The sweep cuts the grid into strips of rows. Within one, each row has a lane and lags behind the row above, so that
// no lane waits for another. The slanted front crosses the strip in chunks of 64 steps.
#pragma once

#include <optional>

#include "base/budget.hpp"
#include "model/automaton.hpp"
#include "number/rings.hpp"

namespace gridpaths {

/// The mirror image of the grid in which every link goes down, or else right.
struct Frame {
  int64_t row_sign = 1, col_sign = 1;
};

/// For the forward direction. Nothing if there is none, or if links reach too far for a sweep.
std::optional<Frame> frame_of(const Automaton& automaton);

/// What all the strips of one sweep share.
struct SweepPlan {
  static constexpr int kNoFactor = -1;

  /// A mask bit, read at an offset from the cell that is being summed, and only where an earlier view is set too.
  struct View {
    int bit;
    Move away;
    int within = Link::kAlways;
    friend auto operator<=>(const View&, const View&) = default;
  };
  struct Pull {
    uint32_t source;
    int64_t down, lag;  ///< in lanes and in steps
    int view;           ///< or Link::kAlways
    Move away;          ///< to the source's cell
    int factor = kNoFactor;
  };
  static constexpr int kSeedView = 0, kTotalView = 1;
  static constexpr int64_t kDeepestLink = 32, kWidestLink = 64;

  SweepPlan(const Automaton& automaton, MaskLayout layout, int64_t row_count, int64_t col_count, Direction way,
            const Arithmetic& arithmetic, std::span<const int> link_factors = {});

  /// For a forward sweep that shows no values: a state that only copies another is left out, and its readers look
  /// further.
  void skip_copies();

  [[nodiscard]] int64_t strips() const { return (rows + lanes - 1) / lanes; }
  [[nodiscard]] int64_t lanes_in(int64_t strip) const { return std::min(lanes, rows - strip * lanes); }
  [[nodiscard]] int64_t chunks(int64_t strip) const {
    return step_of(lanes_in(strip) - 1, cols - 1) / Wavefront::kSteps + 1;
  }
  /// A strip's chunk needs the edge that the strip before left this many chunks later.
  [[nodiscard]] int64_t lead() const { return (lanes << skew_bits) / Wavefront::kSteps; }
  [[nodiscard]] int64_t step_of(int64_t lane, int64_t col) const { return col + ((lane + depth) << skew_bits); }
  /// Between the grid and the frame, either way.
  [[nodiscard]] Cell mirror(Cell cell) const {
    return {frame.row_sign > 0 ? cell.row : rows - 1 - cell.row, frame.col_sign > 0 ? cell.col : cols - 1 - cell.col};
  }
  [[nodiscard]] Cost cost(double words) const;

  int64_t rows, cols;
  Direction direction;
  Frame frame;
  Packing packing;
  int64_t lanes = 0, depth = 0, slots = 1;
  int skew_bits = 0;
  int factors = 0;  ///< how many the pulls name
  std::vector<View> views;
  std::vector<std::vector<Pull>> pulls;  ///< for each state
  std::vector<bool> seeded;              ///< for each state
  std::vector<uint32_t> totalled;        ///< states
  std::vector<uint32_t> handed_down;     ///< states, and last those that only seeds enter
  std::vector<Pull> totals;              ///< the terms of the count

 private:
  int number_of(View view);
  /// Sizes the front for the pulls.
  void measure();
};

}  // namespace gridpaths
