#include <map>
#include <mutex>

#include "base/message.hpp"
#include "engine/flow/central.hpp"
#include "engine/shortest/corridor.hpp"
#include "engine/shortest/shortest_paths.hpp"
#include "plan/task.hpp"
#include "query/route_builder.hpp"
#include "read/bytes.hpp"
#include "read/scenarios.hpp"

namespace gridpaths {

struct Planner::Map {
  Map(const Grid& whole, const Model& model, Runtime given)
      : runtime(std::move(given)), numbering(model.numbering), builder(model) {
    Task task(model, Arithmetic::approximate());
    task.reads_last = false;
    task.keep_moves();
    const Engine engine = runtime.engine.value_or(Engine::corners);
    const bool other_search = engine != Engine::corners && engine != Engine::dijkstra && engine != Engine::wave;
    if (task.features != kBest || model.rules.has_masks() || other_search || !Weights::suit(model) ||
        !Weights::suit_cells(model, task.graph())) {
      grid = whole;
      problem = model.problem;
      return;
    }
    graph = std::move(task.unrolled_graph());
    if (CornerMap::applies(model) && engine == Engine::corners) {
      corners.emplace(CornerMap::of(graph, SIZE_MAX, model.job).value());
    } else {
      weights.emplace(model, graph);
      links.emplace(graph, Direction::backward, model.job.isa());
    }
    if (runtime.explain) runtime.explain(method());
  }

  /// Of one query that crosses the map.
  [[nodiscard]] Method method() const {
    const double nodes =
        grid ? static_cast<double>(numbering.rows) * static_cast<double>(numbering.cols) : graph.nodes();
    if (corners)
      return {Engine::corners, "shortest paths here bend only at the walls' corners", 2e-9 * nodes, 16 * nodes};
    return {Engine::dijkstra, "Dijkstra's search finds the shortest paths", 3e-8 * nodes, 16 * nodes};
  }

  Runtime runtime;
  Numbering numbering;
  RouteBuilder builder;
  Graph graph;

  // One of three ways to search.
  std::optional<CornerMap> corners;
  std::optional<Weights> weights;
  std::optional<TwoWayLinks> links;
  std::optional<Grid> grid;  ///< for a call of route() for each query
  Problem problem;

  // Fresh memory costs more than a hundred short queries, so route_all() keeps each thread's for the next call.
  mutable std::mutex spare_mutex;
  mutable std::vector<std::shared_ptr<Scratch>> spare;
};

struct Planner::Scratch {
  explicit Scratch(const Map& shared) : map(shared), central(shared.graph) {
    if (map.corners) corridor.emplace(*map.corners);
    if (map.weights && map.links) paths.emplace(*map.weights, *map.links);
  }

  const Route& answer(Query query, bool smooth, Job& job) {
    map.builder.check(smooth);
    const Cell start = map.numbering.resolve(query.start, true, "--start");
    const Cell goal = map.numbering.resolve(query.goal, true, "--goal");
    if (map.grid) {
      Problem problem = map.problem;
      problem.starts = {{Cells::Kind::cell, query.start}};
      problem.goals = {{Cells::Kind::cell, query.goal}};
      return route = gridpaths::route(*map.grid, problem, smooth, map.runtime);
    }
    if (corridor) corridor->find(start, goal, between_corners, job);
    map.builder.build(map.graph, central.follow(paths ? search(*paths, start, goal, job) : between_corners, job),
                      smooth, route);
    return route;
  }

  const NodeList& search(ShortestPaths& shortest, Cell start, Cell goal, Job& job) const {
    const Graph& graph = map.graph;
    const std::array ends{static_cast<uint32_t>(start.row * graph.cols() + start.col),
                          static_cast<uint32_t>(goal.row * graph.cols() + goal.col)};
    const size_t free =
        graph.masks.has(ends[0], graph.layout.free()) && graph.masks.has(ends[1], graph.layout.free()) ? 1 : 0;
    shortest.search({ends.data(), free}, {&ends[1], free}, true, job);
    return *shortest.list(ShortestPaths::OnLoop::keep_fewest_moves, job);
  }

  const Map& map;
  std::optional<Corridor> corridor;
  NodeList between_corners;
  std::optional<ShortestPaths> paths;
  Central central;
  Route route;
};

Planner::Planner(const Grid& grid, const Problem& problem, const Runtime& runtime) {
  if (!problem.starts.empty() || !problem.goals.empty())
    refuse_usage("--start and --goal have no meaning with --scenarios or a planner, whose queries give them");
  Problem posed = with_shortest(problem);
  // Any cell may come to be an end. With one goal, stopping there changes no shortest path unless vias or lengths are
  // still owed.
  posed.starts = posed.goals = {Cells::all()};
  if (problem.stop_at_goal && (!problem.vias.empty() || problem.length))
    refuse_usage("--stop-at-goal with --via or --length has no meaning with --scenarios or a planner");
  posed.stop_at_goal = false;
  Job job(runtime);
  map_ = with_model(grid, posed, job,
                    [&](const Model& model) { return std::make_shared<const Map>(grid, model, runtime); });
}

Planner::Planner(const Planner& other) : map_(other.map_) {}
Planner::~Planner() = default;

const Route& Planner::route(Query query, bool smooth) {
  Job job(map_->runtime);
  // A query that was stopped may have left its memory in any state.
  std::unique_ptr<Scratch> scratch = scratch_ ? std::move(scratch_) : std::make_unique<Scratch>(*map_);
  scratch->answer(query, smooth, job);
  scratch_ = std::move(scratch);
  return scratch_->route;
}

void Planner::route_all(std::span<const Query> queries, bool smooth,
                        const std::function<void(const Route&, size_t, std::string&)>& prepare,
                        const std::function<void(std::string_view)>& take) const {
  // Small enough that no thread ends long after the others.
  const size_t batch = std::clamp<size_t>(queries.size() / 256, 1, 8);
  Job job(map_->runtime);
  map_->builder.check(smooth);
  const double seconds = map_->method().seconds * static_cast<double>(queries.size());
  afford({seconds}, map_->runtime, "ask for fewer queries");
  std::atomic<size_t> next = 0;
  std::mutex mutex;
  std::map<size_t, std::string> waiting;
  size_t taken = 0;
  const auto answer_some = [&](Job::Worker& worker) {
    std::unique_lock spare_lock(map_->spare_mutex);
    std::shared_ptr<Scratch> scratch;
    if (!map_->spare.empty()) {
      scratch = std::move(map_->spare.back());
      map_->spare.pop_back();
    }
    spare_lock.unlock();
    if (!scratch) scratch = std::make_shared<Scratch>(*map_);
    for (size_t first = next.fetch_add(batch); first < queries.size(); first = next.fetch_add(batch)) {
      worker.position = static_cast<int64_t>(first);
      job.tick(static_cast<double>(first) / static_cast<double>(queries.size()));
      std::string text;
      for (size_t i = first; i < std::min(queries.size(), first + batch); ++i)
        prepare(scratch->answer(queries[i], smooth, job), i, text);
      const std::scoped_lock lock(mutex);
      waiting.emplace(first, std::move(text));
      for (; !waiting.empty() && waiting.begin()->first == taken; taken += batch)
        take(waiting.extract(waiting.begin()).mapped());
    }
    spare_lock.lock();
    map_->spare.push_back(std::move(scratch));
  };
  // A call of route() has threads of its own.
  const auto batches = static_cast<int64_t>((queries.size() + batch - 1) / batch);
  job.in_parallel(map_->grid ? 1 : job.threads_for(seconds, batches), answer_some);
}

std::vector<Query> Planner::read_scenarios(const std::string& path) const {
  Job job(map_->runtime);
  const Buffer<char> text = Bytes(Bytes::Path{path}).all(job);
  const Numbering& numbering = map_->numbering;
  std::vector<Query> queries = parse_scenarios({text.data(), text.size()}, numbering.rows, numbering.cols);
  for (Query& query : queries) query = {numbering.shown(query.start), numbering.shown(query.goal)};
  return queries;
}

}  // namespace gridpaths
