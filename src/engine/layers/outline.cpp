#include "engine/layers/outline.hpp"

#include <algorithm>

namespace gridpaths {

Span Outline::all_rows() const {
  const Span kept{first_row, first_row + std::ssize(rows)};
  return mirror ? kept.hull({mirror->sum - kept.end + 1, mirror->sum - kept.begin + 1}) : kept.hull(alike);
}

Span Outline::rows_after(std::span<const Move> moves) const {
  Span reached;
  for (const Move move : moves) reached = reached.hull(all_rows().shifted(move.down));
  return reached;
}

Span Outline::span_after(std::span<const Move> moves, int64_t row) const {
  Span reached;
  for (const Move move : moves) reached = reached.hull(span(row - move.down).shifted(move.right));
  return reached;
}

void Outline::trim() {
  while (!rows.empty() && rows.back().empty()) rows.pop_back();
  const auto first = std::ranges::find_if_not(rows, &Span::empty);
  first_row += first - rows.begin();
  rows.erase(rows.begin(), first);
}

}  // namespace gridpaths
