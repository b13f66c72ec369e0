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

/// Whether a list of moves names the set 16, 32 or 64, whose moves need their ends in sight.
bool names_sight_moves(std::string_view text);

}  // namespace gridpaths
