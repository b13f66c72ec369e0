// Turns a window into additions of whole arrays.
//
// A state is the set of columns in which a path hangs down, and a link pattern. Counts are stored as
// [set of columns][rank of the pattern]. An end that moves to the next column keeps its pattern, so that step adds
// whole arrays. A street to the south is never chosen: a cell that is left with one street must take it.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/avoiding/dense/schedule.hpp"

namespace gridpaths::avoiding {

/// The counts of one phase and set of columns, one for each link pattern.
struct ArrayName {
  /// The phase of the one count of finished paths.
  static constexpr int kFinished = kPhases;

  int phase = kFinished;
  /// Such an array holds the states in which the current cell has no street yet, and leaves that column out of its set.
  /// The other arrays hold all the states in which the cell may be left as it is.
  bool untouched = false;
  uint32_t set = 0;
};

/// Where each array lies in a plane of counts. The finished paths come first.
class Layout {
 public:
  Layout(const Schedule& schedule, LinkPatterns& patterns);

  [[nodiscard]] size_t at(ArrayName name) const {
    if (name.phase == ArrayName::kFinished) return 0;
    const Part& part = parts_[name.phase][name.untouched ? 1 : 0];
    return part.first + offsets_[name.phase][name.set];
  }
  /// False for a set that the phase never reaches.
  [[nodiscard]] bool holds(ArrayName name) const {
    return name.phase == ArrayName::kFinished || name.set < parts_[name.phase][name.untouched ? 1 : 0].sets;
  }
  /// Where the untouched arrays begin. They come last.
  [[nodiscard]] size_t first_untouched() const { return parts_[0][1].first; }
  [[nodiscard]] size_t size() const { return size_; }

 private:
  struct Part {
    size_t first = 0;
    uint32_t sets = 0;
  };

  std::array<std::array<Part, 2>, kPhases> parts_{};
  std::array<std::vector<size_t>, kPhases> offsets_;
  size_t size_ = 1;
};

/// What a window does for one set of the columns outside it. That depends only on how many ends stand on each side.
struct Program {
  struct Array {
    ArrayName name;  ///< its set has only the window's columns
    uint32_t size;
    uint32_t slot_before, slot_after;
  };
  /// An instruction that puts the start or the goal on a column of the window.
  struct End {
    size_t instruction;
    int column, kind;
  };

  Program(const Window& window, int ends_left, int ends_right, const Schedule& schedule, LinkPatterns& patterns);

  /// Makes this the transposed map, which carries the ways to finish from after the window to before it.
  void transpose();

  std::vector<Array> arrays;  ///< by `slot_before`
  std::vector<Instruction> instructions;
  std::vector<End> ends;
  uint32_t slots = 0;
};

/// The name of a window's array among all columns. `outside` has no bit in the window.
inline ArrayName in_grid(ArrayName name, const Window& window, uint32_t outside) {
  const uint32_t left = outside & ((1U << window.first) - 1);
  name.set = left | name.set << window.first | (outside - left) >> (name.untouched ? 1 : 0);
  return name;
}

/// Inserts `count` bits, with the value `bits`, at bit `place`.
inline uint32_t with_bits(uint32_t set, int place, int count, uint32_t bits) {
  const uint32_t low = set & ((1U << place) - 1);
  return low | bits << place | (set - low) << count;
}

}  // namespace gridpaths::avoiding
