#include "plan/path_space.hpp"

#include <array>
#include <numeric>

#include "engine/flow/flow.hpp"
#include "plan/sweeps.hpp"

namespace gridpaths {
namespace {

template <class Form>
class FlowSpace : public PathSpace {
 public:
  FlowSpace(Form dag, Job& job) : dag_(std::move(dag)) {
    begin(flow_method(dag_, {}, 1, job), {}, job);
    ways_ = flow(Exact(), dag_, Direction::backward, job);
    dag_.each_start([&](Place start) { starts.push_back(start); });
    total = at_starts(Exact(), dag_, ways_);
  }

  [[nodiscard]] Facts facts(Place place) const override { return dag_.facts(place); }
  void successors(Place place, std::vector<Place>& next) const override {
    next.clear();
    dag_.each_target(place, [&](Place target) { next.push_back(target); });
  }
  [[nodiscard]] int64_t stage(Place /*place*/) const override { return 0; }
  const mpz_class& ways(Place place) override { return ways_[place]; }

 private:
  Form dag_;
  Counts<mpz_class> ways_;
};

/// A backward sweep keeps only the edges between strips. A strip is run again when a path gets there, noting its front
/// before each chunk, and a chunk a third time, with all its values, if a path stands in it.
class SweptSpace : public PathSpace {
 public:
  SweptSpace(const Graph& graph, Job& job)
      : graph_(graph),
        job_(job),
        plan_(graph.automaton, graph.layout, graph.rows(), graph.cols(), Direction::backward, {}),
        states_(graph.automaton.states.size()) {
    std::iota(states_.begin(), states_.end(), 0);
    const double bits = bits_of(graph.automaton, graph.longest_path),
                 chunk_values =
                     static_cast<double>(plan_.lanes * Wavefront::kSteps) * static_cast<double>(states_.size());
    Method method = sweep_method(plan_, {}, bits);
    const double edge_values =
        static_cast<double>(plan_.strips() * plan_.cols * plan_.depth) * static_cast<double>(plan_.handed_down.size());
    method.bytes += 8 * words_per_value({}, bits) * (edge_values + 16 * chunk_values);
    begin({method.engine, method.reason, 3 * method.seconds, method.bytes}, {}, job);
    total = std::get<mpz_class>(sweep_graph(graph, plan_, {}, method.seconds, job, {.edges = &edges_}));
    graph.each_start([&](Node start) { starts.push_back(vertex_of(start)); });
  }

  [[nodiscard]] Facts facts(Place place) const override { return facts_of(graph_, place); }

  void successors(Place place, std::vector<Place>& next) const override {
    next.clear();
    graph_.each_link(node_of(place), [&](const Link& /*link*/, Node target) { next.push_back(vertex_of(target)); });
  }
  [[nodiscard]] int64_t stage(Place place) const override { return -(in_frame(place).row / plan_.lanes); }

  const mpz_class& ways(Place place) override {
    const Cell cell = in_frame(place);
    const int64_t index = cell.row / plan_.lanes, lane = cell.row % plan_.lanes, step = plan_.step_of(lane, cell.col);
    Rerun& rerun = reruns_[index % 2];
    if (rerun.index != index) restart(rerun, index);
    const Record& tile = tile_of(rerun, step / Wavefront::kSteps);
    Exact::unpack(plan_.packing, rerun.strip->recorded(tile, step % Wavefront::kSteps, node_of(place).state, lane),
                  value_);
    return value_;
  }

 private:
  struct Rerun {
    int64_t index = -1, fronts_known = 0;
    std::optional<Strip> strip;
    std::vector<Record> fronts, tiles;
  };

  [[nodiscard]] Cell in_frame(Place place) const { return plan_.mirror(graph_.cell_at(node_of(place).cell)); }

  void restart(Rerun& rerun, int64_t index) {
    if (!rerun.strip) rerun.strip.emplace(plan_, job_.isa(), states_);
    rerun.index = index, rerun.fronts_known = 1;
    rerun.fronts.resize(plan_.chunks(0) + 1), rerun.tiles.resize(plan_.chunks(0));
    for (Record& tile : rerun.tiles) {
      if (tile.width != 0) spare_.push_back(std::exchange(tile, {}));
    }
    rerun.strip->start(index, graph_.masks, strip_has(graph_, plan_, index, SweepPlan::kSeedView), false);
    rerun.strip->save(rerun.fronts[0]);
  }

  const Record& tile_of(Rerun& rerun, int64_t chunk) {
    Record& tile = rerun.tiles[chunk];
    if (tile.width != 0) return tile;
    if (!spare_.empty()) tile = std::move(spare_.back()), spare_.pop_back();
    const int64_t first = std::min(chunk, rerun.fronts_known - 1);
    rerun.strip->restore(rerun.fronts[first]);
    for (int64_t at = first; at <= chunk; ++at) {
      job_.tick(1 - static_cast<double>(rerun.index) / static_cast<double>(plan_.strips()));
      const int64_t needed = at + plan_.lead();
      rerun.strip->advance(at, rerun.index > 0 && needed < plan_.chunks(0) ? &edges_[rerun.index - 1][needed] : nullptr,
                           nullptr, at == chunk ? &tile : nullptr);
      if (at + 1 == rerun.fronts_known) rerun.strip->save(rerun.fronts[rerun.fronts_known++]);
    }
    return tile;
  }

  const Graph& graph_;
  Job& job_;
  SweepPlan plan_;
  std::vector<uint32_t> states_;
  std::vector<std::vector<Record>> edges_;
  std::array<Rerun, 2> reruns_;
  std::vector<Record> spare_;
  mpz_class value_;
};

}  // namespace

std::unique_ptr<PathSpace> path_space(const Model& model, Stored& stored) {
  // An integer for each node is quicker to look up than to unpack, which wins where paths visit much of the graph.
  constexpr double kFewNodes = 1e4;
  const Graph& graph = stored.graph;
  const bool flows = graph.nodes() <= kFewNodes || (model.is_thin() && Exits::applies(graph));
  if (!model.problem.shortest && !stored.lengths && sweeps(graph, model.job) && (!flows || model.job.runtime().engine))
    return std::make_unique<SweptSpace>(graph, model.job);
  return std::visit(
      [&]<class Form>(Form dag) -> std::unique_ptr<PathSpace> {
        return std::make_unique<FlowSpace<Form>>(std::move(dag), model.job);
      },
      dag_of(model, stored));
}

}  // namespace gridpaths
