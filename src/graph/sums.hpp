// Sums over a NodeList or a CellOrder, in any ring.
#pragma once

#include "graph/cell_order.hpp"
#include "graph/node_list.hpp"
#include "number/counts.hpp"

namespace gridpaths {

/// The value of each vertex, in `counts`, which are zero.
template <class Ring, class Dag>
void flow(const Ring& ring, const Dag& dag, Direction direction, Job& job, CountsOf<Ring>& counts) {
  WriterOf<Ring> writer(ring, counts, job);
  if (direction == Direction::backward)
    return dag.each_vertex(direction, job,
                           [&](size_t vertex, bool ends, auto links) { writer.pull(vertex, ends, links); });
  dag.each_start([&, one = ring.one()](size_t start) { writer.set(start, one); });
  dag.each_vertex(direction, job, [&](size_t vertex, bool /*ends*/, auto links) { writer.push(vertex, links); });
}

template <class Ring, class Dag>
CountsOf<Ring> flow(const Ring& ring, const Dag& dag, Direction direction, Job& job) {
  CountsOf<Ring> counts(dag.size());
  flow(ring, dag, direction, job, counts);
  return counts;
}

/// Both directions at once.
template <class Ring, class Dag>
void flow_both_ways(const Ring& ring, const Dag& dag, Job& job, CountsOf<Ring>& before, CountsOf<Ring>& after) {
  job.for_each(2, 8e-9 * static_cast<double>(dag.size()), [&](size_t side) {
    flow(ring, dag, side == 0 ? Direction::forward : Direction::backward, job, side == 0 ? before : after);
  });
}

/// The number of paths, from the values of a backward flow.
template <class Ring, class Dag>
typename Ring::Value at_starts(const Ring& ring, const Dag& dag, const CountsOf<Ring>& counts) {
  typename Ring::Value total{};
  dag.each_start([&](size_t start) { ring.add(total, counts[start]); });
  return total;
}

}  // namespace gridpaths
