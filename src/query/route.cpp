#include "gridpaths/route.hpp"

#include "engine/flow/central.hpp"
#include "plan/planner.hpp"
#include "query/finisher.hpp"
#include "query/move_names.hpp"

namespace gridpaths {
namespace {

Route find_route(const Grid& grid, const Problem& problem, bool smooth, bool needs_cells, const Runtime& runtime) {
  Job job(runtime);
  const Problem posed = with_shortest(problem);
  return with_model(grid, posed, job, [&](const Model& model) {
    Task task(model, Arithmetic::approximate());
    task.needs_cells = needs_cells;
    task.gives_counts = false;
    check_smooth(can_smooth(model), smooth);
    if (needs_cells) task.keep_moves();
    const auto with_moves = [&](Route found) {
      if (!smooth && found.moves.empty()) found.moves = MoveNames(model).of({found.cells});
      return found;
    };
    if (std::optional<Route> direct = smooth ? std::nullopt : try_solve(&EngineKind::route, task))
      return with_moves(*direct);
    const Dag& paths = narrow(task);
    const Finisher finisher(model);
    Route found;
    std::visit(
        [&](const auto& dag) { finisher.finish(task.graph(), Central(task.graph()).follow(dag, job), smooth, found); },
        paths);
    return with_moves(found);
  });
}

}  // namespace

Route route(const Grid& grid, const Problem& problem, bool smooth, const Runtime& runtime) {
  return find_route(grid, problem, smooth, true, runtime);
}

Route route_value(const Grid& grid, const Problem& problem, const Runtime& runtime) {
  return find_route(grid, problem, false, false, runtime);
}

}  // namespace gridpaths
