// Points and steps of the lattice on which `series` walks.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "base/wide.hpp"

namespace gridpaths {

constexpr std::string_view kAxisNames = "xyzuvw";
constexpr size_t kMostDimensions = kAxisNames.size();

/// The coordinates past the last dimension are 0.
struct Point : std::array<int64_t, kMostDimensions> {
  static Point unit(size_t axis) {
    Point point{};
    point[axis] = 1;
    return point;
  }

  /// This point, and `times` of the step.
  [[nodiscard]] Point plus(const Point& step, int64_t times = 1) const {
    Point sum = *this;
    for (size_t axis = 0; axis < kMostDimensions; ++axis) sum[axis] += times * step[axis];
    return sum;
  }
  [[nodiscard]] Point operator-() const { return Point{}.plus(*this, -1); }
  /// With 0 for each axis whose bit is not set.
  [[nodiscard]] Point only(unsigned axes) const {
    Point kept{};
    for (size_t axis = 0; axis < kMostDimensions; ++axis) kept[axis] = (axes >> axis & 1) != 0 ? (*this)[axis] : 0;
    return kept;
  }
  /// A bit for each coordinate that is not 0.
  [[nodiscard]] unsigned axes() const {
    unsigned bits = 0;
    for (size_t axis = 0; axis < kMostDimensions; ++axis) bits |= (*this)[axis] != 0 ? 1U << axis : 0;
    return bits;
  }
};

inline Int128 dot(const Point& a, const Point& b, size_t dimensions = kMostDimensions) {
  Int128 sum = 0;
  for (size_t axis = 0; axis < dimensions; ++axis) sum += Int128{a[axis]} * b[axis];
  return sum;
}

}  // namespace gridpaths
