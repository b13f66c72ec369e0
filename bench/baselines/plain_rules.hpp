// The grids of plain.cpp, read after a size line into an array with a border. Each rule has moves(at, visit), which
// calls visit(next, allowed, weight) for each move, clockwise from north.
#pragma once
#include <climits>
#include <cstdint>
#include <vector>

#include "input.hpp"

template <class Cell>
struct Board {
  Board(Input& in, Cell border)
      : rows(in.number()), cols(in.number()), stride(cols + 1), cells((rows + 2) * stride + 1, border) {
    for (int at = first(); at <= last(); at += stride) {
      if constexpr (sizeof(Cell) == 1) in.row(&cells[at], cols);
      for (int col = 0; sizeof(Cell) > 1 && col < cols; ++col) cells[at + col] = in.number();
    }
  }
  [[nodiscard]] int first() const { return stride + 1; }
  [[nodiscard]] int last() const { return rows * stride + cols; }
  [[nodiscard]] int farthest() const { return stride; }
  [[nodiscard]] static int64_t start_weight() { return 0; }

  static constexpr bool kForward = true;  // every move leads to a later cell
  static constexpr int64_t kUnit = 1;
  static constexpr bool kWeighted = false;
  int rows, cols, stride;
  std::vector<Cell> cells;
};

struct Open : Board<char> {
  explicit Open(Input& in) : Board(in, '#') {}
  void moves(int at, auto visit) const {
    for (const int next : {at + 1, at + stride}) visit(next, (cells[at] == '.') & (cells[next] == '.'), 1);
  }
};

struct Arrows : Board<char> {
  explicit Arrows(Input& in) : Board(in, 'X') {}
  void moves(int at, auto visit) const {
    visit(at + 1, (cells[at] == 'E') | (cells[at] == 'B'), 1);
    visit(at + stride, (cells[at] == 'S') | (cells[at] == 'B'), 1);
  }
};

// Keeps, above a cell's number, whether each jump stays on the grid.
struct Jump : Board<int> {
  explicit Jump(Input& in) : Board(in, 0) {
    for (int row = 0; row < rows; ++row) {
      for (int col = 0; col < cols; ++col) {
        int& cell = cells[first() + row * stride + col];
        longest = std::max(longest, cell);
        cell |= cell == 0 ? 0 : (col + cell < cols) << 16 | (row + cell < rows) << 17;
      }
    }
  }
  [[nodiscard]] int farthest() const { return std::min(longest, rows) * stride; }
  void moves(int at, auto visit) const {
    const int jump = cells[at] & 0xFFFF, east = cells[at] >> 16 & 1, south = cells[at] >> 17;
    visit(at + jump * east, east != 0, 1);
    visit(at + jump * south * stride, south != 0, 1);
  }
  int longest = 1;
};

struct Downhill : Board<int> {
  static constexpr bool kForward = false;
  explicit Downhill(Input& in) : Board(in, INT_MAX) {}
  void moves(int at, auto visit) const {
    for (const int next : {at - stride, at + 1, at + stride, at - 1})
      visit(next, (cells[next] < cells[at]) & (cells[at] != INT_MAX), 1);
  }
  void moves_back(int at, auto visit) const {
    for (const int next : {at - stride, at + 1, at + stride, at - 1})
      visit(next, (cells[next] > cells[at]) & (cells[next] != INT_MAX), 1);
  }
};

// These three have loops, so they serve only for shortest paths and bounded lengths.
struct Rook : Open {
  using Open::Open;
  void moves(int at, auto visit) const {
    for (const int next : {at - stride, at + 1, at + stride, at - 1})
      visit(next, (cells[at] == '.') & (cells[next] == '.'), 1);
  }
};

struct King : Open {
  using Open::Open;
  static constexpr bool kWeighted = true;
  static constexpr int64_t kUnit = 38'613'965, kDiagonal = 54'608'393;
  void moves(int at, auto visit) const {
    const auto both = [&](int side, int next_side) {
      const bool straight = cells[at + side] == '.';
      visit(at + side, straight, kUnit);
      visit(at + side + next_side, straight & (cells[at + next_side] == '.') & (cells[at + side + next_side] == '.'),
            kDiagonal);
    };
    both(-stride, 1), both(1, stride), both(stride, -1), both(-1, -stride);
  }
};

struct Costs : Board<int> {
  static constexpr bool kWeighted = true;
  explicit Costs(Input& in) : Board(in, 0) {}
  [[nodiscard]] int64_t start_weight() const { return cells[first()]; }
  void moves(int at, auto visit) const {
    for (const int next : {at - stride, at + 1, at + stride, at - 1}) visit(next, cells[next] != 0, cells[next]);
  }
};
