#pragma once

#include <string_view>
#include <vector>

#include "gridpaths/problem.hpp"

namespace gridpaths {

/// How a pair of numbers is read.
enum class Axes { down_right, x_y };

/// Names, offsets and named sets, in any mix: `E,S,SE`, `0,1 2,-1`, `(0,1),(2,-1)`, `knight`.
std::vector<Move> parse_moves(std::string_view text, Axes axes);

/// Entries such as `^=SW,SE`, `X=` and `#=wall`, between spaces.
std::vector<Arrow> parse_legend(std::string_view text);

/// Without the spaces that stand next to commas or inside brackets, which separate nothing.
std::string closed_up(std::string_view text);

struct MoveList {
  std::vector<Move> moves;
  std::vector<std::string> names;  ///< as Problem::move_names
  bool need_sight = false;         ///< it has the set 16, 32 or 64
};

/// As parse_moves(), and a move may be given a name: `U=1,1`.
MoveList parse_move_list(std::string_view text, Axes axes);

}  // namespace gridpaths
