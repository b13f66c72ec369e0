// What the searches for best paths have in common: how their findings become answers.
#pragma once

#include <gmpxx.h>

#include "graph/node_list.hpp"
#include "gridpaths/route.hpp"
#include "plan/task.hpp"

namespace gridpaths {

/// A route that has this exact metric, and no cells yet.
Route route_of_metric(const mpq_class& metric);

/// Gives `route` the most travelled of `paths`.
void follow_best(const NodeList& paths, Task& task, Route& route);

}  // namespace gridpaths
