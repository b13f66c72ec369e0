// The offers of the three searches for shortest paths.
#include "engine/flow/flow.hpp"
#include "engine/shortest/corridor.hpp"
#include "engine/shortest/distances.hpp"
#include "engine/shortest/wave.hpp"
#include "graph/reach.hpp"
#include "plan/planner.hpp"
#include "plan/tables.hpp"

namespace gridpaths {
namespace {

Bid<Dag> between_corners(Task& task) {
  // A corner costs a first query as much as so many cells cost the general search.
  constexpr size_t kCellsPerCorner = 100;
  constexpr size_t kFewCorners = 2000;
  const Model& model = task.model;
  if (!CornerMap::applies(model) || model.starts.all || model.goals.all) return std::nullopt;
  const Graph& graph = task.graph();
  const std::vector<Node> starts = all_starts(graph);
  std::vector<Node> goals;
  graph.each_end([&](Node goal) { goals.push_back(goal); });
  if (starts.size() != 1 || goals.size() != 1) return std::nullopt;
  const auto run = [&task, &graph, start = starts[0].cell, goal = goals[0].cell]() -> std::optional<Dag> {
    const std::optional<CornerMap> map = CornerMap::of(graph, kFewCorners + graph.cells() / kCellsPerCorner, task.job);
    if (!map) return std::nullopt;
    NodeList list;
    Corridor(*map).find(graph.cell_at(start), graph.cell_at(goal), list, task.job);
    return list;
  };
  return {{"shortest paths here bend only at the walls' corners", {2e-9 * graph.nodes(), 16 * graph.nodes()}, run}};
}

template <class Answer, class Run>
Bid<Answer> by_wave(Task& task, bool starts_compete, bool needs_one_wave, Run run) {
  const std::optional<Wave> wave = Wave::of(task.model, task.graph(), starts_compete);
  if (!wave || (needs_one_wave && !wave->from_starts())) return std::nullopt;
  const double cells = task.model.shape().cells();
  return {{"all moves weigh the same, so a breadth-first search finds the shortest paths",
           {1e-8 * cells, 16 * cells},
           [=] { return run(*wave); }}};
}

Bid<Fraction> wave_total(Task& task) {
  return by_wave<Fraction>(task, task.model.problem.overall, true,
                           [&task](const Wave& wave) { return Fraction{wave.total(task.arithmetic)}; });
}

Bid<Dag> wave_paths(Task& task) {
  return by_wave<Dag>(task, task.model.problem.overall, false,
                      [](const Wave& wave) { return Dag(wave.to_nearest_goals()); });
}

Bid<Table> wave_table(Task& task) {
  if (task.of == TableOf::distance)
    return by_wave<Table>(task, true, true, [&task](const Wave& wave) { return table_of(task, wave.distances()); });
  if (task.of != TableOf::from_start) return std::nullopt;
  return by_wave<Table>(task, task.model.problem.overall, true,
                        [&task](const Wave& wave) { return flow_table(wave.to_each_cell(), task); });
}

template <class Answer, class Run>
Bid<Answer> by_dijkstra(Task& task, double searches, Run run) {
  const double nodes = task.nodes() * (task.lengths ? static_cast<double>(task.lengths->most) + 1 : 1);
  return {{"Dijkstra's search finds the shortest paths", {5e-8 * nodes * searches, 8 * nodes}, [&task, run] {
             return run(task.unrolled_graph(), task.kept<Weights>(task.model));
           }}};
}

Bid<Dag> dijkstra_paths(Task& task) {
  return by_dijkstra<Dag>(task, 1, [&task](Graph& graph, const Weights& weights) -> Dag {
    const std::unique_ptr<PathFilter> filter = shortest_paths(graph, weights, task.model.problem.overall, task.job);
    // Where the paths cover much of the grid, it is quicker to keep them as masks than to list them.
    if (!Exits::applies(graph) || reaches_little(graph, filter.get(), 16) || !filter->prune(graph.masks))
      return list_nodes(graph, filter.get(), task.job);
    std::optional<CellOrder> order = CellOrder::of(graph, task.job);
    return order ? Dag(std::move(*order)) : list_nodes(graph, nullptr, task.job);
  });
}

Bid<Table> dijkstra_table(Task& task) {
  if (task.of == TableOf::distance) {
    return by_dijkstra<Table>(task, 1, [&task](const Graph& graph, const Weights& weights) {
      return table_of(task, shortest_distances(graph, weights, task.job));
    });
  }
  if (task.of != TableOf::from_start) return std::nullopt;
  // Starts that do not compete need a search each.
  const std::vector<Node> starts = all_starts(task.graph());
  const size_t searches = task.model.problem.overall ? 1 : starts.size();
  return by_dijkstra<Table>(task, 2.0 * static_cast<double>(searches),
                            [=, &task](const Graph& graph, const Weights& weights) {
                              const auto list = [&](size_t search) {
                                const auto some = std::span(starts).subspan(search, starts.size() / searches);
                                return list_nodes(graph, shortest_from(graph, weights, some, task.job).get(), task.job);
                              };
                              return flow_table(searches, list, task);
                            });
}

}  // namespace

extern const EngineKind corners_engine{.name = Engine::corners, .needs = kBest, .best_paths = between_corners};
extern const EngineKind wave_engine{
    .name = Engine::wave, .needs = kBest, .total = wave_total, .table = wave_table, .best_paths = wave_paths};
extern const EngineKind dijkstra_engine{
    .name = Engine::dijkstra, .needs = kBest, .table = dijkstra_table, .best_paths = dijkstra_paths};

}  // namespace gridpaths
