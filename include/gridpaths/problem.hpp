#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace gridpaths {

/// Row 0 is on top.
struct Cell {
  int64_t row = 0, col = 0;
  friend auto operator<=>(const Cell&, const Cell&) = default;
};

struct Move {
  int64_t down = 0, right = 0;
  friend auto operator<=>(const Move&, const Move&) = default;
};

/// One way to name cells.
struct Cells {
  enum class Kind { cell, all, row, col, value, highest, lowest, where };

  Kind kind = Kind::cell;
  Cell at;           ///< for `cell`, `row` and `col`; in starts and goals, negative numbers count from the end
  std::string text;  ///< for `value`: a number, or one character in UTF-8; for `where`: an expression

  static Cells cell(int64_t row, int64_t col) { return {Kind::cell, {row, col}}; }
  static Cells all() { return {Kind::all}; }
  static Cells row(int64_t row) { return {Kind::row, {row, 0}}; }
  static Cells col(int64_t col) { return {Kind::col, {0, col}}; }
  static Cells value(std::string text) { return {Kind::value, {}, std::move(text)}; }
  static Cells highest() { return {Kind::highest}; }
  static Cells lowest() { return {Kind::lowest}; }
  static Cells where(std::string expression) { return {Kind::where, {}, std::move(expression)}; }
};

enum class Rule { open, arrows, jump, downhill, uphill, numbers };
enum class Metric { length, moves, cost, friction };

/// The edges at which a move comes in again on the other side: `rows` joins the top to the bottom.
enum class Wrap { none, rows, cols, both };

/// The number that one character stands for. Without one, the character is a wall.
struct CellValue {
  char32_t character = 0;
  std::optional<long double> number;
};

/// What one character means under the rule `arrows`.
struct Arrow {
  char32_t character = 0;
  std::vector<Move> moves;
  bool wall = false;
};

/// A turn is a move that differs from the one before, a jump's or slide's distance aside.
struct Turns {
  uint64_t gap = 0;  ///< the fewest moves between two turns
  std::optional<uint64_t> max_turns, max_run;
  std::vector<std::vector<Move>> forbid;
  std::optional<Move> heading;  ///< the others read a path as if this move had come first
  /// As `forbid` and `heading`, by the moves' names, which can tell apart two moves of one offset.
  std::vector<std::vector<std::string>> forbid_names;
  std::optional<std::string> heading_name;
};

/// Numbers of moves, both included.
struct Lengths {
  uint64_t least = 0, most = 0;
};

/// Which paths are meant. The fields are the options of docs/options.md, with the same defaults.
struct Problem {
  Rule rule = Rule::open;
  std::vector<Move> moves;
  bool slide = false;
  std::optional<bool> cut_corners;
  std::optional<std::string> wall_chars;
  std::vector<Arrow> legend;
  std::optional<long double> by, threshold;

  std::vector<Cells> starts, goals, walls;
  std::vector<Cell> vias;
  std::vector<std::pair<Cell, Cell>> closed;
  bool stop_at_goal = false;
  bool one_based = false;  ///< for the cells here, in results and in messages

  Turns turns;
  std::optional<Lengths> length;
  bool shortest = false, overall = false;
  std::optional<Metric> metric;

  std::optional<bool> header;  ///< whether text starts with a size line
  bool digits = false;         ///< whether each digit of text is a cell
  uint64_t skip = 0;           ///< lines of text that are not the grid
  bool ragged = false;         ///< whether rows may differ in length
  std::vector<CellValue> values;

  std::vector<std::string> move_names;  ///< none, or one for each of `moves`; an empty one keeps the built-in name
  bool moves_need_sight = false;        ///< whether a move needs its two ends in sight, as with `--moves 16`
  Wrap wrap = Wrap::none;

  // Expressions, as docs/expressions.md has them.
  std::vector<std::string> allow, within, accept, track;
  std::optional<std::string> weight, tally, total, cost;

  bool longest = false, bottleneck = false;
  bool self_avoiding = false, hamiltonian = false, cycles = false;
};

}  // namespace gridpaths
