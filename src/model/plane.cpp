#include "model/plane.hpp"

#include <algorithm>
#include <numeric>

#include "base/sorted.hpp"
#include "model/moves.hpp"

namespace gridpaths {

Automaton Plane::automaton(uint64_t longest) const {
  std::vector<Move> moves = series.steps;
  sort_distinct(moves);
  std::vector<Step> steps;
  for (const Move step : series.steps)
    steps.push_back({step, static_cast<size_t>(std::ranges::find(moves, step) - moves.begin())});
  const TurnAutomaton turns(series.turns, moves, longest, longest);
  return build_automaton(
      {.turns = turns, .steps = steps, .layout = layout(), .slide = series.slide, .stop_bit = layout().free()});
}

std::vector<Move> hull_normals(std::vector<Move> moves) {
  sort_distinct(moves);
  std::vector<Move> corners = moves, normals = four_moves();
  corners.emplace_back();
  for (const Move a : corners) {
    for (const Move b : corners) {
      const int64_t common = std::gcd(a.down - b.down, a.right - b.right);
      if (common == 0) continue;
      const Move normal{(a.right - b.right) / common, (b.down - a.down) / common};
      if (std::ranges::all_of(moves, [&](Move move) { return dot(normal, move) <= dot(normal, a); }))
        normals.push_back(normal);
    }
  }
  sort_distinct(normals);
  return normals;
}

}  // namespace gridpaths
