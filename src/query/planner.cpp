#include <map>
#include <mutex>

#include "base/message.hpp"
#include "engine/flow/central.hpp"
#include "engine/shortest/corridor.hpp"
#include "engine/shortest/distances.hpp"
#include "plan/task.hpp"
#include "query/finisher.hpp"
#include "read/bytes.hpp"
#include "read/scenarios.hpp"

namespace gridpaths {

struct Planner::Map {
  Map(const Model& model, const Runtime& given)
      : runtime(given), graph(std::move(Task(model, Arithmetic::approximate()).unrolled_graph())), finisher(model) {
    if (CornerMap::applies(model) && runtime.engine.value_or(Engine::corners) == Engine::corners)
      corners.emplace(CornerMap::of(graph, SIZE_MAX, model.job).value());
  }

  Runtime runtime;
  Graph graph;
  Finisher finisher;
  std::optional<CornerMap> corners;
};

struct Planner::Scratch {
  explicit Scratch(const Map& shared) : map(shared), central(shared.graph) {
    const Graph& graph = map.graph;
    if (map.corners) {
      corridor.emplace(*map.corners);
      return;
    }
    // The general search reads its ends from the masks, so it needs masks of its own.
    own = {graph.numbering, graph.automaton, graph.layout, {}, {}, graph.longest_path};
    own.reach.assign(graph.reach.data(), graph.reach.size());
    own.masks.reset(0, graph.rows(), graph.cols(), graph.masks.planes.size());
    std::ranges::copy(graph.masks.storage, own.masks.storage.begin());
  }

  const Route& answer(Query query, bool smooth, Job& job) {
    const Graph& graph = map.graph;
    map.finisher.check(smooth);
    const Cell start = graph.numbering.resolve(query.start, true, "--start"),
               goal = graph.numbering.resolve(query.goal, true, "--goal");
    if (corridor) {
      corridor->find(start, goal, node_list, job);
    } else {
      mark_only(start, own.layout.start()), mark_only(goal, own.layout.goal());
      node_list = list_nodes(own, shortest_paths(own, map.finisher.weights, true, job).get(), job);
    }
    map.finisher.finish(graph, central.follow(node_list, job), smooth, route);
    return route;
  }

  void mark_only(Cell cell, int bit) {
    for (uint8_t& bits : own.masks.planes[bit / 8]) bits &= ~Masks::in_byte(bit);
    if (const int64_t number = cell.row * own.cols() + cell.col; own.masks.has(number, own.layout.free()))
      own.masks.set(number, bit);
  }

  const Map& map;
  std::optional<Corridor> corridor;
  Graph own;
  Central central;
  NodeList node_list;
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
  map_ = with_model(grid, posed, job, [&](const Model& model) { return std::make_shared<const Map>(model, runtime); });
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
  map_->finisher.check(smooth);
  const double seconds = (map_->corners ? 2e-9 : 5e-8) * map_->graph.nodes() * static_cast<double>(queries.size());
  afford({seconds}, map_->runtime, "ask for fewer queries");
  std::atomic<size_t> next = 0;
  std::mutex mutex;
  std::map<size_t, std::string> waiting;
  size_t taken = 0;
  job.in_parallel(job.threads_for(seconds, static_cast<int64_t>((queries.size() + batch - 1) / batch)),
                  [&](Job::Worker& worker) {
                    Scratch scratch(*map_);
                    for (size_t first = next.fetch_add(batch); first < queries.size(); first = next.fetch_add(batch)) {
                      worker.position = static_cast<int64_t>(first);
                      job.tick(static_cast<double>(first) / static_cast<double>(queries.size()));
                      std::string text;
                      for (size_t i = first; i < std::min(queries.size(), first + batch); ++i)
                        prepare(scratch.answer(queries[i], smooth, job), i, text);
                      const std::scoped_lock lock(mutex);
                      waiting.emplace(first, std::move(text));
                      for (; !waiting.empty() && waiting.begin()->first == taken; taken += batch)
                        take(waiting.extract(waiting.begin()).mapped());
                    }
                  });
}

std::vector<Query> Planner::read_scenarios(const std::string& path) const {
  Job job(map_->runtime);
  const Buffer<char> text = Bytes(Bytes::Path{path}).all(job);
  const Numbering& numbering = map_->graph.numbering;
  std::vector<Query> queries = parse_scenarios({text.data(), text.size()}, numbering.rows, numbering.cols);
  for (Query& query : queries) query = {numbering.shown(query.start), numbering.shown(query.goal)};
  return queries;
}

}  // namespace gridpaths
