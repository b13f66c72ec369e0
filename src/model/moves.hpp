#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gridpaths/problem.hpp"

namespace gridpaths {

constexpr Move kNorth{-1, 0}, kEast{0, 1}, kSouth{1, 0}, kWest{0, -1};
constexpr size_t kMostMoves = 4096;
constexpr int64_t kLongestMove = 1'000'000'000;

// Clockwise from north.
std::vector<Move> four_moves();
std::vector<Move> eight_moves();
std::vector<Move> knight_moves();
/// The eight moves, doubled until there are `count`: each doubling adds the sums of neighbouring directions.
std::vector<Move> doubled_moves(size_t count);

/// Clockwise from north; of two in one direction, the shorter first.
void sort_clockwise(std::vector<Move>& moves);

inline int64_t dot(Move a, Move b) { return a.down * b.down + a.right * b.right; }
inline int64_t cross(Move a, Move b) { return a.down * b.right - a.right * b.down; }
inline bool same_direction(Move a, Move b) { return cross(a, b) == 0 && dot(a, b) > 0; }
inline bool is_diagonal_step(Move move) { return std::abs(move.down) == 1 && std::abs(move.right) == 1; }
inline Move operator-(Move move) { return {-move.down, -move.right}; }
inline Move operator+(Move a, Move b) { return {a.down + b.down, a.right + b.right}; }
inline Move operator-(Move a, Move b) { return a + -b; }
inline Move operator-(Cell to, Cell from) { return {to.row - from.row, to.col - from.col}; }
inline Cell operator+(Cell from, Move move) { return {from.row + move.down, from.col + move.right}; }

/// A direction in which every move advances, if there is one. Then no path can revisit a cell.
std::optional<Move> common_direction(std::span<const Move> moves);

/// Refuses moves that are too many or too long, or that cannot slide, in the name of `option`.
void check_moves(std::span<const Move> moves, bool slide, std::string_view option);

std::string move_text(Move move);

/// `N`, `NE` and so on for a move to a neighbour, and else its text.
std::string move_name(Move move);

/// The move of such a name, or of others for it, such as `R` or `south-east`.
std::optional<Move> move_named(std::string_view text);

}  // namespace gridpaths
