// Tables of flows between given pairs of cells.
#include <map>

#include "base/message.hpp"
#include "base/sorted.hpp"
#include "model/objective.hpp"
#include "plan/planner.hpp"
#include "plan/tables.hpp"
#include "read/bytes.hpp"
#include "read/scenarios.hpp"

namespace gridpaths {
namespace {

/// For the best paths of any engine: a table for each goal, with a walker from each of its starts.
Table goal_by_goal(const Grid& grid, Task& whole) {
  const Graph& graph = whole.graph();
  const Fans fans(*whole.trips, graph);
  // A start that sends several walkers to one goal is in that many rounds.
  std::map<std::pair<Cell, int64_t>, std::vector<Cell>> rounds;
  Buffer<double> cells(graph.cells());
  const auto add_flows = [&](Cell goal, std::span<const Cell> starts) {
    Model model(grid, whole.model.problem, true, whole.job);
    model.starts = Selection();
    model.goals = Selection();
    model.starts.cells.assign(starts.begin(), starts.end());
    model.goals.cells = {goal};
    Task task(model, Arithmetic::approximate());
    task.of = TableOf::flow;
    task.explains = std::exchange(whole.explains, false);
    task.reads_last = false;
    const Table part = answer(&EngineKind::table, task);
    std::ranges::transform(std::get<std::span<const double>>(part.values), cells, cells.begin(), std::plus());
  };
  for (size_t fan = 0; fan < fans.size(); ++fan) {
    for (const uint32_t other : fans.others(fan)) {
      const bool forward = fans.direction == Direction::forward;
      for (int64_t round = 0; round < static_cast<int64_t>(fans.walkers(fan, other)); ++round)
        rounds[{graph.cell_at(forward ? other : fans.hub(fan)), round}].push_back(
            graph.cell_at(forward ? fans.hub(fan) : other));
    }
    if (fans.direction == Direction::forward && fan + 1 < fans.size()) continue;
    for (const auto& [key, starts] : std::exchange(rounds, {})) {
      const size_t together = starts_compete(whole.model.problem) ? 1 : starts.size();
      for (size_t first = 0; first < starts.size(); first += together)
        add_flows(key.first, std::span(starts).subspan(first, together));
    }
  }
  return table_of(whole, std::move(cells));
}

/// list_trips(model) gives the trips, once the grid's size is known.
Table flows_of(const Grid& grid, const Problem& problem, std::string_view option, const Runtime& runtime,
               const std::function<Trips(const Model&)>& list_trips) {
  if (problem.overall || problem.stop_at_goal || problem.cycles) {
    refuse_usage(problem.overall  ? "--overall"
                 : problem.cycles ? "--cycles"
                                  : "--stop-at-goal",
                 " has no meaning with ", option, ", where each walker has one start and one goal");
  }
  if (problem.tally || problem.total)
    refuse_usage(problem.tally ? "--tally" : "--total", " has no meaning with --of flow");
  Job job(runtime);
  return with_model(grid, problem, job, [&](Model& model) {
    // Trips have ends of their own, which conditions in the masks would not bind.
    if (model.rules.has_masks()) throw Unforeseen();
    model.source->confirm();
    afford({0, 9 * model.shape().cells()}, runtime, "use a smaller grid");
    const Trips trips = list_trips(model);
    if (!trips.all_pairs) {
      model.starts = Selection();
      model.goals = Selection();
      for (const Query& query : trips.queries) {
        model.starts.cells.push_back(query.start);
        model.goals.cells.push_back(query.goal);
      }
      sort_distinct(model.starts.cells);
      sort_distinct(model.goals.cells);
    }
    Task task(model, Arithmetic::approximate());
    task.of = TableOf::flow;
    task.trips = &trips;
    task.reads_last = false;
    if (!task.has(kBest) && !task.has(kSelfAvoiding)) return solve(&EngineKind::table, task);
    const std::optional<Table> direct = task.features == kBest ? try_solve(&EngineKind::table, task) : std::nullopt;
    return direct ? *direct : goal_by_goal(grid, task);
  });
}

/// Any cell may be an end.
Problem without_ends(Problem problem) {
  if (!problem.starts.empty() || !problem.goals.empty())
    refuse_usage("--start and --goal have no meaning with --scenarios, whose queries give them");
  problem.starts = problem.goals = {Cells::all()};
  return problem;
}

}  // namespace

Table pair_flow(const Grid& grid, const Problem& problem, const Runtime& runtime) {
  return flows_of(grid, problem, "--pairs", runtime, [](const Model& /*model*/) { return Trips{true}; });
}

Table query_flow(const Grid& grid, const Problem& problem, std::span<const Query> queries, const Runtime& runtime) {
  return flows_of(grid, without_ends(problem), "--scenarios", runtime, [&](const Model& model) {
    Trips trips;
    for (const Query& query : queries)
      trips.queries.push_back(
          {model.numbering.resolve(query.start, true, "--start"), model.numbering.resolve(query.goal, true, "--goal")});
    return trips;
  });
}

Table scenario_flow(const Grid& grid, const Problem& problem, const std::string& path, const Runtime& runtime) {
  std::optional<Buffer<char>> text;
  return flows_of(grid, without_ends(problem), "--scenarios", runtime, [&](const Model& model) {
    if (!text) text = Bytes(Bytes::Path{path}).all(model.job);
    return Trips{false, parse_scenarios({text->data(), text->size()}, model.shape().rows, model.shape().cols)};
  });
}

}  // namespace gridpaths
