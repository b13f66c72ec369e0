#include "engine/sweep/swept_paths.hpp"

#include <numeric>

#include "engine/sweep/sweep.hpp"

namespace gridpaths {
namespace {

/// A backward sweep keeps only the edges between strips. A strip is run again when a path gets there, noting its front
/// before each chunk, and a chunk a third time, with all its values, if a path stands in it.
class SweptPaths : public CountedPaths {
 public:
  SweptPaths(const Graph& graph, SweepPlan plan, double seconds, Job& job)
      : CountedPaths(graph.numbering, job),
        graph_(graph),
        plan_(std::move(plan)),
        states_(graph.automaton.states.size()) {
    std::iota(states_.begin(), states_.end(), 0);
    total = std::get<mpz_class>(sweep_graph(graph, plan_, {}, seconds, job, {.edges = &edges_}));
    graph.each_start([&](Node start) { starts_.push_back(vertex_of(start)); });
  }

  [[nodiscard]] Facts facts(Vertex place) const override { return facts_of(graph_, place); }

  void successors(Vertex place, std::vector<Vertex>& next) const override {
    next.clear();
    graph_.each_link(node_of(place), [&](const Link& /*link*/, Node target) { next.push_back(vertex_of(target)); });
  }
  [[nodiscard]] int64_t stage(Vertex place) const override { return -(in_frame(place).row / plan_.lanes); }

  const mpz_class& ways(Vertex place) override {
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

  [[nodiscard]] Cell in_frame(Vertex place) const { return plan_.mirror(graph_.cell_at(node_of(place).cell)); }

  void restart(Rerun& rerun, int64_t index) {
    if (!rerun.strip) rerun.strip.emplace(plan_, job_.isa(), states_);
    rerun.index = index;
    rerun.fronts_known = 1;
    rerun.fronts.resize(plan_.chunks(0) + 1);
    rerun.tiles.resize(plan_.chunks(0));
    for (Record& tile : rerun.tiles) {
      if (tile.width != 0) spare_.push_back(std::exchange(tile, {}));
    }
    rerun.strip->start(index, graph_.masks, strip_has(graph_, plan_, index, SweepPlan::kSeedView), false);
    rerun.strip->save(rerun.fronts[0]);
  }

  const Record& tile_of(Rerun& rerun, int64_t chunk) {
    Record& tile = rerun.tiles[chunk];
    if (tile.width != 0) return tile;
    if (!spare_.empty()) {
      tile = std::move(spare_.back());
      spare_.pop_back();
    }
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
  SweepPlan plan_;
  std::vector<uint32_t> states_;
  std::vector<std::vector<Record>> edges_;
  std::array<Rerun, 2> reruns_;
  std::vector<Record> spare_;
  mpz_class value_;
};

}  // namespace

std::unique_ptr<Sampler> swept_paths(const Graph& graph, const SweepPlan& plan, double seconds, Job& job) {
  return std::make_unique<SweptPaths>(graph, plan, seconds, job);
}

}  // namespace gridpaths
