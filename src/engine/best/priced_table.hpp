// A small state space as a table, with which of its states make others needless.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "engine/best/prices.hpp"

namespace gridpaths {

/// Cells of one value are of one kind. A set of states is a word, with a bit for each.
struct PricedTable {
  static constexpr size_t kMostStates = 64;
  static constexpr size_t kMostSteps = 30;
  static constexpr uint32_t kMostCost = (1 << 16) - 1;
  static constexpr uint32_t kNoSlack = 1 << 30;

  struct Entry {
    uint16_t cost = 0;
    uint8_t state = 0;
    bool exists = false;
  };

  /// Nothing unless moves depend only on a few states and kinds of cell, and all cost from 0 to kMostCost.
  static std::optional<PricedTable> of(const Model& model, StateSpace& space, Prices<int64_t>& prices,
                                       const std::vector<Node>& starts);

  /// The entries from a state on a cell of that kind: for each step, one for each kind that it can land on.
  [[nodiscard]] const Entry* from(size_t state, size_t kind) const {
    return &entries[(state * kinds_left + (kinds_left > 1 ? kind : 0)) * steps * kinds];
  }

  Buffer<uint16_t> kind_of_cell;
  size_t states = 0, steps = 0;
  size_t kinds = 1;
  size_t kinds_left = 1;  ///< `kinds` if a move depends on the cell that it leaves
  std::vector<Entry> entries;
  uint32_t least_cost = kMostCost, most_cost = 0;

  /// For each state, those from which no way on is cheaper, or possible at all, unless it is from this one too.
  std::array<uint64_t, kMostStates> covers{};
  /// From any state, every way on costs at most this much more than from any other.
  uint32_t slack = kNoSlack;
};

}  // namespace gridpaths
