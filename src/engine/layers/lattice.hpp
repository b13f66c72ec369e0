// The points that walks of one length can reach, in coordinates that waste none.
#pragma once

#include "engine/layers/outline.hpp"
#include "model/spans.hpp"

namespace gridpaths {

/// Whole-number coordinates: `along` counts `axis`, and `across` counts `other`.
struct Basis {
  Move axis, other;

  [[nodiscard]] int64_t across(Move point) const { return cross(axis, point) * cross(axis, other); }
  [[nodiscard]] int64_t along(Move point) const { return cross(point, other) * cross(axis, other); }
  [[nodiscard]] Move point(int64_t x, int64_t y) const {
    return {x * axis.down + y * other.down, x * axis.right + y * other.right};
  }
  /// In the line through the axis, which must be straight or diagonal.
  [[nodiscard]] Move reflect(Move point) const {
    const int64_t twice = 2 * dot(point, axis) / dot(axis, axis);
    return {twice * axis.down - point.down, twice * axis.right - point.right};
  }

  static Basis with_axis(Move axis);
};

/// Lane u of row v of layer n is the point n * drift + u * along + v * across.
class Lattice {
 public:
  Lattice() = default;
  /// Every move is `steady` plus a point of the lattice. Rows run along a mirror of the problem, if it has one.
  Lattice(const Plane& plane, const std::vector<Move>& moves, Move steady);

  /// A move as rows and lanes.
  [[nodiscard]] Move in_lattice(Move move) const;
  [[nodiscard]] Mirror mirror_of(uint64_t layer) const;

  [[nodiscard]] Line row(uint64_t layer, int64_t row) const {
    return {Int128{layer} * drift.down + Int128{row} * across.down,
            Int128{layer} * drift.right + Int128{row} * across.right, along};
  }
  /// Lane 0 of each row.
  [[nodiscard]] Line column(uint64_t layer) const {
    return {Int128{layer} * drift.down, Int128{layer} * drift.right, across};
  }

  Basis basis;
  Move drift, along, across;
  bool mirrored = false;

 private:
  /// `along` is (lane_step, 0) in the basis, and `across` is (row_shift, row_step).
  int64_t lane_step_ = 0, row_shift_ = 0, row_step_ = 0;
};

/// A direction that holds all the moves' differences from `base`, if they lie on one line.
std::optional<Move> common_line(const std::vector<Move>& moves, Move base);

/// The same region, in a form that equal ones share.
Region in_order(Region region);

}  // namespace gridpaths
