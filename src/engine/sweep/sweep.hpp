// Sweeps a graph whose links all go one way. Threads take strips in turn, each a few chunks behind the one above.
#pragma once

#include <functional>
#include <vector>

#include "engine/sweep/strip.hpp"
#include "model/graph.hpp"

namespace gridpaths {

/// The values of one chunk.
struct Tile {
  const SweepPlan& plan;
  const Strip& strip;
  const Record& history;
  int64_t strip_index, chunk;

  /// Calls visit(cell number, lane of the first recorded state) for each cell. The next state's is `state_stride()` on.
  template <class Visit>
  void each(Visit visit) const {
    const int64_t first_step = chunk * Wavefront::kSteps;
    for (int64_t lane = 0; lane < plan.lanes_in(strip_index); ++lane) {
      const int64_t shift = first_step - plan.step_of(lane, 0);
      const int64_t begin = std::max<int64_t>(0, -shift), end = std::min(Wavefront::kSteps, plan.cols - shift);
      const Cell first = plan.mirror({strip_index * plan.lanes + lane, begin + shift});
      int64_t cell = first.row * plan.cols + first.col;
      for (int64_t step = begin; step < end; ++step, cell += plan.frame.col_sign)
        visit(cell, strip.recorded(history, step, 0, lane));
    }
  }
  [[nodiscard]] size_t state_stride() const { return plan.lanes * plan.packing.word(); }
};

/// What a sweep gives besides the total.
struct SweepOutputs {
  std::vector<uint32_t> states;
  std::function<void(const Tile&)> tile;              ///< gets those states; called on any thread
  std::vector<std::vector<Record>>* edges = nullptr;  ///< what each strip leaves to the next
};

/// The number of paths, from cells that are read as they are needed. The frame must not mirror the rows.
Number sweep_stream(const Model& model, const SweepPlan& plan, const Arithmetic& arithmetic, double seconds);

Number sweep_graph(const Graph& graph, const SweepPlan& plan, const Arithmetic& arithmetic, double seconds, Job& job,
                   const SweepOutputs& outputs = {});

/// Whether a cell of the strip, or of the edge above it, has the bit of that view.
bool strip_has(const Graph& graph, const SweepPlan& plan, int64_t strip, int view);

}  // namespace gridpaths
