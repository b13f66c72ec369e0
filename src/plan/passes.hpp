// One pass of an engine, read at each cell where paths end: at the goals, or backward at the starts.
// Each calls add(cell, value), for a cell perhaps several times.
#pragma once

#include "engine/flow/flow.hpp"
#include "plan/count.hpp"
#include "engine/sweep/sweep.hpp"

namespace gridpaths {

/// Calls `add` on any thread, but for one cell on only one. The caller keeps `kept` values.
template <class Ring, class Add>
void sweep_ends(const Ring& /*ring*/, const Arithmetic& arithmetic, const Graph& graph, Direction direction,
                double kept, Job& job, Add add) {
  const SweepPlan plan(graph.machine, graph.layout, graph.rows(), graph.cols(), direction, arithmetic);
  const Method method = sweep_method(plan, arithmetic, bits_of(graph.machine, graph.longest_path), kept);
  begin(method, arithmetic, job);
  const Bits ends = graph.masks.bits(plan.views[SweepPlan::kTotalView].bit);
  const auto read = [&](const Tile& tile) {
    typename Ring::Value value{};
    tile.each([&](int64_t cell, Packed lane) {
      for (size_t left = (ends.plane[cell] & ends.bit) != 0 ? plan.totalled.size() : 0; left > 0;
           --left, lane.at += tile.state_stride()) {
        unpack(plan.packing, lane, value);
        add(cell, value);
      }
    });
  };
  sweep_graph(graph, plan, arithmetic, method.seconds, job, {plan.totalled, read});
}

template <class Ring, class Add>
void network_ends(const Ring& ring, const Arithmetic& arithmetic, const Network& network, Direction direction, Job& job,
                  Add add) {
  begin(flow_method(network, arithmetic, 2, job), arithmetic, job);
  const Values<Ring> values = flow(ring, network, direction, job);
  if (direction == Direction::backward) {
    for (const uint32_t start : network.starts) add(network.vertices[start].cell, values[start]);
    return;
  }
  for (size_t vertex = 0; vertex < network.size(); ++vertex) {
    if (network.vertices[vertex].ends) add(network.vertices[vertex].cell, values[vertex]);
  }
}

}  // namespace gridpaths
