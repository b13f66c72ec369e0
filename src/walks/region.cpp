#include "walks/region.hpp"

#include <algorithm>
#include <numeric>

#include "base/sorted.hpp"

namespace gridpaths {
namespace {

Span clip_to(const Polyhedron& polyhedron, Span span, const Point& row, uint64_t steps, size_t dimensions) {
  for (const HalfSpace& half : polyhedron) span = span.where(half.normal[0], half.level(row, steps, dimensions));
  return span;
}

/// Fourier-Motzkin elimination: a polyhedron without that coordinate that holds the projection of this one.
Polyhedron eliminated(const Polyhedron& polyhedron, size_t axis) {
  // Leaving out an inequality only loosens the bound, and keeps the rest from overflowing or multiplying.
  constexpr size_t kMost = 200;
  constexpr int64_t kLargest = int64_t{1} << 24;
  const auto is_small = [](const HalfSpace& half) {
    return std::ranges::all_of(half.normal, [](int64_t factor) { return std::abs(factor) < kLargest; }) &&
           half.constant < Int128{1} << 100 && half.constant > -(Int128{1} << 100);
  };
  Polyhedron rest;
  std::ranges::copy_if(polyhedron, std::back_inserter(rest), [&](const auto& half) { return half.normal[axis] == 0; });
  for (const HalfSpace& lower : polyhedron) {
    for (const HalfSpace& upper : polyhedron) {
      if (lower.normal[axis] <= 0 || upper.normal[axis] >= 0 || rest.size() >= kMost) continue;
      if (!is_small(lower) || !is_small(upper)) continue;
      rest.push_back({Point{}.plus(lower.normal, -upper.normal[axis]).plus(upper.normal, lower.normal[axis]),
                      upper.constant * lower.normal[axis] - lower.constant * upper.normal[axis]});
    }
  }
  drop_redundant(rest, 0);
  return rest;
}

}  // namespace

bool Region::contains(const Point& point, uint64_t steps) const {
  const auto holds = [&](const Polyhedron& polyhedron) {
    return std::ranges::all_of(polyhedron, [&](const auto& half) { return half.level(point, steps, dimensions) >= 0; });
  };
  return holds(convex) &&
         std::ranges::all_of(unions, [&](const auto& parts) { return std::ranges::any_of(parts, holds); });
}

Span Region::clip(Span span, const Point& row, uint64_t steps) const {
  span = clip_to(convex, span, row, steps, dimensions);
  for (const std::vector<Polyhedron>& parts : unions) {
    Span any;
    for (const Polyhedron& part : parts) any = any.hull(clip_to(part, span, row, steps, dimensions));
    span = any;
  }
  return span;
}

void Region::find_holes(Span span, const Point& row, uint64_t steps, std::vector<Span>& holes) const {
  for (const std::vector<Polyhedron>& parts : unions) {
    for (int64_t covered = span.begin; covered < span.end;) {
      Span next{span.end, span.end};
      for (const Polyhedron& part : parts) {
        const Span run = clip_to(part, {covered, span.end}, row, steps, dimensions);
        if (!run.empty() && run.begin < next.begin) next = run;
      }
      if (next.begin > covered) holes.push_back({covered, next.begin});
      covered = next.end;
    }
  }
}

unsigned Region::axes() const {
  unsigned bits = 0;
  Region(*this).change_each([&](const HalfSpace& half) { bits |= half.normal.axes(); });
  return bits;
}

void Region::sort() {
  sort_distinct(convex);
  for (std::vector<Polyhedron>& parts : unions) {
    for (Polyhedron& part : parts) sort_distinct(part);
    sort_distinct(parts);
  }
  sort_distinct(unions);
}

void tighten(Box& box, const Polyhedron& polyhedron, size_t dimensions, Span steps) {
  for (size_t round = 0; round < std::min<size_t>(dimensions, 3); ++round) {
    for (const HalfSpace& half : polyhedron) {
      std::array<Int128, kMostDimensions> highest{};
      Int128 level = half.constant + half.per_step * (half.per_step > 0 ? steps.end - 1 : steps.begin);
      for (size_t axis = 0; axis < dimensions; ++axis) {
        highest[axis] = Int128{half.normal[axis]} * (half.normal[axis] > 0 ? box[axis].end - 1 : box[axis].begin);
        level += highest[axis];
      }
      for (size_t axis = 0; axis < dimensions; ++axis) {
        box[axis] = box[axis].where(half.normal[axis], level - highest[axis]);
        if (box[axis].empty()) return box.fill({});
      }
    }
  }
}

Box bounding_box(Polyhedron polyhedron, size_t dimensions) {
  drop_redundant(polyhedron, 0);
  Box box{};
  for (size_t axis = 0; axis < dimensions; ++axis) {
    Polyhedron shadow = polyhedron;
    for (size_t other = 0; other < dimensions; ++other) {
      if (other != axis) shadow = eliminated(shadow, other);
    }
    box[axis] = Span::all();
    for (const HalfSpace& half : shadow) box[axis] = box[axis].where(half.normal[axis], half.constant);
  }
  return box;
}

bool is_bounded(const Box& box, size_t dimensions) {
  const std::span sides(box.data(), dimensions);
  return std::ranges::any_of(sides, &Span::empty) ||
         std::ranges::all_of(sides, [](Span side) { return side.begin > -Span::kFar && side.end < Span::kFar; });
}

void drop_redundant(Polyhedron& polyhedron, uint64_t most_steps) {
  for (HalfSpace& half : polyhedron) {
    int64_t common = 0;
    for (const int64_t factor : half.normal) common = std::gcd(common, factor);
    if (common <= 1 || half.per_step % common != 0) continue;
    for (int64_t& factor : half.normal) factor /= common;
    half.per_step /= common;
    half.constant = half.constant / common - (half.constant % common < 0 ? 1 : 0);
  }
  sort_distinct(polyhedron);
  // Each comes after all that are parallel and start tighter. The first stands for "0 >= 0".
  Polyhedron kept(1);
  for (const HalfSpace& half : polyhedron) {
    const auto implies = [&](const HalfSpace& other) {
      return other.normal == half.normal && other.constant <= half.constant &&
             other.level({}, most_steps) <= half.level({}, most_steps);
    };
    if (!implies(kept.back()) && !implies(kept.front())) kept.push_back(half);
  }
  polyhedron.assign(kept.begin() + 1, kept.end());
}

}  // namespace gridpaths
