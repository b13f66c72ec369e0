#include "walks/limits.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "base/sorted.hpp"

namespace gridpaths {
namespace {

using Matrix = std::array<std::array<Int128, kMostDimensions>, kMostDimensions>;

/// By Bareiss's elimination, whose entries are minors, and so fit.
Int128 determinant(Matrix matrix, size_t size) {
  Int128 before = 1;
  Int128 sign = 1;
  for (size_t k = 0; k < size; ++k) {
    size_t pivot = k;
    while (pivot < size && matrix[pivot][k] == 0) ++pivot;
    if (pivot == size) return 0;
    if (pivot != k) sign = -sign;
    std::swap(matrix[pivot], matrix[k]);
    for (size_t i = k + 1; i < size; ++i) {
      for (size_t j = k + 1; j < size; ++j)
        matrix[i][j] = (matrix[i][j] * matrix[k][k] - matrix[i][k] * matrix[k][j]) / before;
    }
    before = matrix[k][k];
  }
  return sign * before;
}

/// Of the hyperplane through as many corners as there are axes. It is 0 if they span none, or if it is too large.
Point normal_through(std::span<const Point> corners, std::span<const size_t> axes) {
  constexpr int64_t kLargest = 10'000'000;
  Point normal{};
  int64_t common = 0;
  for (size_t left_out = 0; left_out < axes.size(); ++left_out) {
    Matrix minor;
    for (size_t i = 0; i + 1 < axes.size(); ++i) {
      for (size_t j = 0; j + 1 < axes.size(); ++j) {
        const size_t axis = axes[j < left_out ? j : j + 1];
        minor[i][j] = corners[i + 1][axis] - corners[0][axis];
      }
    }
    const Int128 cofactor = axes.size() == 2 ? minor[0][0] : determinant(minor, axes.size() - 1);
    if (cofactor < -kLargest || cofactor > kLargest) return {};
    normal[axes[left_out]] = static_cast<int64_t>(left_out % 2 == 0 ? cofactor : -cofactor);
    common = std::gcd(common, normal[axes[left_out]]);
  }
  for (int64_t& factor : normal) factor = common > 1 ? factor / common : factor;
  return normal;
}

/// Adds the sides of the steps' shadow on some axes, by trying each set of corners. Returns false if there are too
/// many.
bool add_sides(std::vector<Point> steps, const std::vector<size_t>& axes, std::vector<Point>& normals) {
  constexpr double kMostSets = 500;
  unsigned bits = 0;
  for (const size_t axis : axes) bits |= 1U << axis;
  for (Point& step : steps) step = step.only(bits);
  sort_distinct(steps);
  double sets = 1;
  for (size_t i = 0; i < axes.size(); ++i)
    sets *= (static_cast<double>(steps.size() + 1) - static_cast<double>(i)) / static_cast<double>(i + 1);
  if (axes.size() > 2 && sets > kMostSets) return false;
  std::vector<Point> corners;
  const auto choose = [&](size_t first, const auto& again) -> void {
    for (size_t i = first; i <= steps.size() && corners.size() < axes.size(); ++i) {
      corners.push_back(i < steps.size() ? steps[i] : Point{});
      again(i + 1, again);
      corners.pop_back();
    }
    const Point normal = corners.size() == axes.size() ? normal_through(corners, axes) : Point{};
    if (normal.axes() == 0) return;
    for (const Point& side : {normal, -normal}) {
      const Int128 level = dot(side, corners[0]);
      if (std::ranges::all_of(steps, [&](const Point& step) { return dot(side, step) <= level; }))
        normals.push_back(side);
    }
  };
  choose(0, choose);
  return true;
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
  const bool has_all = axes.size() <= 2 || add_sides(steps, axes, normals);
  for (unsigned signs = 0; !has_all && signs < 1U << axes.size(); ++signs) {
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
