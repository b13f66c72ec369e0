#include "model/sight.hpp"

#include "model/moves.hpp"

namespace gridpaths {

bool in_sight(const Graph& graph, Cell from, Cell to, bool cut_corners) {
  const Bits free = graph.masks.bits(graph.layout.free(), from.row * graph.cols() + from.col);
  const auto is_free = [free, cols = graph.cols()](Move part) {
    return (free.plane[part.down * cols + part.right] & free.bit) != 0;
  };
  return all_on_sight_line(to - from, cut_corners, is_free) && is_free(to - from);
}

void pull_taut(const Graph& graph, std::vector<Cell>& path, bool cut_corners) {
  size_t kept = std::min<size_t>(1, path.size());
  for (size_t i = 1; i < path.size(); ++i) {
    // A straight run is in sight as far as it goes, and testing each of its cells anew would take quadratic time.
    const bool goes_on = i + 1 < path.size() && (same_direction(path[i] - path[kept - 1], path[i + 1] - path[i]) ||
                                                 in_sight(graph, path[kept - 1], path[i + 1], cut_corners));
    if (!goes_on) path[kept++] = path[i];
  }
  path.resize(kept);
}

}  // namespace gridpaths
