// Sets of points that linear inequalities describe.
#pragma once

#include <span>
#include <vector>

#include "base/span.hpp"
#include "walks/point.hpp"

namespace gridpaths {

/// The points p at which level() is not negative. It may move with the number of steps made.
struct HalfSpace {
  Point normal{};
  Int128 constant = 0;
  Int128 per_step = 0;

  [[nodiscard]] Int128 level(const Point& point, uint64_t steps, size_t dimensions = kMostDimensions) const {
    return dot(normal, point, dimensions) + constant + per_step * static_cast<int64_t>(steps);
  }
  friend auto operator<=>(const HalfSpace&, const HalfSpace&) = default;
};

using Polyhedron = std::vector<HalfSpace>;
using Box = std::array<Span, kMostDimensions>;

/// A row is the points that differ in coordinate 0 alone, and is named by the one where that is 0.
struct Region {
  size_t dimensions = 0;
  Polyhedron convex;
  std::vector<std::vector<Polyhedron>> unions;  ///< a point also lies in some part of each

  [[nodiscard]] bool contains(const Point& point, uint64_t steps = 0) const;
  /// The part of a row's span from the first point that may be inside to the last.
  [[nodiscard]] Span clip(Span span, const Point& row, uint64_t steps = 0) const;
  /// Adds the runs of that part which are outside.
  void find_holes(Span span, const Point& row, uint64_t steps, std::vector<Span>& holes) const;

  /// The coordinates that it reads, a bit each.
  [[nodiscard]] unsigned axes() const;
  /// Sorts the lists, so that equal ones compare equal.
  void sort();
  template <class Change>
  void change_each(Change change) {
    for (HalfSpace& half : convex) change(half);
    for (std::vector<Polyhedron>& parts : unions) {
      for (Polyhedron& part : parts) {
        for (HalfSpace& half : part) change(half);
      }
    }
  }
  friend bool operator==(const Region&, const Region&) = default;
};

/// Shrinks the box, but keeps all its points that lie in the polyhedron after one of those numbers of steps.
void tighten(Box& box, const Polyhedron& polyhedron, size_t dimensions, Span steps);

/// A box round a polyhedron that does not move, with sides at Span::kFar where it finds no bound.
Box bounding_box(Polyhedron polyhedron, size_t dimensions);

bool is_bounded(const Box& box, size_t dimensions);

/// Drops the half-spaces that hold everywhere, or wherever a parallel one does, up to that many steps.
void drop_redundant(Polyhedron& polyhedron, uint64_t most_steps);

}  // namespace gridpaths
