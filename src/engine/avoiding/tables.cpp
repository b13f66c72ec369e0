#include "engine/avoiding/tables.hpp"

#include <algorithm>

#include "plan/tables.hpp"
#include "plan/trips.hpp"

namespace gridpaths::avoiding {
namespace {

size_t cell_of(const Task& task, const MoveGraph& graph, size_t place) {
  const Cell cell = graph.places[place].cell;
  return cell.row * task.model.shape().cols + cell.col;
}

/// Only the paths that end on the place, or start on it, or stand on it.
MoveGraph narrowed_to(MoveGraph graph, Want want, uint32_t place) {
  if (want == Want::stands) graph.places[place].required = true;
  if (want == Want::starts)
    std::erase_if(graph.starts, [&](const MoveGraph::Start& start) { return start.place != place; });
  for (uint32_t other = 0; want == Want::ends && other < graph.places.size(); ++other)
    graph.places[other].goal = graph.places[other].goal && other == place;
  return graph;
}

Want want_of(TableOf of) {
  if (of == TableOf::from_start || of == TableOf::distance) return Want::ends;
  return of == TableOf::to_goal ? Want::starts : Want::stands;
}

/// Each goal has best paths of its own, and no engine sums tallies place by place.
bool goes_place_by_place(const Task& task) {
  return task.model.problem.total || (task.has(kBest) && task.of != TableOf::through && task.of != TableOf::share);
}

Table count_table(Task& task, const Solver& solver) {
  const Want want = want_of(task.of);
  const Want each = task.model.problem.total ? Want::sum : Want::total;
  CellSums cells(task);
  Fraction total = in_arithmetic(0, task.arithmetic);
  for (size_t index = 0; index < solver.parts(); ++index) {
    const bool by_place = goes_place_by_place(task);
    // The paths through a cell are some of the best of all.
    const MoveGraph part = by_place && want == Want::stands ? solver.scored_part(index) : solver.part(index);
    const Sums sums = by_place ? Sums{} : solver.sums(part, want, task.arithmetic);
    if (task.of == TableOf::share) add_to(total, sums.total, task.arithmetic);
    for (uint32_t place = 0; place < part.places.size(); ++place) {
      if (by_place && want == Want::starts &&
          !std::ranges::binary_search(part.starts, place, {}, &MoveGraph::Start::place))
        continue;
      cells.add(
          cell_of(task, part, place),
          by_place ? solver.sums(narrowed_to(part, want, place), each, task.arithmetic).total : sums.places[place]);
    }
  }
  return cells.finish(total.numerator);
}

Table metric_table(Task& task, const Solver& solver, const Scoring& scoring) {
  const MoveGraph& whole = solver.whole();
  Buffer<double> metrics(static_cast<size_t>(task.model.shape().cells()));
  std::ranges::fill(metrics, -1);
  const std::optional<Score> overall = task.of == TableOf::detour ? solver.best(whole) : 0;
  for (uint32_t place = 0; overall && place < whole.places.size(); ++place) {
    const std::optional<Score> best = solver.best(narrowed_to(whole, want_of(task.of), place));
    if (!best) continue;
    metrics[cell_of(task, whole, place)] =
        task.of == TableOf::detour ? scoring.excess(*best, *overall) : scoring.route_of(*best).length;
  }
  return table_of(task, std::move(metrics));
}

/// Calls send(graph) with the paths of each walker.
template <class Send>
void each_walker(const Task& task, const Solver& solver, Send send) {
  const MoveGraph& whole = solver.whole();
  if (task.trips == nullptr) {
    const MoveGraph graph = solver.parts() == 1 ? solver.scored_part(0) : whole;
    for (const MoveGraph::Start& start : graph.starts) send(narrowed_to(graph, Want::starts, start.place));
    return;
  }
  const auto send_between = [&](uint32_t start, uint32_t goal) {
    send(narrowed_to(narrowed_to(whole, Want::starts, start), Want::ends, goal));
  };
  const auto place_of = [&](Cell cell) {
    const auto found = std::ranges::lower_bound(whole.places, cell, {}, &MoveGraph::Place::cell);
    return found != whole.places.end() && found->cell == cell ? static_cast<uint32_t>(found - whole.places.begin())
                                                              : kNone;
  };
  for (const Query& query : task.trips->queries) send_between(place_of(query.start), place_of(query.goal));
  for (const uint32_t goal : task.trips->all_pairs ? goals_of(whole) : std::vector<uint32_t>()) {
    for (const MoveGraph::Start& start : whole.starts) {
      if (start.place != goal) send_between(start.place, goal);
    }
  }
}

Table flow_table(Task& task, const Solver& solver) {
  Buffer<double> flows(static_cast<size_t>(task.model.shape().cells()));
  each_walker(task, solver, [&](const MoveGraph& graph) {
    const Sums sums = solver.sums(graph, Want::stands, task.arithmetic);
    if (is_zero(sums.total.numerator)) return;
    for (size_t place = 0; place < sums.places.size(); ++place) {
      flows[cell_of(task, graph, place)] +=
          Approximate::ratio(std::get<Approx>(sums.places[place].numerator), std::get<Approx>(sums.total.numerator));
    }
  });
  return table_of(task, std::move(flows));
}

}  // namespace

Demand table_demand(const Task& task, const Solver& solver) {
  const MoveGraph& whole = solver.whole();
  const auto places = static_cast<double>(whole.places.size());
  const auto starts = static_cast<double>(whole.starts.size());
  const auto parts = static_cast<double>(solver.parts());
  if (task.of == TableOf::flow) {
    if (task.trips == nullptr) return {Want::stands, starts};
    const size_t goals = task.trips->all_pairs ? goals_of(whole).size() : 0;
    return {Want::stands, static_cast<double>(task.trips->queries.size()) + starts * static_cast<double>(goals)};
  }
  if (!holds_counts(task.of)) return {Want::best, places};
  if (!goes_place_by_place(task)) return {want_of(task.of), parts};
  return {task.model.problem.total ? Want::sum : Want::total, task.of == TableOf::to_goal ? starts : parts * places};
}

Table tabulate(Task& task, const Solver& solver, const Scoring& scoring) {
  if (task.of == TableOf::flow) return flow_table(task, solver);
  return holds_counts(task.of) ? count_table(task, solver) : metric_table(task, solver, scoring);
}

}  // namespace gridpaths::avoiding
