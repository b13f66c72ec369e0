// The offers of the (max, +) pass.
#include <algorithm>
#include <cmath>

#include "base/sorted.hpp"
#include "engine/best/max_plus.hpp"
#include "engine/best/outcome.hpp"
#include "engine/best/prices.hpp"
#include "expr/analysis.hpp"
#include "model/band_expression.hpp"
#include "model/moves.hpp"
#include "model/objective.hpp"
#include "plan/planner.hpp"
#include "plan/tables.hpp"

namespace gridpaths {
namespace {

/// Nothing if some cost is not a rational function of cells and places.
std::optional<StepCosts> step_costs(const Model& model) {
  const Problem& problem = model.problem;
  const Metric metric = problem.metric.value_or(Metric::length);
  const expr::Expr cell = expr::variable(kCellSlot, expr::Type::fraction);
  if (problem.bottleneck && metric != Metric::cost) return std::nullopt;
  StepCosts costs{.start = metric == Metric::cost ? cell : expr::constant(0), .bottleneck = problem.bottleneck};
  for (const Step& step : model.steps) {
    if (const std::optional<Clause>& cost = model.rules.rest.cost) {
      costs.steps.push_back(
          expr::substitute(cost->tree, {{kSymbolSlot, expr::constant(static_cast<int64_t>(step.move))}}));
      continue;
    }
    const int64_t square = model.fits(step.offset) ? dot(step.way, step.way) : 0;
    const int64_t length = std::llround(std::sqrt(square));
    if (metric == Metric::friction || (metric == Metric::length && length * length != square)) return std::nullopt;
    costs.steps.push_back(metric == Metric::cost ? cell : expr::constant(metric == Metric::moves ? 1 : length));
  }
  if (!problem.longest) return costs;
  costs.start = expr::make(expr::Op::negate, {costs.start});
  for (expr::Expr& cost : costs.steps) cost = expr::make(expr::Op::negate, {cost});
  return costs;
}

/// Whether a StateSpace is needed for nothing but --cost.
bool only_cost_needs_states(const Model& model) {
  const PathRules& rules = model.rules.rest;
  std::vector<Move> moves = model.rule->moves;
  sort_distinct(moves);
  return rules.cost && rules.clauses().size() == 1 && model.vias.empty() && model.problem.wrap == Wrap::none &&
         moves.size() == model.rule->moves.size() && model.problem.rule != Rule::jump && !rules.calls();
}

struct Attempt {
  bool failed = false;
};

template <class Answer, class Finish>
Bid<Answer> offer(Bid<Answer> (*EngineKind::*need)(Task&), Task& task, MaxPlusWant want, Finish finish) {
  const Model& model = task.model;
  if (!model.longest_path || model.shape().cells() > kMostStoredCells || task.kept<Attempt>().failed)
    return std::nullopt;
  if (task.has(kStateSpace) && !only_cost_needs_states(model)) return std::nullopt;
  const size_t starts = model.starts.only_cells() ? model.starts.cells.size() : SIZE_MAX;
  const std::optional<Direction> direction = max_plus_direction(model, task.automaton());
  if (!direction || (want == MaxPlusWant::distances && direction != Direction::forward)) return std::nullopt;
  if (want == MaxPlusWant::paths && (model.problem.bottleneck || !has_one_best(task, starts))) return std::nullopt;
  // Equal weights leave many ties, which a breadth-first search handles better.
  if (!task.has(kCosted) && !has_costs(model.problem) && !task.forced) return std::nullopt;
  std::optional<StepCosts> costs = step_costs(model);
  if (!costs) return std::nullopt;

  const auto steps = static_cast<double>(model.steps.size());
  const double band =
      static_cast<double>(model.shape().cols) * static_cast<double>(6 * model.depth() + 1) * 16 * (steps + 3);
  const double kept = want == MaxPlusWant::least ? 0 : 8 * model.shape().cells();
  const auto run = [&task, need, want, finish, costs = std::move(*costs)]() -> std::optional<Answer> {
    std::optional<MaxPlusResult> result = max_plus(task.model, task.automaton(), costs, want);
    if (!result) {
      // This offer ended the asking, so the other engines are asked only now.
      task.kept<Attempt>().failed = true;
      return try_solve(need, task);
    }
    if (result->least && task.model.problem.longest) result->least = -*result->least;
    return finish(*result);
  };
  return {{"all moves go one way, so a pass along the rows finds the best paths",
           {(1e-9 + 3e-10 * steps) * model.shape().cells(),
            std::min(band, 16 * (steps + 3) * model.shape().cells()) + kept},
           run,
           Input::streamed}};
}

Bid<Route> route(Task& task) {
  return offer(&EngineKind::route, task, task.needs_cells ? MaxPlusWant::paths : MaxPlusWant::least,
               [&task](const MaxPlusResult& result) {
                 Route found = result.least ? route_of_metric(*result.least) : Route{};
                 if (result.least && task.needs_cells) follow_best(result.paths, task, found);
                 return found;
               });
}

Bid<Dag> best_paths(Task& task) {
  return offer(&EngineKind::best_paths, task, MaxPlusWant::paths, [&task](MaxPlusResult& result) {
    // With the cost dealt with, the paths need no labels.
    task.features &= ~kStateSpace;
    return Dag(std::move(result.paths));
  });
}

Bid<Table> table(Task& task) {
  if (task.of != TableOf::distance) return std::nullopt;
  return offer(&EngineKind::table, task, MaxPlusWant::distances, [&task](MaxPlusResult& result) {
    const double sign = task.model.problem.longest ? -1 : 1;
    // Adding 0 turns a negative zero into the usual one.
    for (double& distance : result.distances) distance = std::isnan(distance) ? -1 : sign * distance + 0.0;
    return table_of(task, std::move(result.distances));
  });
}

}  // namespace

extern const EngineKind maxplus_engine{.name = Engine::maxplus,
                                       .needs = kBest,
                                       .handles = kCosted | kStateSpace,
                                       .table = table,
                                       .best_paths = best_paths,
                                       .route = route};

}  // namespace gridpaths
