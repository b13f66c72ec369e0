#pragma once

#include <cstdlib>
#include <vector>

#include "model/graph.hpp"

namespace gridpaths {

/// Whether holds(offset) is true of each cell, other than its ends, that must be free for a move to be in sight.
template <class Holds>
bool all_on_sight_line(Move way, bool cut_corners, Holds holds) {
  const int64_t rows = std::abs(way.down), cols = std::abs(way.right);
  const int64_t down = way.down < 0 ? -1 : 1, right = way.right < 0 ? -1 : 1;
  // `lead` is positive if the segment next leaves its cell through a side, and negative if through the top or bottom.
  int64_t lead = cols - rows;
  for (Move at; at != way;) {
    if (lead == 0 && !cut_corners && !(holds(Move{at.down + down, at.right}) && holds(Move{at.down, at.right + right})))
      return false;
    at = {at.down + (lead <= 0 ? down : 0), at.right + (lead >= 0 ? right : 0)};
    lead += (lead >= 0 ? -2 * rows : 0) + (lead <= 0 ? 2 * cols : 0);
    if (at != way && !holds(at)) return false;
  }
  return true;
}

/// Whether the segment between two cells' centres passes through no wall. Where it passes exactly through a corner,
/// the two cells beside it must be free too, unless corners may be cut.
bool in_sight(const Graph& graph, Cell from, Cell to, bool cut_corners);

/// Keeps a cell of the path only if the next cannot be seen from the last that was kept.
void pull_taut(const Graph& graph, std::vector<Cell>& path, bool cut_corners);

}  // namespace gridpaths
