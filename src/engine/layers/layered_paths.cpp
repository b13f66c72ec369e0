#include "engine/layers/layered_paths.hpp"

#include "engine/layers/checkpoints.hpp"

namespace gridpaths {
namespace {

/// A vertex is a node of the graph, after some number of moves.
class LayeredPaths : public CountedPaths {
 public:
  LayeredPaths(const Graph& graph, Lengths lengths, std::shared_ptr<const GridLayers> layers, Job& job)
      : CountedPaths(graph.numbering, job),
        graph_(graph),
        lengths_(lengths),
        nodes_(static_cast<uint64_t>(graph.nodes())),
        layers_(std::move(layers)),
        checkpoints_(*layers_, lengths.most, layers_->cost({}).seconds, job) {
    graph.each_start([&](Node start) {
      starts_.push_back(graph.index(start));
      total += LayeredPaths::ways(starts_.back());
    });
  }

  std::vector<Trail> paths_of(std::vector<mpz_class> ranks) override {
    restart();
    return CountedPaths::paths_of(std::move(ranks));
  }

  mpz_class rank_of(const Path& path) override {
    restart();
    return CountedPaths::rank_of(path);
  }

 private:
  void restart() {
    checkpoints_.restart();
    focus_.reset();
    layer_ = nullptr;
  }

  [[nodiscard]] Node node(Vertex vertex) const {
    const auto cells = static_cast<uint64_t>(graph_.cells());
    return {static_cast<uint32_t>(vertex % cells), static_cast<uint32_t>(vertex % nodes_ / cells)};
  }

  [[nodiscard]] int64_t stage(Vertex vertex) const override { return static_cast<int64_t>(vertex / nodes_); }

  [[nodiscard]] Facts facts(Vertex vertex) const override {
    return {node(vertex).cell, true, vertex / nodes_ >= lengths_.least && graph_.ends(node(vertex))};
  }

  void successors(Vertex vertex, std::vector<Vertex>& next) const override {
    next.clear();
    const uint64_t moves = vertex / nodes_ + 1;
    if (moves > lengths_.most) return;
    graph_.each_link(node(vertex),
                     [&](const Link& /*link*/, Node target) { next.push_back(moves * nodes_ + graph_.index(target)); });
  }

  void leave(Vertex vertex) override {
    const Cell place = layers_->place_of(node(vertex).cell);
    const Window window = Window{Span::only(place.row), Span::only(place.col)}.widened(layers_->moves, -1);
    focus_ = focus_ && focused_stage_ == stage(vertex) ? focus_->hull(window) : window;
    focused_stage_ = stage(vertex);
  }

  const mpz_class& ways(Vertex vertex) override {
    const uint64_t left = lengths_.most - vertex / nodes_;
    if (layer_ == nullptr || layer_->number() != left) layer_ = &checkpoints_.layer(left, focus_);
    const Node here = node(vertex);
    const Cell place = layers_->place_of(here.cell);
    layer_->read(checkpoints_.packing(), place.row, place.col, here.state, value_);
    return value_;
  }

  const Graph& graph_;
  Lengths lengths_;
  uint64_t nodes_;
  std::shared_ptr<const GridLayers> layers_;
  Checkpoints checkpoints_;
  std::optional<Window> focus_;  ///< round the cells that the walkers can move to
  int64_t focused_stage_ = 0;
  const Layer* layer_ = nullptr;
  mpz_class value_;
};

}  // namespace

std::unique_ptr<Sampler> layered_paths(const Graph& graph, Lengths lengths, std::shared_ptr<const GridLayers> layers,
                                       Job& job) {
  return std::make_unique<LayeredPaths>(graph, lengths, std::move(layers), job);
}

}  // namespace gridpaths
