// A tally without weights, as a polynomial for each node, with vector lanes along its coefficients.
#pragma once

#include "plan/series_task.hpp"

namespace gridpaths {

/// Stores the terms. Every step must raise the level. Returns false, having stored nothing, if the sums lie far apart.
bool tally_densely(SeriesTask& task);

}  // namespace gridpaths
