#include "gridpaths/route.hpp"

#include "engine/flow/central.hpp"
#include "plan/stored.hpp"
#include "query/finisher.hpp"

namespace gridpaths {

Route route(const Grid& grid, const Problem& problem, bool smooth, const Runtime& runtime) {
  Job job(runtime);
  const Problem posed = with_shortest(problem);
  return with_model(grid, posed, job, [&](const Model& model) {
    Stored stored(model);
    const Finisher finisher(model);
    finisher.check(smooth);
    Route found;
    std::visit(
        [&](const auto& dag) { finisher.finish(stored.graph, Central(stored.graph).follow(dag, job), smooth, found); },
        dag_of(model, stored, &finisher.weights));
    return found;
  });
}

}  // namespace gridpaths
