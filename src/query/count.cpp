#include "gridpaths/count.hpp"

#include "model/objective.hpp"
#include "plan/crop.hpp"
#include "plan/planner.hpp"

namespace gridpaths {

Number count(const Grid& grid, const Problem& problem, const Arithmetic& arithmetic, const Runtime& runtime) {
  Job job(runtime);
  return with_cropped_model(grid, problem, job, [&](const Model& model) {
    Task task(model, arithmetic);
    return answer(&EngineKind::total, task).numerator;
  });
}

uint64_t count_reachable(const Grid& grid, const Problem& problem, const Runtime& runtime) {
  Job job(runtime);
  return with_cropped_model(grid, problem, job, [&](const Model& model) {
    Task task(model, Arithmetic::modulo(2));
    // A start that has a path has a best one, unless starts compete.
    if (!starts_compete(problem)) task.features &= ~(kBest | kCosted);
    return answer(&EngineKind::starts, task);
  });
}

}  // namespace gridpaths
