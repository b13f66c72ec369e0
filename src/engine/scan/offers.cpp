// The offers that go cell by cell, and store no links.
#include "engine/flow/flow.hpp"
#include "engine/scan/scan.hpp"
#include "engine/sweep/factors.hpp"
#include "plan/planner.hpp"
#include "plan/tables.hpp"

namespace gridpaths {
namespace {

bool applies(Task& task) {
  if (task.narrowed) return std::holds_alternative<CellOrder>(*task.narrowed);
  return !task.lengths && !task.has(kStateSpace) && Exits::applies(task.automaton(), task.model.layout);
}

/// Of a typical value. Paths of long jumps have few moves.
double words_of(Task& task) {
  constexpr int64_t kSamples = 256;
  if (!task.is_exact() || !task.model.rule->scaled) return task.words();
  const Graph& graph = task.graph();
  double moves_per_cell = 0;
  for (int64_t i = 0; i < kSamples; ++i)
    moves_per_cell += 1.0 / kSamples / std::max(1, graph.reach[(2 * i + 1) * graph.cells() / (2 * kSamples)]);
  return words_per_value(task.arithmetic, task.bits() * moves_per_cell);
}

/// Puts the cells in order for `use`, or declines on meeting a loop.
template <class Answer, class Use>
Bid<Answer> over_cells(Task& task, double passes, Use use) {
  if (!applies(task)) return std::nullopt;
  const double cells = task.model.shape().cells();
  Cost cost = cost_of_flows(task, cells, 2 * cells, passes, words_of(task));
  cost.bytes += task.model.longest_path && task.model.rule->descent == 0 ? 0 : 4 * cells;
  const auto run = [&task, use]() -> std::optional<Answer> {
    if (task.narrowed) return use(std::move(*task.narrowed));
    std::optional<CellOrder> order = CellOrder::of(task.graph(), task.job);
    return order ? std::optional<Answer>(use(Dag(std::move(*order)))) : std::nullopt;
  };
  return {{"the moves need no state, so a value for each cell is enough", cost, run}};
}

/// With several states, the cells may form a loop that no path can take. Then a scan would give up.
bool applies_with_states(Task& task) {
  constexpr size_t kMostStates = 1000;
  // Where no path returns, the vias share one bit, so few bits decide the links within a cell.
  return !task.lengths && task.model.longest_path && task.model.layout.steps <= 8 &&
         task.automaton().states.size() <= kMostStates &&
         std::ranges::none_of(task.model.steps, [](const Step& step) { return step.offset == Move{}; });
}

/// Whole weights and totals that read only the moves are so many copies of a link.
std::optional<Automaton> with_labels_as_links(const Task& task) {
  std::optional<WeightedAutomaton> found = WeightedAutomaton::of(task.model, Arithmetic::exact());
  return found ? std::optional(std::move(found->automaton)) : std::nullopt;
}

Bid<Fraction> total(Task& task) {
  if (task.narrowed || task.model.rule->scaled)
    return over_cells<Fraction>(task, 1, [&task](const Dag& dag) { return Fraction{flow_total(dag, task)}; });
  const bool has_states = !applies(task);
  if (has_states && !applies_with_states(task)) return std::nullopt;
  std::optional<Automaton> automaton = task.has(kStateSpace) ? with_labels_as_links(task) : task.automaton();
  if (!automaton) return std::nullopt;
  const Shape& shape = task.model.shape();
  const double words = task.words();
  const auto sums = static_cast<double>(has_states ? automaton->links.size() : 1);
  const double per_sum = 0.5e-9 * (words - 1) + (task.is_exact() ? 5e-9 : 0) + (has_states ? 1e-9 : 0);
  const double row_bytes = 64 * words * static_cast<double>(shape.cols) * static_cast<double>(automaton->states.size());
  const auto run = [&task, own = std::move(*automaton)]() -> std::optional<Fraction> {
    Automaton before = std::exchange(task.graph().automaton, own);
    std::optional<Number> count = scan_total(task.graph(), task.arithmetic, task.job);
    task.graph().automaton = std::move(before);
    return count ? std::optional(Fraction{std::move(*count)}) : std::nullopt;
  };
  return {{"no path returns to a cell, so cells can be settled nearly in reading order",
           {shape.cells() * (kSecondsPerScannedCell + sums * per_sum), 2 * shape.cells() + row_bytes},
           run}};
}

Bid<Table> table(Task& task) {
  if (!holds_counts(task.of) && task.of != TableOf::flow) return std::nullopt;
  return over_cells<Table>(task, sums_both_ways(task.of) ? 2 : 1,
                           [&task](const Dag& dag) { return flow_table(dag, task); });
}

Bid<std::unique_ptr<Sampler>> sampler(Task& task) {
  return over_cells<std::unique_ptr<Sampler>>(task, 1, [&task](Dag dag) { return flow_sampler(std::move(dag), task); });
}

Bid<std::unique_ptr<Lister>> lister(Task& task) {
  return over_cells<std::unique_ptr<Lister>>(task, 0,
                                             [&task](const Dag& /*dag*/) { return flow_lister(task.graph(), task); });
}

}  // namespace

extern const EngineKind scan_engine{.name = Engine::scan,
                                    .handles = kNarrowed | kStateSpace,
                                    .total = total,
                                    .table = table,
                                    .sampler = sampler,
                                    .lister = lister};

}  // namespace gridpaths
