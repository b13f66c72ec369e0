#include "engine/sweep/sweep_tables.hpp"

#include "engine/sweep/sweep.hpp"
#include "plan/tables.hpp"

namespace gridpaths {
namespace {

SweepPlan plan_for(Task& task, Direction direction) {
  const Graph& graph = task.graph();
  return {graph.automaton, graph.layout, graph.rows(), graph.cols(), direction, task.arithmetic};
}

/// At the goals, or backward at the starts, which are all the free cells.
template <class Ring>
CountsOf<Ring> at_ends(const Ring& ring, Task& task, double seconds) {
  const SweepPlan plan = plan_for(task, direction_of(task.of));
  CountsOf<Ring> cells(task.graph().cells());
  const auto read = [&](const Tile& tile) {
    WriterOf<Ring> writer(ring, cells, task.job);
    typename Ring::Value value{};
    typename Ring::Value more{};
    tile.each([&, packing = plan.packing, states = plan.totalled.size()](int64_t cell, Packed lane) {
      ring.unpack(packing, lane, value);
      for (size_t state = 1; state < states; ++state) {
        lane.at += tile.state_stride();
        ring.unpack(packing, lane, more);
        ring.add(value, more);
      }
      writer.set(cell, value);
    });
  };
  if (!plan.totalled.empty())
    sweep_graph(task.graph(), plan, task.arithmetic, seconds, task.job,
                {.states = plan.totalled, .tile = read, .total = false});
  return cells;
}

/// The ways to a node times the ways on from it, summed over the states at rest; for a share, over the count.
template <class Ring>
CountsOf<Ring> through(const Ring& ring, Task& task, double seconds) {
  using Value = typename Ring::Value;
  const Graph& graph = task.graph();
  std::vector<uint32_t> resting;
  for (uint32_t state = 0; state < graph.automaton.states.size(); ++state) {
    if (graph.automaton.states[state].rests) resting.push_back(state);
  }
  const size_t cells = graph.cells();
  const size_t nodes = cells * resting.size();
  const SweepPlan forward = plan_for(task, Direction::forward);
  const SweepPlan backward = plan_for(task, Direction::backward);

  CountsOf<Ring> values(nodes);
  const auto keep = [&](const Tile& tile) {
    WriterOf<Ring> writer(ring, values, task.job);
    Value value{};
    tile.each([&, packing = forward.packing, stride = tile.state_stride()](size_t node, Packed lane) {
      for (; node < nodes; node += cells, lane.at += stride) {
        ring.unpack(packing, lane, value);
        writer.set(node, value);
      }
    });
  };
  const Value scale =
      scale_for(ring, task, sweep_graph(graph, forward, task.arithmetic, seconds, task.job, {resting, keep}));

  const auto multiply = [&](const Tile& tile) {
    WriterOf<Ring> writer(ring, values, task.job);
    Value onwards{};
    Value total{};
    tile.each([&, packing = backward.packing, stride = tile.state_stride(), share = task.of == TableOf::share](
                  size_t cell, Packed lane) {
      ring.unpack(packing, lane, onwards);
      set_product(ring, total, values[cell], onwards);
      for (size_t node = cell + cells; node < nodes; node += cells) {
        lane.at += stride;
        ring.unpack(packing, lane, onwards);
        ring.add_product(total, values[node], onwards);
      }
      share ? writer.set(cell, ring.multiply(total, scale)) : writer.set(cell, total);
    });
  };
  sweep_graph(graph, backward, task.arithmetic, seconds, task.job,
              {.states = resting, .tile = multiply, .total = false});
  return values;
}

}  // namespace

Table sweep_table(Task& task, double seconds) {
  return with_ring(task.arithmetic, [&](const auto& ring) {
    return table_of(task, sums_both_ways(task.of) ? through(ring, task, seconds) : at_ends(ring, task, seconds));
  });
}

}  // namespace gridpaths
