// The answers that depend on the labels of a node list, which are those of Task::state_space().
#pragma once

#include "graph/sampler.hpp"
#include "gridpaths/count.hpp"
#include "plan/tables.hpp"

namespace gridpaths {

Fraction weighted_total(const NodeList& list, Task& task);
Tally weighted_tally(const NodeList& list, Task& task);
Table weighted_table(const NodeList& list, Task& task);

/// Adds the list's `from_start` or `to_goal` table.
void add_weighted_ends(const NodeList& list, Task& task, CellSums& sums);

/// It draws in proportion to the weights, and has no ranks.
std::unique_ptr<Sampler> weighted_sampler(NodeList list, Task& task);

}  // namespace gridpaths
