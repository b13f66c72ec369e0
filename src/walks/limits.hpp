// How far walks can get, and from how far they can still arrive.
#pragma once

#include <functional>
#include <span>

#include "walks/walks.hpp"

namespace gridpaths {

/// Directions in which the convex hull of the steps has a side, with the origin or without. For many steps in more
/// than two dimensions they are only some.
std::vector<Point> hull_normals(std::vector<Point> steps, size_t dimensions);

/// The furthest that one step goes in a direction.
Int128 furthest(std::span<const Point> steps, const Point& direction);

/// Holds every point that so many steps lead to.
Polyhedron reach_limits(const Walks& walks);

/// Holds every point from which a target can be reached, once so many steps are made. A point may also stand for its
/// `image` in a mirror.
Polyhedron goal_limits(const Walks& walks, const std::function<Point(const Point&)>& image = nullptr);

/// Round all the points of all the walks that count, whatever their lengths.
Box box_of_walks(const Walks& walks);

}  // namespace gridpaths
