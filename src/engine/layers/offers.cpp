// The offers of the layers on a grid.
#include "engine/layers/grid_layers.hpp"
#include "plan/planner.hpp"
#include "plan/tables.hpp"

namespace gridpaths {
namespace {

std::shared_ptr<GridLayers> layers_for(Task& task, Direction direction) {
  const std::optional<Lengths> lengths = task.bounded_lengths();
  if (!lengths || task.would_drift() || !task.worth(task.reading().seconds) || !GridLayers::applies(task.graph()))
    return nullptr;
  return GridLayers::quickest(task.graph(), *lengths, direction, task.arithmetic);
}

Bid<Fraction> total(Task& task) {
  const std::shared_ptr<GridLayers> layers = layers_for(task, Direction::forward);
  if (!layers) return std::nullopt;
  const Method method = layers->method(task.arithmetic);
  const auto run = [=, &task] {
    Number count = as_number(0, task.arithmetic);
    layers->run(task.arithmetic, task.job, [&](Span cells, const Packing& packing, Packed first) {
      add_lanes(packing, first, cells.size(), count);
    });
    return Fraction{finished(count, task.arithmetic)};
  };
  return {{method.reason, {method.seconds, method.bytes}, run}};
}

Bid<Table> table(Task& task) {
  const bool one_pass = holds_counts(task.of) && !sums_both_ways(task.of);
  const std::shared_ptr<GridLayers> layers = one_pass ? layers_for(task, direction_of(task.of)) : nullptr;
  if (!layers) return std::nullopt;
  const Method method = layers->method(task.arithmetic);
  const auto run = [=, &task] {
    return with_ring(task.arithmetic, [&]<class Ring>(const Ring& ring) {
      CountsOf<Ring> counts(task.graph().cells());
      {
        WriterOf<Ring> writer(ring, counts, task.job);
        typename Ring::Value value{};
        layers->run(task.arithmetic, task.job, [&](Span cells, const Packing& packing, Packed lane) {
          for (int64_t cell = cells.begin; cell < cells.end; ++cell, lane.at += packing.word()) {
            ring.unpack(packing, lane, value);
            writer.add(cell, value);
          }
        });
      }
      return table_of(task, std::move(counts));
    });
  };
  return {{method.reason, {method.seconds, method.bytes + 16 * task.model.shape().cells()}, run}};
}

}  // namespace

extern const EngineKind layers_engine{.name = Engine::layers, .total = total, .table = table};

}  // namespace gridpaths
