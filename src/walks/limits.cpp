#include "walks/limits.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "base/sorted.hpp"

namespace gridpaths {
namespace {

/// Adds `normal` and its opposite, each if no step lies beyond the plane through `corner`.
void add_if_side(Point normal, const Point& corner, std::span<const Point> steps, std::vector<Point>& normals) {
  int64_t common = 0;
  for (const int64_t factor : normal) common = std::gcd(common, factor);
  if (common == 0) return;
  for (int64_t& factor : normal) factor /= common;
  for (const Point& side : {normal, -normal}) {
    const Int128 level = dot(side, corner);
    if (std::ranges::all_of(steps, [&](const Point& step) { return dot(side, step) <= level; }))
      normals.push_back(side);
  }
}

/// The sides of the steps' shadow on two or three axes.
void add_sides(std::vector<Point> steps, const std::vector<size_t>& axes, std::vector<Point>& normals) {
  constexpr size_t kMostCorners = 30;
  unsigned bits = 0;
  for (const size_t axis : axes) bits |= 1U << axis;
  for (Point& step : steps) step = step.only(bits);
  sort_distinct(steps);
  if (axes.size() == 3 && steps.size() > kMostCorners) return;
  std::vector<Point> corners = steps;
  corners.emplace_back();
  for (size_t a = 0; a < corners.size(); ++a) {
    for (size_t b = 0; b < a; ++b) {
      const Point first = corners[b].plus(corners[a], -1);
      Point normal{};
      normal[axes[0]] = first[axes[1]];
      normal[axes[1]] = -first[axes[0]];
      if (axes.size() == 2) add_if_side(normal, corners[a], steps, normals);
      for (size_t c = 0; c < b && axes.size() == 3; ++c) {
        const Point second = corners[c].plus(corners[a], -1);
        for (size_t i = 0; i < 3; ++i) {
          const size_t next = axes[(i + 1) % 3];
          const size_t last = axes[(i + 2) % 3];
          normal[axes[i]] = first[next] * second[last] - first[last] * second[next];
        }
        add_if_side(normal, corners[a], steps, normals);
      }
    }
  }
}

}  // namespace

std::vector<Point> hull_normals(std::vector<Point> steps, size_t dimensions) {
  sort_distinct(steps);
  std::vector<Point> normals;
  std::vector<size_t> axes;
  for (size_t axis = 0; axis < dimensions; ++axis) {
    normals.insert(normals.end(), {Point::unit(axis), -Point::unit(axis)});
    if (std::ranges::all_of(steps, [&](const Point& step) { return step[axis] == 0; })) continue;
    for (const size_t earlier : axes) add_sides(steps, {earlier, axis}, normals);
    axes.push_back(axis);
  }
  if (axes.size() == 3) add_sides(steps, axes, normals);
  for (unsigned signs = 0; axes.size() > 3 && signs < 1U << axes.size(); ++signs) {
    Point diagonal{};
    for (size_t i = 0; i < axes.size(); ++i) diagonal[axes[i]] = (signs >> i & 1) != 0 ? 1 : -1;
    const Int128 most = furthest(steps, diagonal);
    const auto touching = std::ranges::count_if(steps, [&](const Point& step) { return dot(diagonal, step) == most; });
    if (touching + 1 >= std::ssize(axes)) normals.push_back(diagonal);
  }
  sort_distinct(normals);
  return normals;
}

Int128 furthest(std::span<const Point> steps, const Point& direction) {
  Int128 most = dot(steps[0], direction);
  for (const Point& step : steps) most = std::max(most, dot(step, direction));
  return most;
}

Polyhedron reach_limits(const Walks& walks) {
  Polyhedron limits;
  for (const Point& direction : hull_normals(walks.steps, walks.dimensions)) {
    const Int128 most = furthest(walks.steps, direction);
    if (most <= 0 || (walks.length && !walks.slide)) limits.push_back({-direction, 0, walks.length ? most : 0});
  }
  return limits;
}

// No step goes further than `most`, so with r steps left a point p needs dot(direction, goal - p) <= r * most.
Polyhedron goal_limits(const Walks& walks, const std::function<Point(const Point&)>& image) {
  Polyhedron limits;
  for (const Point& direction : hull_normals(walks.steps, walks.dimensions)) {
    const Point mirrored = image ? image(direction) : direction;
    Int128 most = furthest(walks.steps, direction);
    if (((direction.axes() | mirrored.axes()) & ~walks.goal_axes) != 0) continue;
    if (most > 0 && (!walks.length || walks.slide)) continue;
    most = walks.length ? most : 0;
    std::optional<Int128> slack;
    for (const auto& [n, k] : walks.terms.corners()) {
      const Point goal = walks.goal_of(n, k);
      const Int128 run = most * walks.length.value_or(TermForm{}).at(n, k);
      const Int128 own = run / walks.length_divisor - std::min(dot(direction, goal), dot(mirrored, goal));
      slack = std::max(slack.value_or(own), own);
    }
    limits.push_back({direction, *slack, -most});
  }
  return limits;
}

Box box_of_walks(const Walks& walks) {
  Polyhedron all = walks.region.convex;
  for (const Polyhedron& limits : {reach_limits(walks), goal_limits(walks)})
    all.insert(all.end(), limits.begin(), limits.end());
  for (HalfSpace& half : all) {
    if (half.per_step > 0) half.constant += half.per_step * walks.longest();
    half.per_step = 0;
  }
  Box box = bounding_box(all, walks.dimensions);
  // A union lies within the boxes of its parts.
  for (const std::vector<Polyhedron>& parts : walks.region.unions) {
    Box any{};
    for (Polyhedron part : parts) {
      part.insert(part.end(), all.begin(), all.end());
      const Box own = bounding_box(part, walks.dimensions);
      for (size_t axis = 0; axis < walks.dimensions; ++axis) any[axis] = any[axis].hull(own[axis]);
    }
    for (size_t axis = 0; axis < walks.dimensions; ++axis) box[axis] = box[axis].meet(any[axis]);
  }
  return box;
}

}  // namespace gridpaths
