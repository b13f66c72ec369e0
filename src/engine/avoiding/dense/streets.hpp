// What the dense frontier counts on: a rectangle of cells, with two-way streets between some neighbours.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace gridpaths::avoiding {

struct Streets {
  struct Crossing {
    bool east = false, south = false;  ///< whether a street leaves that way
    bool start = false, goal = false;
    bool required = false;  ///< every path must stand on it
    uint32_t node = 0;      ///< the caller's name for it
  };

  int64_t rows = 0, cols = 0;
  std::vector<Crossing> crossings;  ///< row by row
  bool cycles = false;

  [[nodiscard]] const Crossing& at(int64_t row, int64_t col) const { return crossings[row * cols + col]; }
  [[nodiscard]] Crossing& at(int64_t row, int64_t col) { return crossings[row * cols + col]; }
};

}  // namespace gridpaths::avoiding
