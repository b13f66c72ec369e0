// The offers of the layers on a grid.
#include "engine/layers/checkpoints.hpp"
#include "engine/layers/layered_paths.hpp"
#include "plan/planner.hpp"
#include "plan/tables.hpp"

namespace gridpaths {
namespace {

constexpr std::string_view kReason = "the length is bounded, and every move has a fixed offset";

std::shared_ptr<GridLayers> layers_for(Task& task, Direction direction) {
  const std::optional<Lengths> lengths = task.bounded_lengths();
  if (!lengths || task.would_drift() || !task.worth(task.reading().seconds) || !GridLayers::applies(task.graph()))
    return nullptr;
  return GridLayers::quickest(task.graph(), *lengths, direction, task.arithmetic);
}

Bid<Fraction> total(Task& task) {
  const std::shared_ptr<GridLayers> layers = layers_for(task, Direction::forward);
  if (!layers) return std::nullopt;
  const Cost cost = layers->cost(task.arithmetic);
  const auto run = [=, &task] {
    Number count = as_number(0, task.arithmetic);
    layers->run(task.arithmetic, task.job, [&](Span cells, const Packing& packing, Packed first) {
      add_lanes(packing, first, cells.size(), count);
    });
    return Fraction{finished(count, task.arithmetic)};
  };
  return {{kReason, cost, run}};
}

Bid<Table> table(Task& task) {
  const bool one_pass = holds_counts(task.of) && !sums_both_ways(task.of);
  const std::shared_ptr<GridLayers> layers = one_pass ? layers_for(task, direction_of(task.of)) : nullptr;
  if (!layers) return std::nullopt;
  const Cost cost = layers->cost(task.arithmetic);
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
  return {{kReason, {cost.seconds, cost.bytes + 16 * task.model.shape().cells()}, run}};
}

Bid<std::unique_ptr<Sampler>> sampler(Task& task) {
  // A value is slower to unpack than to look up, which tells on small grids.
  constexpr double kLeastSeconds = 5e-4;
  const std::optional<Lengths> lengths = task.bounded_lengths();
  if (!lengths || !task.worth(task.reading().seconds) || !GridLayers::applies(task.graph())) return std::nullopt;
  if (task.graph().nodes() * static_cast<double>(lengths->most) > 0x1p62) return std::nullopt;
  // Rows that lie end to end would keep every column in the walkers' cone.
  const auto layers = std::make_shared<GridLayers>(task.graph(), *lengths, Direction::backward, false);
  const Cost cost = Checkpoints::cost(layers->cost({}), lengths->most);
  const auto run = [=, &task] {
    layers->gather_masks(task.job.isa());
    return layered_paths(task.graph(), *lengths, layers, task.job);
  };
  return {{kReason, {kLeastSeconds + cost.seconds, cost.bytes}, run}};
}

}  // namespace

extern const EngineKind layers_engine{.name = Engine::layers, .total = total, .table = table, .sampler = sampler};

}  // namespace gridpaths
