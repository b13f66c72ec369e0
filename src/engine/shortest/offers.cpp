// The offers of the three searches for shortest paths.
#include "engine/flow/flow.hpp"
#include "engine/shortest/breadth_first.hpp"
#include "engine/shortest/corridor.hpp"
#include "engine/shortest/many_searches.hpp"
#include "engine/shortest/shortest_paths.hpp"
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
  const std::vector<uint32_t> starts = marked_cells(graph, graph.layout.start());
  const std::vector<uint32_t> goals = marked_cells(graph, graph.layout.goal());
  if (starts.size() != 1 || goals.size() != 1) return std::nullopt;
  const auto run = [&task, &graph, start = starts[0], goal = goals[0]]() -> std::optional<Dag> {
    const std::optional<CornerMap> map = CornerMap::of(graph, kFewCorners + graph.cells() / kCellsPerCorner, task.job);
    if (!map) return std::nullopt;
    NodeList list;
    Corridor(*map).find(graph.cell_at(start), graph.cell_at(goal), list, task.job);
    return list;
  };
  return {{"shortest paths here bend only at the walls' corners", {2e-9 * graph.nodes(), 16 * graph.nodes()}, run}};
}

constexpr std::string_view kEqualWeights =
    "all moves weigh the same, so a breadth-first search finds the shortest paths";

template <class Answer, class Run>
Bid<Answer> by_one_wave(Task& task, bool starts_compete, bool needs_one_search, Cost more, Run run) {
  if (!BreadthFirst::suits(task.model)) return std::nullopt;
  const std::optional<BreadthFirst> search = BreadthFirst::of(task.model, task.graph(), starts_compete);
  if (!search || (needs_one_search && !search->from_starts())) return std::nullopt;
  const double cells = task.model.shape().cells();
  return {{kEqualWeights, {1.5e-8 * cells + more.seconds, 9 * cells + more.bytes}, [=] { return run(*search); }}};
}

Bid<Fraction> wave_total(Task& task) {
  return by_one_wave<Fraction>(task, task.model.problem.overall, true, {},
                               [&task](const BreadthFirst& search) { return Fraction{search.total(task.arithmetic)}; });
}

Bid<Dag> wave_paths(Task& task) {
  return by_one_wave<Dag>(task, task.model.problem.overall, false, {},
                          [](const BreadthFirst& search) { return Dag(search.to_nearest_goals()); });
}

/// A search from each start, or for each fan of trips.
Bid<Table> by_many_waves(Task& task) {
  // Exact counts of a fixed width waste too much memory on a larger grid.
  constexpr double kMostExactCells = 1 << 18;
  const double cells = task.model.shape().cells();
  if (!BreadthFirst::suits(task.model) || !Adjacency::is_plain(task.graph())) return std::nullopt;
  const Graph& graph = task.graph();
  const double per_search = cells * (4e-9 + 1.5e-9 * graph.layout.steps);
  if (task.of == TableOf::flow) {
    const Fans& fans = task.kept<Fans>(*task.trips, graph);
    const double seconds = per_search * static_cast<double>(fans.size());
    return {{kEqualWeights, {seconds, 100 * cells}, [=, &fans, &task] {
               return breadth_first_flows(fans, seconds, task);
             }}};
  }
  if (task.model.problem.overall || (task.is_exact() && cells > kMostExactCells)) return std::nullopt;
  const std::vector<uint32_t> starts = marked_cells(graph, graph.layout.start());
  if (starts.empty()) return std::nullopt;
  const double seconds = (per_search + 3e-9 * cells * task.words()) * static_cast<double>(starts.size());
  return {{kEqualWeights, {seconds, cells * (64 + 48 * task.words())}, [=, &task] {
             return breadth_first_counts(starts, seconds, task);
           }}};
}

Bid<Table> wave_table(Task& task) {
  const double cells = task.model.shape().cells();
  if (task.of == TableOf::distance) {
    return by_one_wave<Table>(task, true, true, {0, 4 * cells},
                              [&task](const BreadthFirst& search) { return table_of(task, search.distances()); });
  }
  if (task.of == TableOf::flow && task.trips != nullptr) return by_many_waves(task);
  if (task.of != TableOf::from_start) return std::nullopt;
  Bid<Table> offer =
      by_one_wave<Table>(task, task.model.problem.overall, true, cost_of_values(task, cells),
                         [&task](const BreadthFirst& search) { return flow_table(search.to_each_cell(), task); });
  return offer ? offer : by_many_waves(task);
}

bool suits_dijkstra(Task& task) { return Weights::suit(task.model) && Weights::suit_cells(task.model, task.graph()); }

double nodes_with_lengths(Task& task) {
  return task.nodes() * (task.lengths ? static_cast<double>(task.lengths->most) + 1 : 1);
}

/// Of so many searches, and of keeping so many bytes for each node.
Cost cost_of_searches(Task& task, double searches, double node_bytes) {
  const double nodes = nodes_with_lengths(task);
  const Automaton& automaton = task.automaton();
  const double links = static_cast<double>(automaton.links.size()) / static_cast<double>(automaton.states.size());
  return {searches * nodes * (3e-8 + 2e-9 * links), node_bytes * nodes};
}

template <class Answer, class Run>
Bid<Answer> by_dijkstra(Task& task, Cost cost, const Run& run) {
  return {{"Dijkstra's search finds the shortest paths", cost,
           [&task, run] { return run(Weights(task.model, task.unrolled_graph())); }}};
}

Dag list_or_prune(const Weights& weights, Task& task) {
  // Where the paths cover more than one cell in so many, it is quicker to keep them as masks than to list them.
  constexpr size_t kSparse = 16;
  Graph& graph = task.graph();
  const TwoWayLinks links(graph, Direction::backward, task.job.isa());
  ShortestPaths paths(weights, links);
  const std::vector<uint32_t> starts = marked_cells(graph, graph.layout.start());
  const bool overall = task.model.problem.overall;
  paths.search(starts, marked_cells(graph, graph.layout.goal()), overall, task.job);
  const size_t most = paths.can_prune() ? graph.cells() / kSparse : SIZE_MAX;
  const auto on_loop = task.needs_one_path ? ShortestPaths::OnLoop::keep_fewest_moves : ShortestPaths::OnLoop::refuse;
  NodeList* const list = overall || starts.size() <= most ? paths.list(on_loop, task.job, most) : nullptr;
  return list != nullptr ? Dag(std::move(*list)) : paths.prune(graph, task.job);
}

/// Where cells cost nothing, the best paths may cover most of the grid, and their metric alone is far quicker to find.
Bid<Route> dijkstra_value(Task& task) {
  if (task.needs_cells || task.model.problem.metric != Metric::cost || !suits_dijkstra(task)) return std::nullopt;
  if (task.graph().values.lowest != 0 || !task.graph().values.has_fixed_point()) return std::nullopt;
  return by_dijkstra<Route>(
      task, cost_of_searches(task, 1, 9), [&task](const Weights& weights) -> std::optional<Route> {
        const Graph& graph = weights.graph;
        if (weights.exact_below == 0) return std::nullopt;
        const TwoWayLinks links(graph, Direction::backward, task.job.isa());
        ShortestPaths paths(weights, links);
        paths.search(marked_cells(graph, graph.layout.start()), marked_cells(graph, graph.layout.goal()), true,
                     task.job);
        if (std::isnan(paths.best())) return Route();
        if (!paths.distances.is_exact()) return std::nullopt;
        return Route{
            .length = paths.best() / weights.unit, .exact = mpq_class(paths.best()) / weights.unit, .found = true};
      });
}

Bid<Dag> dijkstra_paths(Task& task) {
  if (!suits_dijkstra(task)) return std::nullopt;
  // The paths of all starts, or over cells that cost nothing, may fill the grid. Listing them then takes the most.
  const Problem& problem = task.model.problem;
  const bool fill =
      (task.model.starts.all && !problem.overall) || (has_costs(problem) && task.graph().values.lowest == 0);
  return by_dijkstra<Dag>(task, fill ? cost_of_searches(task, 3, 44) : cost_of_searches(task, 1, 14),
                          [&task](const Weights& weights) { return list_or_prune(weights, task); });
}

Buffer<double> distances(const Weights& weights, Job& job) {
  const Adjacency links(weights.graph, Direction::forward, true, job.isa());
  Dijkstra search(weights, links);
  search.search(all_starts(weights.graph), {}, Dijkstra::Until::exhausted, job);
  return search.take_distances(job);
}

Bid<Table> dijkstra_table(Task& task) {
  const bool has_trips = task.of == TableOf::flow && task.trips != nullptr;
  if (task.of != TableOf::distance && task.of != TableOf::detour && task.of != TableOf::from_start && !has_trips)
    return std::nullopt;
  if (!suits_dijkstra(task)) return std::nullopt;
  if (task.of == TableOf::distance) {
    return by_dijkstra<Table>(task, cost_of_searches(task, 1, 9),
                              [&task](const Weights& weights) { return table_of(task, distances(weights, task.job)); });
  }
  if (task.of == TableOf::detour) {
    return by_dijkstra<Table>(task, cost_of_searches(task, 2, 24),
                              [&task](const Weights& weights) { return table_of(task, detours(weights, task.job)); });
  }
  // Listing the paths of a search, and summing them, takes twice as long as the search.
  if (has_trips) {
    const Fans& fans = task.kept<Fans>(*task.trips, task.graph());
    const Cost cost = cost_of_searches(task, 3 * static_cast<double>(fans.size()), task.trips->all_pairs ? 150 : 40);
    return by_dijkstra<Table>(task, cost, [=, &fans, &task](const Weights& weights) {
      return dijkstra_flows(fans, weights, cost.seconds, task);
    });
  }
  // Starts that do not compete need a search each.
  const std::vector<uint32_t> starts = marked_cells(task.graph(), task.graph().layout.start());
  const double searches = task.model.problem.overall ? 1 : static_cast<double>(starts.size());
  Cost cost = cost_of_searches(task, 3 * searches, 40);
  cost.bytes += cost_of_values(task, task.model.shape().cells()).bytes;
  return by_dijkstra<Table>(
      task, cost, [=, &task](const Weights& weights) { return dijkstra_counts(starts, weights, cost.seconds, task); });
}

}  // namespace

extern const EngineKind corners_engine{.name = Engine::corners, .needs = kBest, .best_paths = between_corners};
extern const EngineKind wave_engine{
    .name = Engine::wave, .needs = kBest, .total = wave_total, .table = wave_table, .best_paths = wave_paths};
extern const EngineKind dijkstra_engine{.name = Engine::dijkstra,
                                        .needs = kBest,
                                        .table = dijkstra_table,
                                        .best_paths = dijkstra_paths,
                                        .route = dijkstra_value};

}  // namespace gridpaths
