// The support of a layer: the cells at which its counts are computed. All others count as 0.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/span.hpp"
#include "gridpaths/problem.hpp"

namespace gridpaths {

/// Makes a layer its own mirror image, so that only half of it is kept.
struct Mirror {
  int64_t sum = 0;               ///< row r equals row sum - r, and the later of the two is kept
  int64_t slope = 0, shift = 0;  ///< column c of row r is column c + slope * r + shift of that row
};

/// Along one axis, some rows are alike, and only one of them is kept. In more than two dimensions a row's number holds
/// several coordinates, as the digits of a mixed radix.
struct Clamp {
  int64_t stride = 1;
  int64_t radix = 0;  ///< 0 for the highest digit
  Span alike;
  int64_t kept_digit = 0;

  [[nodiscard]] int64_t kept(int64_t row) const {
    const int64_t digits = stride == 1 ? row : row / stride;
    const int64_t digit = radix == 0 ? digits : digits % radix;
    return alike.contains(digit) ? row + (kept_digit - digit) * stride : row;
  }
};

struct Window {
  Span rows, cols;

  /// With all the cells that up to `times` of the moves lead to; or for a negative number, lead from.
  [[nodiscard]] Window widened(std::span<const Move> moves, int64_t times) const;
  [[nodiscard]] Window hull(Window other) const { return {rows.hull(other.rows), cols.hull(other.cols)}; }
  [[nodiscard]] Window meet(Window other) const { return {rows.meet(other.rows), cols.meet(other.cols)}; }
};

/// A span of columns for each row.
struct Support {
  int64_t first_row = 0;
  std::vector<Span> rows;
  std::optional<Mirror> mirror;
  std::vector<Clamp> clamps;

  /// Where a row is kept: its index in `rows`, or -1, and what to add to its columns.
  [[nodiscard]] std::pair<int64_t, int64_t> locate(int64_t row) const {
    const bool folded = mirror && 2 * row < mirror->sum;
    const int64_t shift = folded ? mirror->slope * row + mirror->shift : 0;
    for (const Clamp& clamp : clamps) row = clamp.kept(row);
    const int64_t index = (folded ? mirror->sum - row : row) - first_row;
    return {index >= 0 && index < std::ssize(rows) ? index : -1, shift};
  }
  [[nodiscard]] Span span(int64_t row) const {
    const auto [index, shift] = locate(row);
    return index < 0 ? Span{} : rows[index].shifted(-shift);
  }
  /// The columns of one row that these moves reach.
  [[nodiscard]] Span span_after(std::span<const Move> moves, int64_t row) const {
    Span reached;
    for (const Move move : moves) reached = reached.hull(span(row - move.down).shifted(move.right));
    return reached;
  }
  /// Mirrored rows included.
  [[nodiscard]] Span all_rows() const;
  /// The rows that these moves reach.
  [[nodiscard]] Span rows_after(std::span<const Move> moves) const;

  /// Makes it empty, and keeps its memory.
  void clear() {
    rows.clear();
    mirror.reset();
    clamps.clear();
  }
  /// For one without a mirror or clamps.
  void crop(Window window);
  /// Drops the empty rows at both ends.
  void trim();
};

}  // namespace gridpaths
