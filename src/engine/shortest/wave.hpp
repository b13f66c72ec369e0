// Shortest paths where all moves weigh the same and need no state: a breadth-first search that counts as it goes.
#pragma once

#include <bit>
#include <optional>

#include "engine/method.hpp"
#include "model/graph.hpp"
#include "number/rings.hpp"

namespace gridpaths {

class Wave {
 public:
  /// The wave spreads from all starts at once, so they must be one, or compete. Nothing where it does not apply.
  static std::optional<Wave> of(const Model& model, const Graph& graph, bool starts_compete);

  [[nodiscard]] Method method(const Arithmetic& arithmetic, bool keeps_all) const;
  /// The shortest paths to the nearest goals.
  [[nodiscard]] Number total(const Arithmetic& arithmetic, Job& job) const;
  [[nodiscard]] Buffer<double> distances(Job& job) const;

  /// The shortest paths to each cell.
  template <class Ring>
  Values<Ring> to_each_cell(const Ring& ring, Job& job) const {
    Values<Ring> ways(graph_.cells());
    graph_.each_start([&](Node start) { ways[start.cell] = ring.one(); });
    spread(
        job, [&](uint32_t from, uint32_t to) { ring.add(ways[to], ways[from]); },
        [](uint32_t /*cell*/, uint32_t /*level*/) { return true; });
    return ways;
  }

 private:
  Wave(const Graph& graph, double step_length) : graph_(graph), step_length_(step_length) {}

  /// Calls pass(from, to) for each link of a shortest path, and after a cell's links leave(cell, its level from 1).
  /// Stops if that returns false.
  template <class Pass, class Leave>
  void spread(Job& job, Pass pass, Leave leave) const {
    std::array<int64_t, 8> shifts{};
    unsigned steps = 0;
    for (const Link& link : graph_.machine.links) shifts[link.bit] = graph_.shift(link), steps |= 1U << link.bit;
    Buffer<uint32_t> levels(graph_.cells()), queue(graph_.cells() + 1);
    size_t end = 0;
    graph_.each_start([&](Node start) { levels[queue[end++] = start.cell] = 1; });
    const uint8_t* const exits = graph_.masks.planes[0].data();
    for (size_t at = 0; at < end; ++at) {
      job.tick_rarely(at, queue.size());
      const uint32_t cell = queue[at], level = levels[cell];
      for (unsigned left = exits[cell] & steps; left != 0; left &= left - 1) {
        const auto next = static_cast<uint32_t>(cell + shifts[std::countr_zero(left)]);
        if (levels[next] == 0) levels[queue[end++] = next] = level + 1;
        if (levels[next] == level + 1) pass(cell, next);
      }
      if (!leave(cell, level)) return;
    }
  }

  const Graph& graph_;
  double step_length_;
};

}  // namespace gridpaths
