// A problem's turn options and expressions, and the quickest form that each can take.
#pragma once

#include <optional>

#include "model/band_expression.hpp"
#include "model/slide_limits.hpp"
#include "model/turns.hpp"

namespace gridpaths {

struct Model;

/// The slots of a grid's variables, after those of CellSlot.
enum GridSlot : int { kDrowSlot = kCellSlots, kDcolSlot, kViaSlot };

/// The host functions at() and wall(). Their arguments count from 0.
enum GridFunction : int { kAtFunction, kWallFunction };

/// Whether the problem has any expression, `where:` aside.
bool has_expressions(const Problem& problem);

/// The names of a place on the model's grid.
expr::Scope place_scope(const Model& model);

struct GridRules {
  GridRules() = default;
  /// Unless `may_fold`, no condition goes into the masks.
  GridRules(const Model& model, bool may_fold);

  [[nodiscard]] bool has_masks() const {
    return !masked.allow.empty() || !masked.within.empty() || !masked.accept.empty();
  }

  /// The conditions that read only cells, places and the move. They become mask bits, so every engine obeys them.
  PathRules masked;
  /// All the others.
  PathRules rest;
  /// The rest as a table, if it reads nothing but the moves, has no labels, and has few states.
  std::optional<TurnAutomaton> table;
  SlideLimits slides;
  /// Whether only a StateSpace can give the moves.
  bool needs_state_space = false;
};

/// The moves' names and patterns.
MoveSet move_set(const Model& model);

}  // namespace gridpaths
