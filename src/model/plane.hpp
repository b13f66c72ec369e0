// Walks on the unbounded plane, moved so that they start at the origin. A point is a Move from there.
#pragma once

#include <optional>
#include <vector>

#include "gridpaths/series.hpp"
#include "model/automaton.hpp"
#include "number/rings.hpp"

namespace gridpaths {

/// The points p with dot(normal, p) + constant >= 0.
struct HalfPlane {
  Move normal;
  int64_t constant = 0;
  friend auto operator<=>(const HalfPlane&, const HalfPlane&) = default;
};

/// All of the outer list, any of the middle, and all of the inner.
using Region = std::vector<std::vector<std::vector<HalfPlane>>>;

/// One number that is asked for: the walks to a point, or to a line, or anywhere.
struct Target {
  std::optional<int64_t> down, right;
  std::optional<uint64_t> length;
  Number* total;

  /// dot(direction, p), if it is the same for all its points.
  [[nodiscard]] std::optional<Int128> level(Move direction) const {
    if ((direction.down != 0 && !down) || (direction.right != 0 && !right)) return std::nullopt;
    return Int128{direction.down} * down.value_or(0) + Int128{direction.right} * right.value_or(0);
  }
};

struct Plane {
  const Series& series;
  Region region;
  std::vector<Target> targets;

  /// Step i has bit i. A slide may stop on free cells only.
  [[nodiscard]] Automaton automaton(uint64_t longest) const;
  [[nodiscard]] MaskLayout layout() const { return {static_cast<int>(series.steps.size())}; }
};

/// The normals of the edges of the hulls of the moves, with and without the origin, and the four axes.
std::vector<Move> hull_normals(std::vector<Move> moves);

}  // namespace gridpaths
