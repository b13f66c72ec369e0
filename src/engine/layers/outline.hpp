#pragma once

#include <optional>
#include <span>
#include <vector>

#include "model/spans.hpp"

namespace gridpaths {

/// Makes a layer its own mirror image, so that only half of it is kept.
struct Mirror {
  int64_t sum = 0;               ///< row r equals row sum - r, and the later of the two is kept
  int64_t slope = 0, shift = 0;  ///< column c of row r is column c + slope * r + shift of that row
};

/// The columns to compute, for each row.
struct Outline {
  int64_t first_row = 0;
  std::vector<Span> rows;
  std::optional<Mirror> mirror;
  /// The rows of `alike` before and after `distinct` equal its first and its last, and are not kept.
  Span distinct{-Span::kFar, Span::kFar}, alike;

  /// Where a row is kept: its index in `rows`, or -1, and what to add to its columns.
  [[nodiscard]] std::pair<int64_t, int64_t> locate(int64_t row) const {
    const bool folded = mirror && 2 * row < mirror->sum;
    const int64_t index = (folded ? mirror->sum - row : std::clamp(row, distinct.begin, distinct.end - 1)) - first_row;
    return {index >= 0 && index < std::ssize(rows) ? index : -1, folded ? mirror->slope * row + mirror->shift : 0};
  }
  [[nodiscard]] Span span(int64_t row) const {
    const auto [index, shift] = locate(row);
    return index < 0 ? Span{} : rows[index].shifted(-shift);
  }
  /// Mirrored rows included.
  [[nodiscard]] Span all_rows() const;
  /// The rows, and the columns of one row, that these moves reach.
  [[nodiscard]] Span rows_after(std::span<const Move> moves) const;
  [[nodiscard]] Span span_after(std::span<const Move> moves, int64_t row) const;
  /// Drops the empty rows at both ends.
  void trim();
};

}  // namespace gridpaths
