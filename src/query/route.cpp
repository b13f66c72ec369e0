#include "gridpaths/route.hpp"

#include "engine/flow/central.hpp"
#include "engine/flow/flow.hpp"
#include "engine/shortest/weights.hpp"
#include "plan/planner.hpp"
#include "query/route_builder.hpp"

namespace gridpaths {
namespace {

/// For an engine that gives a route without listing the best paths.
std::optional<Table> share_by_itself(const Grid& grid, const Problem& problem, const Runtime& runtime) {
  try {
    return table(grid, problem, TableOf::share, {}, runtime);
  } catch (const Error& error) {
    // Loops that cost nothing make the best paths infinitely many. They then have no shares, but still a route.
    if (error.kind() != Error::Kind::input) throw;
    return std::nullopt;
  }
}

RouteAndShare follow_best_paths(Task& task, const RouteBuilder& builder, bool smooth, Wanted wanted) {
  const Dag& paths = narrow(task);
  Central central(task.graph());
  RouteAndShare found;
  std::visit([&](const auto& dag) { builder.build(task.graph(), central.follow(dag, task.job), smooth, found.route); },
             paths);
  task.of = TableOf::share;
  if (wanted == Wanted::share && found.route.found) found.share = flow_table(paths, task);
  return found;
}

}  // namespace

RouteAndShare find_route(const Grid& grid, const Problem& problem, bool smooth, Wanted wanted, const Runtime& runtime) {
  Job job(runtime);
  const Problem posed = with_shortest(problem);
  return with_model(grid, posed, job, [&](const Model& model) -> RouteAndShare {
    const RouteBuilder builder(model);
    builder.check(smooth);
    if (std::optional<Route> nearby = wanted == Wanted::share ? std::nullopt : route_in_window(grid, model))
      return {std::move(*nearby)};
    Task task(model, Arithmetic::approximate());
    task.needs_cells = wanted != Wanted::value;
    task.needs_one_path = true;
    task.gives_counts = false;
    if (task.needs_cells) task.keep_moves();
    task.reads_last = wanted != Wanted::share;
    const bool lists_paths = smooth || (wanted == Wanted::share && !task.forced && task.features == kBest &&
                                        Weights::suit(model) && Weights::suit_cells(model, task.graph()));
    std::optional<Route> direct = lists_paths ? std::nullopt : try_solve(&EngineKind::route, task);
    if (!direct) return follow_best_paths(task, builder, smooth, wanted);
    if (direct->moves.empty()) MoveNames(model).name(direct->cells, direct->moves);
    const bool has_share = wanted == Wanted::share && !direct->cells.empty();
    return {std::move(*direct), has_share ? share_by_itself(grid, posed, runtime) : std::nullopt};
  });
}

Route route(const Grid& grid, const Problem& problem, bool smooth, const Runtime& runtime) {
  return find_route(grid, problem, smooth, Wanted::cells, runtime).route;
}

Route route_value(const Grid& grid, const Problem& problem, const Runtime& runtime) {
  return find_route(grid, problem, false, Wanted::value, runtime).route;
}

}  // namespace gridpaths
