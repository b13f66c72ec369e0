// A graph of one state, whose vertices are its cells. Only their order is stored, and not even that if all links go one
// way.
#pragma once

#include "graph/dag.hpp"
#include "model/exits.hpp"

namespace gridpaths {

/// It may have vertices that lie on no path.
class CellOrder {
 public:
  /// Nothing if there is a loop, which may or may not matter.
  static std::optional<CellOrder> of(const Graph& graph, Job& job);

  /// Of some cells, in an order that suits sums in that direction. The links of these cells lead to no others.
  CellOrder(const Graph& whole, Buffer<uint32_t> order, Direction suited)
      : graph(whole),
        exits_(whole),
        goals_(whole.masks.bits(whole.layout.goal())),
        order_(std::move(order)),
        count_(order_.size()),
        suited_(suited) {}

  [[nodiscard]] size_t size() const { return graph.cells(); }
  [[nodiscard]] Facts facts(uint32_t cell) const { return {cell, true, (goals_.plane[cell] & goals_.bit) != 0}; }

  template <class Visit>
  void each_start(Visit visit) const {
    graph.each_start([&](Node start) { visit(start.cell); });
  }
  template <class Visit>
  void each_target(uint32_t cell, Visit visit) const {
    exits_.each(cell, [&](int /*step*/, uint32_t target) { visit(target); });
  }
  template <class Visit>
  void each_vertex(Direction direction, Job& job, Visit visit) const {
    constexpr size_t kStretch = 1 << 12;
    const bool rising = direction == suited_;
    for (size_t done = 0; done < count_; done += kStretch) {
      job.tick(static_cast<double>(done) / static_cast<double>(count_));
      along(order_.empty() ? nullptr : order_.data(), rising ? done : count_ - 1 - done,
            std::min(kStretch, count_ - done), rising ? 1 : -1, visit);
    }
  }

  const Graph& graph;

 private:
  template <int kSteps = 2, class Visit>
  void along(const uint32_t* order, size_t at, size_t count, ptrdiff_t stride, Visit visit) const {
    if constexpr (kSteps < 8) {
      if (graph.layout.steps > kSteps) return along<2 * kSteps>(order, at, count, stride, visit);
    }
    // Copies, which the compiler can keep in registers across the stores.
    const Exits exits = exits_;
    const Bits goals = goals_;
    const auto cells = static_cast<uint32_t>(size());
    for (; count > 0; --count, at += stride) {
      const uint32_t cell = order == nullptr ? at : order[at], own = exits.at(cell), times = exits.times(cell);
      visit(cell, (goals.plane[cell] & goals.bit) != 0, [&](auto take) {
#pragma GCC unroll 8
        for (int step = 0; step < kSteps; ++step) {
          // Looking there even without a link keeps the pattern of loads and stores regular.
          const uint32_t shift = exits.shifts[step] * times;
          take(cell + (shift & -static_cast<uint32_t>(cell + shift < cells)), (own >> step & 1) != 0);
        }
      });
    }
  }

  Exits exits_;
  Bits goals_;
  Buffer<uint32_t> order_;  ///< if empty, the first `count_` cells in reading order
  size_t count_;
  Direction suited_;
};

}  // namespace gridpaths
