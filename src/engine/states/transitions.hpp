// An automaton that reads cells of few values, written out in full, and then cut into pieces for vectors.
#pragma once

#include <optional>

#include "model/model.hpp"
#include "simd/state_kernels.hpp"

namespace gridpaths {

/// A kind of cell is an index into the values. The states are in the order of their registers, so that adding a number
/// to a tracker shifts the lanes.
struct Transitions {
  /// Nothing if that takes more than `budget` transitions, or meets a fault, which no path need meet.
  static std::optional<Transitions> of(const Model& model, std::span<const int16_t> values, double budget);

  size_t states = 0;
  bool reads_prev = false;
  bool is_one_group = false;  ///< all steps have the same transitions; otherwise each has its own
  bool accepts_by_kind = false;
  std::vector<int32_t> first_states;         ///< by kind, or -1
  std::vector<std::vector<int32_t>> next;    ///< by group and kinds, as in LinkGroup; then by state, or -1
  std::vector<std::vector<bool>> accepting;  ///< by kind, if that matters, and by state
};

/// The transitions for vectors of so many lanes of so many bytes.
struct VectorTransitions {
  VectorTransitions(const Transitions& table, size_t lanes, size_t word);

  size_t vectors;
  bool only_shifts = true;
  std::vector<Pieces> transitions;
  std::vector<Piece> pieces;
  Buffer<std::byte> shuffles;
};

}  // namespace gridpaths
