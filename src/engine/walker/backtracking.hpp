// Self-avoiding walks on the lattice, one by one.
#pragma once

#include "engine/walker/visitor.hpp"
#include "plan/series_task.hpp"
#include "walks/stepper.hpp"

namespace gridpaths {

/// Each walk is a node of its own, whose slot is its length.
void search_backtracking(SeriesTask& task, Stepper& stepper, WalkVisitor& visitor);

/// The same for a plain count, on all threads. It stores the terms.
void count_backtracking(SeriesTask& task, Stepper& stepper, double seconds);

/// About how many walks the search meets, by Knuth's random probes. It ignores all but the region and the goal.
/// Refuses walks that nothing bounds.
double backtracking_size(const Walks& walks, const Stepper& stepper);

}  // namespace gridpaths
