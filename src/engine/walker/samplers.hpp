// Draws the walks that a search finds, in proportion to their weights. The task has one target.
#pragma once

#include "plan/series_task.hpp"

namespace gridpaths {

/// Keeps every node, and goes back from an end.
WalkSampler level_sampler(SeriesTask& task);

/// Goes through all the self-avoiding walks once more for each batch.
WalkSampler backtracking_sampler(SeriesTask& task);

}  // namespace gridpaths
