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
    const int64_t sign = plan.frame.col_sign;
    const size_t stride = strip.step_stride();
    each_row([&](int64_t cell, int64_t count, Packed lane) {
      for (; count > 0; --count, cell += sign, lane.at += stride) visit(cell, lane);
    });
  }

  /// The same, for the cells that have a bit.
  template <class Visit>
  void each_with(const Masks& masks, int bit, Visit visit) const {
    each_row([&](int64_t first, int64_t count, Packed lane) {
      const int64_t lowest = plan.frame.col_sign > 0 ? first : first - count + 1;
      masks.each_with(bit, lowest, lowest + count, [&](int64_t cell) {
        visit(cell, Packed{lane.at + std::abs(cell - first) * strip.step_stride(), lane.plane, lane.width});
      });
    });
  }

  [[nodiscard]] size_t state_stride() const { return strip.state_stride(); }

  /// Calls visit(first cell, how many, lane of the first).
  template <class Visit>
  void each_row(Visit visit) const {
    for (int64_t lane = 0; lane < plan.lanes_in(strip_index); ++lane) {
      const int64_t shift = chunk * Wavefront::kSteps - plan.step_of(lane, 0);
      const int64_t begin = std::max<int64_t>(0, -shift), end = std::min(Wavefront::kSteps, plan.cols - shift);
      const Cell first = plan.mirror({strip_index * plan.lanes + lane, begin + shift});
      if (begin < end) visit(first.row * plan.cols + first.col, end - begin, strip.recorded(history, begin, 0, lane));
    }
  }
};

/// What a sweep gives besides the total.
struct SweepOutputs {
  std::vector<uint32_t> states;
  std::function<void(const Tile&)> tile;              ///< gets those states; called on any thread
  std::vector<std::vector<Record>>* edges = nullptr;  ///< what each strip leaves to the next
  bool total = true;                                  ///< whether that is wanted at all
};

/// The number of paths, from cells that are read as they are needed. The frame must not mirror the rows.
Number sweep_stream(const Model& model, const SweepPlan& plan, const Arithmetic& arithmetic, double seconds,
                    const std::vector<Factor>& factors = {});

Number sweep_graph(const Graph& graph, const SweepPlan& plan, const Arithmetic& arithmetic, double seconds, Job& job,
                   const SweepOutputs& outputs = {});

/// Whether a cell of the strip, or of the edge above it, has the bit of that view.
bool strip_has(const Graph& graph, const SweepPlan& plan, int64_t strip, int view);

}  // namespace gridpaths
