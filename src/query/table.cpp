#include "gridpaths/table.hpp"

#include "base/message.hpp"
#include "engine/layers/grid_layers.hpp"
#include "plan/passes.hpp"
#include "engine/shortest/wave.hpp"

namespace gridpaths {
namespace {

template <class Store>
Table table_of(TableOf of, const Graph& graph, Store values) {
  const auto owner = std::make_shared<const Store>(std::move(values));
  return {of, graph.rows(), graph.cols(), std::span(owner->data(), owner->size()), owner};
}

template <class Ring>
class Tabulator {
 public:
  using Value = typename Ring::Value;

  Tabulator(const Ring& ring, const Arithmetic& arithmetic, const Model& model, Bounded& bounded)
      : ring_(ring),
        arithmetic_(arithmetic),
        model_(model),
        bounded_(bounded),
        graph_(bounded.graph),
        job_(model.job) {}

  Values<Ring> at_ends(Direction direction) {
    if (const std::optional<Wave> wave =
            direction == Direction::forward ? Wave::of(model_, graph_, model_.problem.overall) : std::nullopt) {
      begin(wave->method(arithmetic_, true), arithmetic_, job_);
      return wave->to_each_cell(ring_, job_);
    }
    Values<Ring> cells(graph_.cells());
    const auto add = [&](int64_t cell, const Value& value) { ring_.add(cells[cell], value); };
    const bool shortest = model_.problem.shortest;
    if (!shortest && !bounded_.lengths && sweeps(graph_, job_)) {
      sweep_ends(ring_, arithmetic_, graph_, direction, static_cast<double>(graph_.cells()), job_, add);
    } else if (!shortest && bounded_.lengths && GridLayers::applies(graph_) && allowed(Engine::layers, job_)) {
      GridLayers layers(graph_, *bounded_.lengths, direction);
      begin(layers.method(arithmetic_), arithmetic_, job_);
      Value value{};
      layers.run(arithmetic_, job_, [&](int64_t cell, const Packing& packing, Packed lane) {
        unpack(packing, lane, value), add(cell, value);
      });
    } else if (shortest && direction == Direction::forward) {
      bounded_.unroll();
      const Weights weights(model_);
      const std::vector<Node> starts = all_starts(graph_);
      const size_t together = model_.problem.overall ? starts.size() : 1;
      afford({model_.problem.overall ? 0 : 1e-7 * graph_.nodes() * static_cast<double>(starts.size())}, job_.runtime(),
             "use --overall, or fewer starts");
      for (size_t first = 0; first < starts.size(); first += together) {
        const auto filter = shortest_from(graph_, weights, std::span(starts).subspan(first, together), job_);
        network_ends(ring_, arithmetic_, build_network(graph_, filter.get(), job_), direction, job_, add);
      }
    } else {
      network_ends(ring_, arithmetic_, network_of(model_, bounded_), direction, job_, add);
    }
    return cells;
  }

  /// The ways to a node times the ways on from it, summed over the states at rest. With `share`, over the count.
  Values<Ring> through(bool share) {
    share_ = share;
    return !model_.problem.shortest && !bounded_.lengths && sweeps(graph_, job_) ? through_by_sweeps()
                                                                                 : through_by_flows();
  }

 private:
  /// What to multiply each cell by.
  Value scale_for(const Number& count) const {
    if constexpr (std::is_same_v<Ring, Approximate>) {
      if (share_ && is_zero(count)) refuse_input("there is no path, so no cell has a share of the paths");
      if (share_) return {1 / std::get<Approx>(count).mantissa, -std::get<Approx>(count).exponent};
    }
    return ring_.one();
  }

  Values<Ring> through_by_sweeps() {
    std::vector<uint32_t> resting;
    for (uint32_t state = 0; state < graph_.machine.states.size(); ++state) {
      if (graph_.machine.states[state].rests) resting.push_back(state);
    }
    const size_t cells = graph_.cells();
    const SweepPlan forward(graph_.machine, graph_.layout, graph_.rows(), graph_.cols(), Direction::forward,
                            arithmetic_);
    const SweepPlan backward(graph_.machine, graph_.layout, graph_.rows(), graph_.cols(), Direction::backward,
                             arithmetic_);
    const Method method = sweep_method(forward, arithmetic_, 2 * bits_of(graph_.machine, graph_.longest_path),
                                       static_cast<double>(cells * resting.size()));
    begin(method, arithmetic_, job_);
    Values<Ring> values(cells * resting.size());
    const auto keep = [&](const Tile& tile) {
      tile.each([&](size_t cell, Packed lane) {
        for (; cell < values.size(); cell += cells, lane.at += tile.state_stride())
          unpack(forward.packing, lane, values[cell]);
      });
    };
    const Value scale = scale_for(sweep_graph(graph_, forward, arithmetic_, method.seconds, job_, {resting, keep}));
    const auto multiply = [&](const Tile& tile) {
      Value onwards{};
      tile.each([&](size_t cell, Packed lane) {
        unpack(backward.packing, lane, onwards);
        Value total = ring_.multiply(values[cell], onwards);
        for (size_t node = cell + cells; node < values.size(); node += cells) {
          lane.at += tile.state_stride();
          unpack(backward.packing, lane, onwards);
          ring_.add_product(total, values[node], onwards);
        }
        values[cell] = share_ ? ring_.multiply(total, scale) : std::move(total);
      });
    };
    sweep_graph(graph_, backward, arithmetic_, method.seconds, job_, {resting, multiply});
    values.resize(cells);
    return values;
  }

  Values<Ring> through_by_flows() {
    const Network network = network_of(model_, bounded_);
    begin(flow_method(network, arithmetic_, 4, job_), arithmetic_, job_);
    const Values<Ring> before = flow(ring_, network, Direction::forward, job_),
                       after = flow(ring_, network, Direction::backward, job_);
    Value count{};
    for (const uint32_t start : network.starts) ring_.add(count, after[start]);
    const Value scale = scale_for(ring_.number(count));
    Values<Ring> cells(graph_.cells());
    for (size_t vertex = 0; vertex < network.size(); ++vertex) {
      job_.tick_rarely(vertex, network.size());
      if (network.vertices[vertex].rests)
        ring_.add_product(cells[network.vertices[vertex].cell], before[vertex], after[vertex]);
    }
    for (size_t cell = 0; share_ && cell < cells.size(); ++cell) {
      if (!ring_.is_zero(cells[cell])) cells[cell] = ring_.multiply(cells[cell], scale);
    }
    return cells;
  }

  Ring ring_;
  const Arithmetic& arithmetic_;
  const Model& model_;
  Bounded& bounded_;
  const Graph& graph_;
  Job& job_;
  bool share_ = false;
};

Table distances(const Model& model, Bounded& bounded) {
  bounded.unroll();
  const Graph& graph = bounded.graph;
  if (const std::optional<Wave> wave = Wave::of(model, graph, true))
    return table_of(TableOf::distance, graph, wave->distances(model.job));
  const Weights weights(model);
  const std::unique_ptr<PathFilter> search = shortest_from(graph, weights, all_starts(graph), model.job);
  Buffer<double> cells(graph.cells());
  for (uint32_t cell = 0; cell < cells.size(); ++cell) {
    model.job.tick_rarely(cell, cells.size());
    cells[cell] = static_cast<double>(search->distance(cell));
    if (std::isinf(cells[cell])) refuse_limit("a distance is above 1e308; scale the costs down");
  }
  return table_of(TableOf::distance, graph, std::move(cells));
}

}  // namespace

Table table(const Grid& grid, const Problem& problem, TableOf of, const Arithmetic& arithmetic,
            const Runtime& runtime) {
  const bool from_starts = of == TableOf::from_start || of == TableOf::distance,
             whole = of != TableOf::share && of != TableOf::distance;
  if (from_starts && problem.stop_at_goal)
    refuse_usage("--stop-at-goal has no meaning with --of from-start or distance, where each cell is the goal in turn");
  if (!whole && arithmetic.kind == Arithmetic::Kind::modular)
    refuse_usage("--mod has no meaning with --of share or distance");
  // Named starts and goals stay, since they free their characters.
  Problem posed = problem;
  if (from_starts) posed.goals.push_back(Cells::all());
  if (of == TableOf::to_goal)
    posed.starts.push_back(Cells::all()), posed.overall = problem.overall && !problem.shortest;
  if (of == TableOf::distance) posed.shortest = true;
  const Arithmetic used = whole ? arithmetic : Arithmetic::approximate();

  Job job(runtime);
  return with_model(grid, posed, job, [&](const Model& model) {
    model.source->confirm();
    afford({0, 17 * model.shape().cells()}, runtime, "use a smaller grid");
    Bounded bounded(model, model.machine());
    if (of == TableOf::distance) return distances(model, bounded);
    return with_ring(used, [&]<class Ring>(const Ring& ring) {
      Tabulator<Ring> tabulator(ring, used, model, bounded);
      if (of == TableOf::through || of == TableOf::share)
        return table_of(of, bounded.graph, tabulator.through(of == TableOf::share));
      return table_of(of, bounded.graph, tabulator.at_ends(from_starts ? Direction::forward : Direction::backward));
    });
  });
}

}  // namespace gridpaths
