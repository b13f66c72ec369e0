#include "engine/hops/cell_hops.hpp"

#include "model/exits.hpp"
#include "number/rings.hpp"

namespace gridpaths {
namespace {

/// For each cell and step. A missing link leads to the place after the last cell, which holds zero.
Buffer<uint32_t> targets_of(const Graph& graph) {
  const Exits exits(graph);
  const auto cells = static_cast<uint32_t>(graph.cells());
  const int steps = graph.layout.steps;
  Buffer<uint32_t> targets(size_t{cells} * steps);
  uint32_t* target = targets.data();
  for (uint32_t cell = 0; cell < cells; ++cell) {
    for (int step = 0; step < steps; ++step)
      *target++ = cells + ((exits.target(cell, step) - cells) & -(exits.at(cell) >> step & 1));
  }
  return targets;
}

template <class Ring, class Value>
void hop(const Ring ring, const uint32_t* targets, size_t steps, const Value* from, Value* to, size_t begin,
         size_t end) {
  for (size_t cell = begin; cell < end; ++cell) {
    overwrite(to[cell], [&](Value& total) {
      for (const uint32_t target : std::span(targets + cell * steps, steps)) ring.add(total, from[target]);
    });
  }
}

/// One move takes `seconds`.
Number count(const Graph& graph, Lengths lengths, const Arithmetic& arithmetic, double seconds, Job& job) {
  const size_t cells = graph.cells();
  const size_t steps = graph.layout.steps;
  const double length = static_cast<double>(lengths.most) + 1;
  const Buffer<uint32_t> targets = targets_of(graph);
  // Few large pieces, so that values mostly stay in one core's cache.
  const size_t parts = job.threads_for(seconds, graph.rows()) + cells / 10'000'000;
  return with_adding_ring(arithmetic, [&]<class Ring>(const Ring& ring) {
    Values<Ring> now(cells + 1), next(cells + 1);
    for (uint64_t moves = 0; moves <= lengths.most; ++moves) {
      job.for_each(moves == 0 ? 0 : parts, seconds, [&](size_t part) {
        job.tick(static_cast<double>(moves) / length);
        hop(ring, targets.data(), steps, now.data(), next.data(), cells * part / parts, cells * (part + 1) / parts);
      });
      std::swap(now, next);
      if (moves <= lengths.most - lengths.least) graph.each_end([&](Node end) { ring.add(now[end.cell], ring.one()); });
    }
    typename Ring::Value total{};
    graph.each_start([&](Node start) { ring.add(total, now[start.cell]); });
    return ring.number(total);
  });
}

}  // namespace

Offer<Fraction> hop_over_all_cells(Task& task, Lengths lengths) {
  const double steps = task.model.layout.steps;
  const double seconds = 1e-9 * task.words() * steps * task.nodes();
  return {"the length is short, and the moves vary in reach",
          {(static_cast<double>(lengths.most) + 1) * seconds, (16 * task.words() + 4 * steps) * task.nodes()},
          [=, &task] { return Fraction{count(task.graph(), lengths, task.arithmetic, seconds, task.job)}; }};
}

}  // namespace gridpaths
