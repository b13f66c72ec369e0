#include "model/objective.hpp"

#include "base/message.hpp"

namespace gridpaths {

void check_objective(const Problem& problem) {
  if (problem.shortest && problem.longest) refuse_usage("--shortest contradicts --longest; keep one");
  if (problem.cost && problem.metric)
    refuse_usage("--cost is a metric of its own, so it contradicts --metric; keep one");
  if (!seeks_best(problem) && (problem.overall || problem.metric || problem.cost)) {
    refuse_usage(problem.overall  ? "--overall"
                 : problem.metric ? "--metric"
                                  : "--cost",
                 " needs --shortest or --longest");
  }
}

}  // namespace gridpaths
