// The sweep's offers.
#include <numeric>

#include "engine/sweep/sweep.hpp"
#include "engine/sweep/sweep_tables.hpp"
#include "engine/sweep/swept_paths.hpp"
#include "model/mask_reader.hpp"
#include "model/transpose.hpp"
#include "plan/planner.hpp"
#include "plan/tables.hpp"

namespace gridpaths {
namespace {

constexpr std::string_view kReason = "every move goes forward, so a few rows at a time are enough";

bool has_fixed_steps(const Task& task) { return !task.has(kStateSpace) && !task.lengths && !task.model.rule->scaled; }

std::optional<SweepPlan> plan_for(Task& task, Direction direction) {
  if (!has_fixed_steps(task) || !frame_of(task.automaton())) return std::nullopt;
  const Shape& shape = task.model.shape();
  return SweepPlan(task.automaton(), task.model.layout, shape.rows, shape.cols, direction, task.arithmetic);
}

Cost cost_of_streaming(const Model& model, const SweepPlan& plan, double words) {
  const Cost cost = plan.cost(words);
  return {cost.seconds + cost_of_graph(model).seconds,
          cost.bytes + (2 + 4 * plan.factors) * Feed{model, plan.lanes, plan.depth, 0}.bytes()};
}

Bid<Fraction> weighted_total(Task& task) {
  // Below this, specialising the expressions costs more than the general engine takes.
  constexpr double kLeastSeconds = 5e-5;
  const Model& model = task.model;
  std::optional<WeightedAutomaton> found =
      task.lengths || !model.longest_path ? std::nullopt : WeightedAutomaton::of(model, task.arithmetic);
  if (!found || frame_of(found->automaton).value_or(Frame{-1}).row_sign < 0) return std::nullopt;
  const auto plan = std::make_shared<SweepPlan>(found->automaton, model.layout, model.shape().rows, model.shape().cols,
                                                Direction::forward, task.arithmetic, found->link_factors);
  const Cost cost = cost_of_streaming(model, *plan, task.words() * (plan->packing.weighted ? 3 : 1));
  const auto run = [=, &task, factors = std::move(found->factors)]() -> std::optional<Fraction> {
    try {
      return Fraction{sweep_stream(task.model, *plan, task.arithmetic, cost.seconds, factors)};
    } catch (const UnfitFactor&) {
      return std::nullopt;
    }
  };
  return {{kReason, {kLeastSeconds + cost.seconds, cost.bytes}, run, Input::unread, true}};
}

Bid<Fraction> total(Task& task) {
  if (task.has(kStateSpace)) return weighted_total(task);
  const Model& model = task.model;
  std::optional<SweepPlan> plan = plan_for(task, Direction::forward);
  const bool turned = !plan;
  if (turned) {
    if (!has_fixed_steps(task)) return std::nullopt;
    const Automaton other = transposed(task.automaton());
    if (!frame_of(other)) return std::nullopt;
    plan.emplace(other, model.layout, model.shape().cols, model.shape().rows, Direction::forward, task.arithmetic);
  }
  plan->skip_copies();
  const bool streams = !turned && plan->frame.row_sign > 0 && !task.has_graph();
  const Cost cost = streams ? cost_of_streaming(model, *plan, task.words()) : plan->cost(task.words());
  const auto run = [=, &task, sweep = std::make_shared<SweepPlan>(std::move(*plan))] {
    if (streams && task.reads_last && !task.model.rule->sampled && !task.model.rules.has_masks())
      task.model.source->stream();
    if (streams) return Fraction{sweep_stream(task.model, *sweep, task.arithmetic, cost.seconds)};
    if (turned) transpose(task.graph());
    return Fraction{sweep_graph(task.graph(), *sweep, task.arithmetic, cost.seconds, task.job)};
  };
  return {{kReason, cost, run, streams ? Input::streamed : Input::stored}};
}

Bid<Table> table(Task& task) {
  const std::optional<SweepPlan> plan = holds_counts(task.of) ? plan_for(task, Direction::forward) : std::nullopt;
  if (!plan) return std::nullopt;
  const Cost pass = plan->cost(task.words());
  const bool both = sums_both_ways(task.of);
  const Cost values =
      cost_of_values(task, both ? task.nodes() * (task.is_exact() ? 2 : 1) : task.model.shape().cells());
  const Cost cost{(both ? 2 : 1) * pass.seconds + values.seconds, pass.bytes + values.bytes};
  return {{kReason, cost, [=, &task] { return sweep_table(task, cost.seconds); }}};
}

Bid<std::unique_ptr<Sampler>> sampler(Task& task) {
  // A value is slower to unpack than to look up. That tells on small grids, and on thin ones, where every tile is used.
  constexpr double kLeastSeconds = 5e-4;
  constexpr double kSecondsPerThinCell = 1e-7;
  const std::optional<SweepPlan> plan = plan_for(task, Direction::backward);
  if (!plan) return std::nullopt;
  const Cost pass = plan->cost(task.words());
  const double tiles = 16.0 * static_cast<double>(plan->lanes * Wavefront::kSteps * std::ssize(plan->pulls));
  const double edges = static_cast<double>(plan->strips() * plan->depth) * static_cast<double>(plan->cols) *
                       static_cast<double>(plan->handed_down.size());
  const double thin = task.model.is_thin() && plan->pulls.size() == 1 ? task.model.shape().cells() : 0;
  return {{kReason,
           {kLeastSeconds + 3 * pass.seconds + kSecondsPerThinCell * thin * task.words(),
            pass.bytes + 8 * task.words() * (edges + tiles)},
           [=, &task] { return swept_paths(task.graph(), *plan, pass.seconds, task.job); }}};
}

}  // namespace

extern const EngineKind sweep_engine{
    .name = Engine::sweep, .handles = kStateSpace, .total = total, .table = table, .sampler = sampler};

}  // namespace gridpaths
