#include "walks/lattice.hpp"

#include <algorithm>

namespace gridpaths {
namespace {

// Products of two such numbers fit in 64 bits.
constexpr int64_t kLargest = 1'000'000'000;

/// Subtracts the multiple of `pivot` that leaves the form smallest. Returns whether the numbers stay small.
bool reduce(Point& vector, const Point& pivot, const Point& form) {
  const auto value = static_cast<int64_t>(dot(form, vector));
  const auto unit = static_cast<int64_t>(dot(form, pivot));
  vector = vector.plus(pivot, -(value + (value < 0 ? -1 : 1) * ((std::abs(unit) - 1) / 2)) / unit);
  return std::ranges::all_of(vector, [](int64_t entry) { return std::abs(entry) <= kLargest; });
}

}  // namespace

std::optional<Lattice> Lattice::spanned(std::span<const Point> generators, std::span<const Point> forms) {
  std::vector<Point> pivots(forms.size());
  for (Point vector : generators) {
    for (size_t i = 0; i < forms.size(); ++i) {
      for (; dot(forms[i], vector) != 0; std::swap(vector, pivots[i])) {
        if (!reduce(pivots[i], vector, forms[i])) return std::nullopt;
      }
    }
    for (size_t i = 0; i < forms.size(); ++i) {
      if (dot(forms[i], pivots[i]) < 0) pivots[i] = -pivots[i];
      for (size_t earlier = 0; earlier < i && pivots[i] != Point{}; ++earlier) {
        if (!reduce(pivots[earlier], pivots[i], forms[i])) return std::nullopt;
      }
    }
  }
  Lattice lattice;
  for (size_t i = forms.size(); i-- > 0;) {
    if (pivots[i] == Point{}) continue;
    lattice.basis_[lattice.rank_] = pivots[i];
    lattice.forms_[lattice.rank_] = forms[i];
    lattice.pivots_[lattice.rank_++] = static_cast<int64_t>(dot(forms[i], pivots[i]));
  }
  lattice.rank_ = std::max<size_t>(lattice.rank_, 1);
  return lattice;
}

Point Lattice::point(const Point& coordinates, uint64_t steps) const {
  Point point = Point{}.plus(drift, static_cast<int64_t>(steps));
  for (size_t i = 0; i < rank_; ++i) point = point.plus(basis_[i], coordinates[i]);
  return point;
}

std::optional<Point> Lattice::coordinates(const Point& point, uint64_t steps) const {
  Point rest = point.plus(drift, -static_cast<int64_t>(steps));
  Point found{};
  for (size_t i = rank_; i-- > 0 && pivots_[i] != 0;) {
    const Int128 value = dot(forms_[i], rest);
    if (value <= -Span::kFar || value >= Span::kFar) return std::nullopt;
    found[i] = pivots_[i] == 1 ? static_cast<int64_t>(value) : static_cast<int64_t>(value) / pivots_[i];
    for (size_t axis = 0; axis < kMostDimensions; ++axis) {
      int64_t part = 0;
      if (__builtin_mul_overflow(basis_[i][axis], found[i], &part) ||
          __builtin_sub_overflow(rest[axis], part, &rest[axis]))
        return std::nullopt;
    }
  }
  return rest.axes() == 0 ? std::optional(found) : std::nullopt;
}

HalfSpace Lattice::in_coordinates(const HalfSpace& half) const {
  HalfSpace result{{}, half.constant, half.per_step + dot(half.normal, drift)};
  for (size_t i = 0; i < rank_; ++i) result.normal[i] = static_cast<int64_t>(dot(half.normal, basis_[i]));
  return result;
}

}  // namespace gridpaths
