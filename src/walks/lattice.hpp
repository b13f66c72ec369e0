// The points that walks of one length can reach, in coordinates that waste none on parity.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "walks/region.hpp"

namespace gridpaths {

/// After n steps, the coordinates c stand for the point n * drift + the sum of c[i] * basis[i].
class Lattice {
 public:
  /// The lattice that the generators span, in Hermite normal form. The last coordinate alone changes the first of
  /// the linear `forms`, the one before it the next, and so on; they must tell all points apart.
  /// Nothing if its numbers grow too large.
  static std::optional<Lattice> spanned(std::span<const Point> generators, std::span<const Point> forms);

  /// At least 1: the basis of a single point is one vector of zeros.
  [[nodiscard]] size_t rank() const { return rank_; }
  [[nodiscard]] const Point& basis(size_t index) const { return basis_[index]; }

  [[nodiscard]] Point point(const Point& coordinates, uint64_t steps) const;
  /// Nothing if it is no point of the lattice.
  [[nodiscard]] std::optional<Point> coordinates(const Point& point, uint64_t steps) const;
  [[nodiscard]] HalfSpace in_coordinates(const HalfSpace& half) const;

  Point drift{};

 private:
  size_t rank_ = 0;
  std::array<Point, kMostDimensions> basis_{}, forms_{};
  Point pivots_{};  ///< each form on its own basis vector
};

}  // namespace gridpaths
