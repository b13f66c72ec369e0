// Which paths a problem counts as the best.
#pragma once

#include "gridpaths/problem.hpp"

namespace gridpaths {

/// Whether only the best paths are kept.
inline bool seeks_best(const Problem& problem) { return problem.shortest || problem.longest || problem.bottleneck; }

/// Whether those are the ones of least metric.
inline bool seeks_least(const Problem& problem) { return seeks_best(problem) && !problem.longest; }

/// Whether only the best of all the starts' paths are kept, rather than each start's own.
inline bool starts_compete(const Problem& problem) { return problem.overall || problem.bottleneck; }

/// Refuses options about the best paths that contradict each other.
void check_objective(const Problem& problem);

}  // namespace gridpaths
