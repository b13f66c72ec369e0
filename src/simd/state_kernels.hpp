// Adds residues with a lane for each state of an automaton. A transition permutes the lanes, and may merge some.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "base/isa.hpp"

namespace gridpaths {

/// What the kernel knows of a cell: its value, whether paths begin or end there, and a bit for each link into it.
struct CellWord {
  static constexpr int kMostLinks = 14;
  static constexpr uint32_t kStart = 1 << 14;
  static constexpr uint32_t kGoal = 1 << 15;
  static constexpr int kValueShift = 16;
};

/// Adds some lanes of one vector of sources, which may begin at any state, to one vector of targets. The sources are
/// cyclic, so a rotation needs one piece for each vector. All three count in lanes.
struct Piece {
  uint32_t source;
  uint32_t target;
  uint32_t shuffle;  ///< where a vector of indices stands, and then one of masks
};

/// A transition for all states at once. It begins with one piece for each vector of targets, in order.
struct Pieces {
  uint32_t first;
  uint32_t end;
};

struct StateLink {
  int64_t down;
  int64_t right;
};

/// Links that have the same transitions, so that their sources can be added first.
struct LinkGroup {
  uint32_t first;
  uint32_t end;
  const Pieces* transitions;  ///< by the kind of the cell that is left, if that matters, and of the one that is reached
};

/// Column c has the values at index `c & mask`.
struct StateRow {
  std::byte* values;
  int64_t mask;
};

/// Some rows, which a slanted front crosses: at step t, row r is at column t - r * skew.
struct StateStrip {
  static constexpr int64_t kMostRows = 16;

  uint64_t modulus;
  size_t states, vectors;
  std::span<const StateLink> links;
  std::span<const LinkGroup> groups;
  const Piece* pieces;
  const std::byte* shuffles;
  bool only_shifts;             ///< every piece is a plain copy, as where a tracker only adds modulo a number
  const uint16_t* kinds;        ///< by a cell's value
  size_t kinds_per_prev;        ///< 0 if the cell that is left does not matter
  const int32_t* first_states;  ///< by kind, or -1
  int64_t cols, skew;

  int64_t rows;
  const uint32_t* cells;   ///< from the strip's first row on
  const StateRow* values;  ///< likewise; those above come before it
  const std::byte* zero;   ///< the values of no cell
  std::byte* sums;         ///< room for one vector more than a cell's values, for each row
  std::byte* totals;       ///< at the goals, by kind
  bool totals_by_kind;
};

struct StateKernels {
  size_t vector_bytes;
  /// For residues of 32 bits, with a modulus up to 2^31, and of 64.
  std::array<void (*)(const StateStrip& strip, int64_t first_step, int64_t end_step), 2> advance;
};

const StateKernels& state_kernels(Isa isa);

}  // namespace gridpaths
