#include "model/moves.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <set>

#include "base/message.hpp"
#include "base/text.hpp"

namespace gridpaths {

std::vector<Move> four_moves() { return {kNorth, kEast, kSouth, kWest}; }
std::vector<Move> eight_moves() { return {kNorth, {-1, 1}, kEast, {1, 1}, kSouth, {1, -1}, kWest, {-1, -1}}; }
std::vector<Move> knight_moves() { return {{-2, 1}, {-1, 2}, {1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}}; }

std::vector<Move> doubled_moves(size_t count) {
  std::vector<Move> moves = eight_moves();
  while (moves.size() < count) {
    std::vector<Move> ring = moves;
    sort_clockwise(ring);
    for (size_t i = 0; i < ring.size(); ++i) moves.push_back(ring[i] + ring[(i + 1) % ring.size()]);
  }
  return moves;
}

void sort_clockwise(std::vector<Move>& moves) {
  const auto half = [](Move move) {
    return move == Move{} ? 0 : move.right > 0 || (move.right == 0 && move.down < 0) ? 1 : 2;
  };
  std::ranges::sort(moves, [&](Move a, Move b) {
    if (half(a) != half(b)) return half(a) < half(b);
    return cross(a, b) != 0 ? cross(a, b) < 0 : dot(a, a) < dot(b, b);
  });
}

std::optional<Move> common_direction(std::span<const Move> moves) {
  const auto advances = [&](Move direction, int64_t least) {
    return std::ranges::all_of(moves, [&](Move move) { return dot(direction, move) >= least; });
  };
  for (const Move direction : eight_moves()) {
    if (advances(direction, 1)) return direction;
  }
  // The normals of the two outermost moves bound the directions that will do, and their sum lies between.
  std::set<Move> normals;
  for (const Move move : moves) {
    const int64_t common = std::gcd(move.down, move.right);
    if (common == 0) return std::nullopt;
    const Move normal{move.right / common, -move.down / common};
    for (const Move side : {normal, -normal}) {
      if (advances(side, 0)) normals.insert(side);
    }
  }
  Move sum;
  for (const Move normal : normals) sum = {sum.down + normal.down, sum.right + normal.right};
  return advances(sum, 1) ? std::optional(sum) : std::nullopt;
}

void check_moves(std::span<const Move> moves, bool slide, std::string_view option) {
  if (moves.size() > kMostMoves) refuse_limit(option, ": there can be at most ", kMostMoves, " moves");
  for (const Move move : moves) {
    if (std::min(move.down, move.right) < -kLongestMove || std::max(move.down, move.right) > kLongestMove) {
      refuse_limit(option, ": a move goes at most ", kLongestMove, " cells each way");
    }
  }
  if (!slide) return;
  for (const Move move : moves) {
    if (move == Move{}) refuse_usage("--slide: the move 0,0 cannot slide; take it out of ", option);
    if (std::ranges::any_of(moves, [&](Move other) { return other != move && same_direction(move, other); })) {
      refuse_usage("--slide: two moves of ", option, " go in one direction; keep the shorter");
    }
  }
}

std::string move_name(Move move) {
  if (move == Move{} || std::abs(move.down) > 1 || std::abs(move.right) > 1) return move_text(move);
  return join(std::array{"N", "", "S"}[move.down + 1], std::array{"W", "", "E"}[move.right + 1]);
}

std::optional<Move> move_named(std::string_view text) {
  if (const std::vector<std::string_view> parts = words_of(text, ", ()[]"); parts.size() == 2) {
    const auto part = [&](size_t index) {
      return parse_real(parts[index]).value_or(NAN).whole_within(-kLongestMove, kLongestMove);
    };
    const std::optional<int64_t> down = part(0);
    const std::optional<int64_t> right = part(1);
    return down && right ? std::optional(Move{*down, *right}) : std::nullopt;
  }
  std::string name = lower_case(trim(text));
  for (const std::string_view word : {"north", "east", "south", "west", "up", "right", "down", "left"}) {
    if (const size_t at = name.find(word); at != std::string::npos) name.erase(at + 1, word.size() - 1);
  }
  std::erase(name, '-');
  Move move;
  for (const char letter : name) {
    const size_t index = std::string_view("neswurdl").find(letter);
    if (index == std::string_view::npos) return std::nullopt;
    const Move part = four_moves()[index % 4];
    if (dot(move, part) != 0) return std::nullopt;
    move = {move.down + part.down, move.right + part.right};
  }
  return name.empty() ? std::nullopt : std::optional(move);
}

std::string move_text(Move move) { return join(move.down, ',', move.right); }

}  // namespace gridpaths
