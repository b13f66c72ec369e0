#include "gridpaths/count.hpp"

#include "base/message.hpp"
#include "model/objective.hpp"
#include "plan/crop.hpp"
#include "plan/planner.hpp"

namespace gridpaths {

Number count(const Grid& grid, const Problem& problem, const Arithmetic& arithmetic, const Runtime& runtime) {
  Fraction found = weighted_count(grid, problem, arithmetic, runtime);
  if (found.denominator != 1) refuse_usage("with this --weight the count is a fraction; call weighted_count()");
  return std::move(found.numerator);
}

Fraction weighted_count(const Grid& grid, const Problem& problem, const Arithmetic& arithmetic,
                        const Runtime& runtime) {
  if (problem.tally) refuse_usage("--tally gives a count for each sum; call tally()");
  Job job(runtime);
  return with_cropped_model(grid, problem, job, [&](const Model& model) {
    Task task(model, arithmetic);
    return answer(&EngineKind::total, task);
  });
}

Tally tally(const Grid& grid, const Problem& problem, const Arithmetic& arithmetic, const Runtime& runtime) {
  if (!problem.tally) refuse_usage("tally() needs the expression of --tally");
  Job job(runtime);
  return with_model(grid, problem, job, [&](const Model& model) {
    Task task(model, arithmetic);
    return answer(&EngineKind::tally, task);
  });
}

uint64_t count_reachable(const Grid& grid, const Problem& problem, const Runtime& runtime) {
  if (problem.cycles) refuse_usage("--reachable has no meaning with --cycles, as a ring has no start; keep one");
  if (problem.tally || problem.total) refuse_usage("--reachable has no meaning with --tally or --total; keep one");
  Job job(runtime);
  return with_cropped_model(grid, problem, job, [&](const Model& model) {
    Task task(model, Arithmetic::modulo(2));
    // A start that has a path has a best one, unless starts compete.
    if (!starts_compete(problem)) task.features &= ~(kBest | kCosted);
    return answer(&EngineKind::starts, task);
  });
}

}  // namespace gridpaths
