#include "gridpaths/route.hpp"

#include "engine/flow/central.hpp"
#include "plan/planner.hpp"
#include "query/finisher.hpp"

namespace gridpaths {

Route route(const Grid& grid, const Problem& problem, bool smooth, const Runtime& runtime) {
  Job job(runtime);
  const Problem posed = with_shortest(problem);
  return with_model(grid, posed, job, [&](const Model& model) {
    Task task(model, Arithmetic::approximate());
    const Finisher finisher(model);
    finisher.check(smooth);
    Route found;
    std::visit(
        [&](const auto& dag) { finisher.finish(task.graph(), Central(task.graph()).follow(dag, job), smooth, found); },
        narrow(task));
    return found;
  });
}

}  // namespace gridpaths
