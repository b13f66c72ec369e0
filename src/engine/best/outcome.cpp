#include "engine/best/outcome.hpp"

#include <cmath>

#include "engine/flow/central.hpp"

namespace gridpaths {

Route route_of_metric(const mpq_class& metric) {
  // GMP truncates, so the part that it drops is added back.
  const double truncated = metric.get_d();
  const double nearest = std::isfinite(truncated) ? truncated + mpq_class(metric - truncated).get_d() : truncated;
  return {.length = nearest, .exact = metric, .found = true};
}

void follow_best(const NodeList& paths, Task& task, Route& route) {
  const bool has_states = task.has(kStateSpace) || task.lengths || task.automaton().states.size() > 1;
  Central central(has_states ? static_cast<size_t>(task.model.shape().cells()) : 0);
  for (const uint32_t cell : central.follow(paths, task.job)) route.cells.push_back(task.model.numbering.shown(cell));
}

}  // namespace gridpaths
