// The general search for a series. It hashes nodes as it meets them, and keeps only the levels that are under way.
#pragma once

#include "engine/walker/visitor.hpp"
#include "plan/series_task.hpp"
#include "walks/stepper.hpp"

namespace gridpaths {

/// A node's level is the number of steps where the lengths are known. Otherwise it is a linear function that no step
/// lowers and that the goal or the region bounds, or else 0.
struct Potential {
  explicit Potential(const Walks& walks);

  Point direction{};
  bool is_strict = true;  ///< whether every step raises the level
  double highest = 0;     ///< if that is known
};

/// Refuses walks that are infinitely many.
void search_levels(SeriesTask& task, Stepper& stepper, WalkVisitor& visitor);

}  // namespace gridpaths
