#include "engine/flow/flow.hpp"
#include "engine/flow/walkers.hpp"
#include "engine/flow/weighted.hpp"
#include "graph/sums.hpp"
#include "plan/labels.hpp"
#include "plan/tables.hpp"

namespace gridpaths {
namespace {

template <class Ring>
void add_ends(const Ring& ring, const NodeList& list, Task& task, CountsOf<Ring>& cells) {
  const CountsOf<Ring> values = flow(ring, list, direction_of(task.of), task.job);
  WriterOf<Ring> writer(ring, cells, task.job);
  const auto add = [&](size_t vertex) { writer.add(list.facts(vertex).cell, values[vertex]); };
  task.of == TableOf::from_start ? list.each_end(add) : list.each_start(add);
}

/// The ways to a vertex times the ways on from it, summed over those at rest on a cell; for a share, over the count.
template <class Ring, class Form>
CountsOf<Ring> through(const Ring& ring, const Form& dag, Task& task) {
  CountsOf<Ring> before(dag.size());
  CountsOf<Ring> after(dag.size());
  flow_both_ways(ring, dag, task.job, before, after);
  const typename Ring::Value scale = scale_for(ring, task, ring.number(at_starts(ring, dag, after)));
  const bool share = task.of == TableOf::share;
  // Where the vertices are the cells, threads can share them out, and the products can replace a factor.
  constexpr bool kInPlace = std::is_same_v<Form, CellOrder>;
  const size_t piece = kInPlace ? 1 << 14 : dag.size() + 1;
  CountsOf<Ring> cells(kInPlace ? 0 : task.graph().cells());
  task.job.for_each(dag.size() / piece + 1, 4e-9 * static_cast<double>(dag.size()), [&](size_t part) {
    WriterOf<Ring> writer(ring, kInPlace ? before : cells, task.job);
    typename Ring::Value product{};
    for (size_t vertex = part * piece, end = std::min(dag.size(), vertex + piece); vertex < end; ++vertex) {
      task.job.tick_rarely(vertex, dag.size());
      if (!dag.facts(vertex).rests) continue;
      set_product(ring, product, before[vertex], after[vertex]);
      if (share) product = ring.multiply(product, scale);
      kInPlace ? writer.set(vertex, product) : writer.add(dag.facts(vertex).cell, product);
    }
  });
  return std::move(kInPlace ? before : cells);
}

}  // namespace

Table flow_table(const Dag& dag, Task& task) {
  if (task.of == TableOf::flow) return walker_table(dag, task);
  return with_ring(task.arithmetic, [&]<class Ring>(const Ring& ring) {
    if (sums_both_ways(task.of))
      return table_of(task, std::visit([&](const auto& form) { return through(ring, form, task); }, dag));
    if (const auto* const order = std::get_if<CellOrder>(&dag))
      return table_of(task, flow(ring, *order, direction_of(task.of), task.job));
    CountsOf<Ring> cells(task.graph().cells());
    add_ends(ring, std::get<NodeList>(dag), task, cells);
    return table_of(task, std::move(cells));
  });
}

Table flow_table(size_t lists, const std::function<NodeList(size_t)>& list, Task& task) {
  if (is_labelled(task)) {
    CellSums sums(task);
    for (size_t index = 0; index < lists; ++index) add_weighted_ends(list(index), task, sums);
    return sums.finish();
  }
  return with_ring(task.arithmetic, [&]<class Ring>(const Ring& ring) {
    CountsOf<Ring> cells(task.graph().cells());
    for (size_t index = 0; index < lists; ++index) add_ends(ring, list(index), task, cells);
    return table_of(task, std::move(cells));
  });
}

}  // namespace gridpaths
