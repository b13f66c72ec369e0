#include "gridpaths/table.hpp"

#include "base/message.hpp"
#include "model/avoidance.hpp"
#include "model/objective.hpp"
#include "number/rings.hpp"
#include "plan/planner.hpp"
#include "plan/tables.hpp"

namespace gridpaths {

Number Table::at(int64_t row, int64_t col) const {
  if (row < 0 || row >= rows || col < 0 || col >= cols)
    refuse_usage("the cell ", row, ',', col, " is outside the table of ", rows, 'x', cols);
  const auto read = [&]<class Value>(std::span<const Value> cells) -> Number {
    const Value& value = cells[row * cols + col];
    if constexpr (std::is_same_v<Value, double>) {
      return Approx{value, 0};
    } else if constexpr (std::is_same_v<Value, uint64_t>) {
      return Modular::number(value);
    } else {
      return value;
    }
  };
  return std::visit(read, values);
}

Fraction Table::fraction_at(int64_t row, int64_t col) const {
  return {at(row, col), denominators.empty() ? mpz_class(1) : denominators[row * cols + col]};
}

Table table(const Grid& grid, const Problem& problem, TableOf of, const Arithmetic& arithmetic,
            const Runtime& runtime) {
  const bool from_starts = of == TableOf::from_start || of == TableOf::distance,
             whole = holds_counts(of) && of != TableOf::share;
  if (problem.tally || (problem.total && !whole))
    refuse_usage("a table takes no --tally, and --total only with --of from-start, to-goal or through");
  if (from_starts && problem.stop_at_goal)
    refuse_usage("--stop-at-goal has no meaning with --of from-start or distance, where each cell is the goal in turn");
  if (!whole && arithmetic.kind == Arithmetic::Kind::modular)
    refuse_usage("--mod has no meaning with --of share, distance, flow or detour");
  if (problem.cycles && of != TableOf::through && of != TableOf::share && of != TableOf::detour)
    refuse_usage("a ring has no ends, so --cycles needs --of through, share or detour");
  // Named starts and goals stay, since they free their characters.
  Problem posed = problem;
  if (from_starts) posed.goals.push_back(Cells::all());
  if (of == TableOf::to_goal) {
    posed.starts.push_back(Cells::all());
    posed.overall = problem.overall && !seeks_best(problem);
  }
  if ((of == TableOf::distance || of == TableOf::detour) && !problem.longest) posed.shortest = true;
  if (of == TableOf::detour) posed.overall = true;
  const Arithmetic used = whole ? arithmetic : Arithmetic::approximate();

  Job job(runtime);
  return with_model(grid, posed, job, [&](const Model& model) {
    // The engines on masks give a value for every free cell, so the conditions on a path's ends must not be in those.
    const PathRules& masked = model.rules.masked;
    if ((from_starts && !masked.accept.empty()) ||
        (of == TableOf::to_goal && !masked.within.empty() && masked.reads(kSymbolSlot)))
      throw Unforeseen();
    model.source->confirm();
    afford({0, 9 * model.shape().cells()}, runtime, "use a smaller grid");
    Task task(model, used);
    task.of = of;
    // The best path through a cell may go there and back, even where the best of all never does.
    if (of == TableOf::detour && must_avoid(model)) task.features |= kSelfAvoiding;
    if ((!from_starts && of != TableOf::detour) || !task.has(kBest)) return answer(&EngineKind::table, task);
    // Each cell has best paths of its own, so no one set of best paths holds the answer.
    free_the_search(task);
    return solve(&EngineKind::table, task);
  });
}

}  // namespace gridpaths
