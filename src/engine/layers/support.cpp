#include "engine/layers/support.hpp"

#include <algorithm>

namespace gridpaths {

Window Window::widened(std::span<const Move> moves, int64_t times) const {
  Window wide = *this;
  for (const Move move : moves) wide = wide.hull({rows.shifted(times * move.down), cols.shifted(times * move.right)});
  return wide;
}

Span Support::all_rows() const {
  const Span kept{first_row, first_row + std::ssize(rows)};
  return mirror ? kept.hull({mirror->sum - kept.end + 1, mirror->sum - kept.begin + 1}) : kept;
}

Span Support::rows_after(std::span<const Move> moves) const {
  Span reached;
  for (const Move move : moves) reached = reached.hull(all_rows().shifted(move.down));
  return reached;
}

void Support::crop(Window window) {
  for (int64_t i = 0; i < std::ssize(rows); ++i)
    rows[i] = window.rows.contains(first_row + i) ? rows[i].meet(window.cols) : Span{};
  trim();
}

void Support::trim() {
  while (!rows.empty() && rows.back().empty()) rows.pop_back();
  const auto first = std::ranges::find_if_not(rows, &Span::empty);
  first_row += first - rows.begin();
  rows.erase(rows.begin(), first);
}

}  // namespace gridpaths
