// One step of a breadth-first search on a tile of 32 by 32 cells, which have a bit for each state.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/isa.hpp"

namespace gridpaths {

inline constexpr int kTileSide = 32;

/// A plane has a bit for each cell. Its columns come in strips of 32, and a strip has a word for each row.
struct FloodRules {
  struct Step {
    int down, right;        ///< less than a tile's side
    const uint32_t* lands;  ///< the plane of the cells that it can land on
  };
  struct Target {
    size_t state;
    const uint32_t* cells;  ///< the plane of those on which the move leads to that state
  };
  /// Steps that all change a state in the same way.
  struct Group {
    std::vector<Step> steps;
    std::vector<Target> targets;
  };

  std::vector<std::vector<Group>> by_state;
  ptrdiff_t strip = 0;  ///< words from one strip to the next
  ptrdiff_t plane = 0;  ///< and from one state's plane to the next
  int reach = 0;        ///< the most rows or columns that a step crosses
};

/// Sets of states, with a bit for each: those that have new cells in a tile, and within reach of each of its edges.
struct FloodNews {
  uint64_t any = 0, top = 0, bottom = 0, left = 0, right = 0;
};

struct FloodKernels {
  /// Moves on from the `front` of those states into the tile whose first word is `at`. What is not yet `seen` goes into
  /// both that and `next`, which must be empty there.
  FloodNews (*spread)(const FloodRules& rules, uint64_t states, ptrdiff_t at, const uint32_t* front, uint32_t* next,
                      uint32_t* seen);
};

const FloodKernels& flood_kernels(Isa isa);

}  // namespace gridpaths
