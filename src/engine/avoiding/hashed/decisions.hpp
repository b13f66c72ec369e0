// The decisions of the hashed frontier, in order: whether a path takes a corridor, or starts or ends on a place.
#pragma once

#include <array>
#include <functional>
#include <vector>

#include "engine/avoiding/hashed/corridors.hpp"

namespace gridpaths::avoiding {

/// The most places that can be on the frontier at once.
constexpr uint32_t kMostSlots = 125;

struct Decision {
  enum class Kind : uint8_t { corridor, start, goal };
  /// A start has only side 1, and a goal only side 0.
  struct Side {
    uint32_t place = kNone;
    uint8_t slot = 0;       ///< where a state keeps it
    uint8_t remaining = 0;  ///< its later decisions, or 2 if there are more
    bool required = false;
  };
  /// To skip it, to take it from side 0 to side 1, and to take it back. Without directions, the second is both.
  struct Branch {
    bool exists = false;
    Score cost = 0;
    int64_t tally = 0;
    mpz_class factor = 1;  ///< the weight, times `denominator`
  };

  Kind kind = Kind::corridor;
  std::array<Side, 2> sides;
  std::array<Branch, 3> branches;
  mpz_class denominator = 1;
  Corridor corridor;

  bool is_last_of_kind = false;
  bool may_finish = false;     ///< no later decision must be taken, and no required place is still to be met
  Uint128 required_slots = 0;  ///< afterwards
  uint64_t moves_left = 0;     ///< the most that later decisions can add
  double states = 0;           ///< afterwards, roughly
};

struct Decisions {
  /// Contracts corridors, and picks the order of places that keeps the frontier smallest.
  explicit Decisions(const MoveGraph& graph);
  /// Takes every edge on its own. A place has the position that `position_of` gives it, and that modulo `period` as its
  /// slot.
  Decisions(const MoveGraph& graph, const std::function<uint32_t(uint32_t)>& position_of, uint32_t period);

  /// From the sum of a path's branches.
  [[nodiscard]] Score score_of(Score sum) const { return doubles_costs ? sum / 2 : sum; }

  std::vector<Decision> list;  ///< empty if there is plainly no path
  Lengths lengths;
  bool directed = false;
  bool doubles_costs = false;
  uint32_t slots = 0;                  ///< above kMostSlots if the frontier is too wide
  double states = 0, most_states = 0;  ///< over all decisions, and after any one, roughly
};

}  // namespace gridpaths::avoiding
