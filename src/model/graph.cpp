#include "model/graph.hpp"

#include <algorithm>

#include "base/message.hpp"
#include "model/mask_reader.hpp"
#include "model/scaled_steps.hpp"

namespace gridpaths {
namespace {

// With its text and its numbers, such a band stays in the second-level cache.
constexpr int64_t kCellsPerBand = 100'000;

}  // namespace

Cost cost_of_graph(const Model& model) {
  const double cells = model.shape().cells();
  const bool numbers =
      model.shape().kind != Shape::Kind::empty && (model.rule->all_numbers_alike || model.rule->scaled);
  return {cells * (numbers ? 3.5e-9 : 0.3e-9), cells * (static_cast<double>(model.layout.planes()) +
                                                        (model.rule->scaled ? 4 : 0) + (model.keeps_values ? 8 : 0))};
}

Graph build_graph(const Model& model, Automaton automaton) {
  const Shape& shape = model.shape();
  model.source->confirm();
  if (shape.cells() > kMostStoredCells) {
    refuse_limit("this keeps the whole grid in memory, which is limited to 4e9 cells, and the grid has ", shape.rows,
                 'x', shape.cols, "; use a smaller one, or count with forward moves only");
  }
  const int64_t depth = model.rule->scaled ? 0 : model.depth();
  Feed feed{model,
            std::max({std::clamp(shape.rows * shape.cols / 8, kCellsPerBand / 6, kCellsPerBand) / shape.cols, 8 * depth,
                      int64_t{1}}),
            depth, depth};
  const auto [seconds, bytes] = cost_of_graph(model);
  const unsigned threads = model.job.threads_for(seconds, feed.bands());
  afford({seconds, bytes + threads * feed.bytes()}, model.job.runtime(), "use a smaller grid");

  Graph graph{model.numbering, std::move(automaton), model.layout};
  graph.longest_path = model.longest_path;
  if (feed.bands() > 1) graph.masks.reset(0, shape.rows, shape.cols, model.layout.planes());
  if (model.rule->scaled) graph.reach.resize(shape.rows * shape.cols);
  if (model.keeps_values) graph.values = GridValues(shape.rows * shape.cols);
  std::mutex values_mutex;
  std::atomic<bool> walls = false;
  model.job.in_parallel(threads, [&](Job::Worker& worker) {
    for (MaskReader reader(feed); reader.next(worker);) {
      const int64_t first = worker.position * feed.rows, end = std::min(shape.rows, first + feed.rows);
      model.job.tick(static_cast<double>(first) / static_cast<double>(shape.rows));
      if (model.rule->scaled) scale_steps(model, reader.band(), reader.masks(), graph);
      if (model.keeps_values)
        graph.values.store(reader.band(), first, end, reader.masks().bits(model.layout.free()), model.job.isa(),
                           values_mutex);
      if (reader.met_walls()) walls = true;
      if (feed.bands() == 1) graph.masks = std::move(reader.masks());
      for (size_t plane = 0; feed.bands() > 1 && plane < graph.masks.planes.size(); ++plane) {
        std::copy_n(&reader.masks().planes[plane][(first - reader.masks().first) * shape.cols],
                    (end - first) * shape.cols, &graph.masks.planes[plane][first * shape.cols]);
      }
    }
  });
  model.finish_reading();
  if (model.rule->scaled && (walls || !model.closed.empty())) block_scaled_steps(model, graph);
  return graph;
}

std::vector<Node> all_starts(const Graph& graph) {
  std::vector<Node> starts;
  graph.each_start([&](Node start) { starts.push_back(start); });
  return starts;
}

}  // namespace gridpaths
