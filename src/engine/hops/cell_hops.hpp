#pragma once

#include "plan/task.hpp"

namespace gridpaths {

/// The paths of a few moves on a graph with Exits, without first looking for the nodes that matter.
Offer<Fraction> hop_over_all_cells(Task& task, Lengths lengths);

}  // namespace gridpaths
