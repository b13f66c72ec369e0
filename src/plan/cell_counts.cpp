#include "plan/cell_counts.hpp"

#include "base/message.hpp"
#include "engine/flow/flow.hpp"
#include "engine/layers/grid_layers.hpp"
#include "engine/shortest/distances.hpp"
#include "engine/shortest/wave.hpp"
#include "plan/stored.hpp"
#include "plan/sweeps.hpp"

namespace gridpaths {
namespace {

template <class Ring>
class Tabulator {
 public:
  using Value = typename Ring::Value;
  using Cells = CountsOf<Ring>;

  Tabulator(const Ring& ring, const Arithmetic& arithmetic, const Model& model, Stored& stored, bool share)
      : ring_(ring),
        arithmetic_(arithmetic),
        model_(model),
        stored_(stored),
        graph_(stored.graph),
        job_(model.job),
        share_(share) {}

  /// At the goals, or backward at the starts, which are all the free cells.
  Cells at_ends(Direction direction) {
    if (sweeps_whole()) return ends_by_sweep(direction);
    if (model_.problem.shortest && direction == Direction::forward) return shortest_to_each_cell();
    if (!model_.problem.shortest && stored_.lengths && GridLayers::applies(graph_) && allowed(Engine::layers, job_))
      return ends_by_layers(direction);
    const Dag dag = dag_of(model_, stored_);
    if (const CellOrder* const board = std::get_if<CellOrder>(&dag)) return ends_by_flow(*board, direction);
    Cells cells(graph_.cells());
    add_ends(std::get<NodeList>(dag), direction, cells);
    return cells;
  }

  /// The ways to a node times the ways on from it, summed over the states at rest; for a share, over the count.
  Cells through() {
    if (sweeps_whole()) return through_by_sweeps();
    return std::visit([&](const auto& dag) { return through_by_flows(dag); }, dag_of(model_, stored_));
  }

 private:
  [[nodiscard]] bool sweeps_whole() const {
    return !model_.problem.shortest && !stored_.lengths && sweeps(graph_, job_);
  }
  [[nodiscard]] SweepPlan plan_for(Direction direction) const {
    return {graph_.automaton, graph_.layout, graph_.rows(), graph_.cols(), direction, arithmetic_};
  }

  Cells ends_by_sweep(Direction direction) {
    const SweepPlan plan = plan_for(direction);
    const Method method = sweep_method(graph_, plan, arithmetic_, static_cast<double>(graph_.cells()), 1, job_);
    begin(method, arithmetic_, job_);
    Cells cells(graph_.cells());
    const auto read = [&](const Tile& tile) {
      WriterOf<Ring> writer(ring_, cells, job_);
      Value value{}, more{};
      tile.each([&, packing = plan.packing, states = plan.totalled.size()](int64_t cell, Packed lane) {
        ring_.unpack(packing, lane, value);
        for (size_t state = 1; state < states; ++state)
          lane.at += tile.state_stride(), ring_.unpack(packing, lane, more), ring_.add(value, more);
        writer.set(cell, value);
      });
    };
    if (!plan.totalled.empty())
      sweep_graph(graph_, plan, arithmetic_, method.seconds, job_,
                  {.states = plan.totalled, .tile = read, .total = false});
    return cells;
  }

  Cells ends_by_layers(Direction direction) {
    const std::unique_ptr<GridLayers> layers = GridLayers::quickest(graph_, *stored_.lengths, direction, arithmetic_);
    begin(layers->method(arithmetic_), arithmetic_, job_);
    Cells cells(graph_.cells());
    WriterOf<Ring> writer(ring_, cells, job_);
    Value value{};
    layers->run(arithmetic_, job_, [&](Span run, const Packing& packing, Packed lane) {
      for (int64_t cell = run.begin; cell < run.end; ++cell, lane.at += packing.word())
        ring_.unpack(packing, lane, value), writer.add(cell, value);
    });
    return cells;
  }

  Cells ends_by_flow(const CellOrder& board, Direction direction) {
    begin(flow_method(board, arithmetic_, 1, job_), arithmetic_, job_);
    return flow(ring_, board, direction, job_);
  }

  void add_ends(const NodeList& node_list, Direction direction, Cells& cells) {
    begin(flow_method(node_list, arithmetic_, 2, job_), arithmetic_, job_);
    const Cells values = flow(ring_, node_list, direction, job_);
    WriterOf<Ring> writer(ring_, cells, job_);
    const auto add = [&](size_t vertex) { writer.add(node_list.facts(vertex).cell, values[vertex]); };
    direction == Direction::forward ? node_list.each_end(add) : node_list.each_start(add);
  }

  /// Starts that do not compete need a search each.
  Cells shortest_to_each_cell() {
    const bool overall = model_.problem.overall;
    if (const std::optional<Wave> wave = Wave::of(model_, graph_, overall); wave && wave->from_starts())
      return ends_by_flow(wave->to_each_cell(), Direction::forward);
    stored_.unroll();
    const std::vector<Node> starts = all_starts(graph_);
    const size_t together = overall ? starts.size() : 1;
    afford({overall ? 0 : 1e-7 * graph_.nodes() * static_cast<double>(starts.size())}, job_.runtime(),
           "use --overall, or fewer starts");
    begin(search_method(graph_, false), arithmetic_, job_);
    const Weights weights(model_);
    Cells cells(graph_.cells());
    for (size_t first = 0; first < starts.size(); first += together) {
      const auto filter = shortest_from(graph_, weights, std::span(starts).subspan(first, together), job_);
      add_ends(list_nodes(graph_, filter.get(), job_), Direction::forward, cells);
    }
    return cells;
  }

  /// What to multiply each cell by.
  Value scale_for(const Number& count) const {
    if constexpr (std::is_same_v<Ring, Approximate>) {
      if (share_ && is_zero(count)) refuse_input("there is no path, so no cell has a share of the paths");
      if (share_) return {1 / std::get<Approx>(count).mantissa, -std::get<Approx>(count).exponent};
    }
    return ring_.one();
  }

  Cells through_by_sweeps() {
    std::vector<uint32_t> resting;
    for (uint32_t state = 0; state < graph_.automaton.states.size(); ++state) {
      if (graph_.automaton.states[state].rests) resting.push_back(state);
    }
    const size_t cells = graph_.cells(), nodes = cells * resting.size();
    const SweepPlan forward = plan_for(Direction::forward), backward = plan_for(Direction::backward);
    const Method method = sweep_method(graph_, forward, arithmetic_, static_cast<double>(nodes), 2, job_);
    begin(method, arithmetic_, job_);

    Cells values(nodes);
    const auto keep = [&](const Tile& tile) {
      WriterOf<Ring> writer(ring_, values, job_);
      Value value{};
      tile.each([&, packing = forward.packing, stride = tile.state_stride()](size_t node, Packed lane) {
        for (; node < nodes; node += cells, lane.at += stride)
          ring_.unpack(packing, lane, value), writer.set(node, value);
      });
    };
    const Value scale = scale_for(sweep_graph(graph_, forward, arithmetic_, method.seconds, job_, {resting, keep}));
    const auto multiply = [&](const Tile& tile) {
      WriterOf<Ring> writer(ring_, values, job_);
      Value onwards{}, total{};
      tile.each([&, packing = backward.packing, stride = tile.state_stride()](size_t cell, Packed lane) {
        ring_.unpack(packing, lane, onwards);
        set_product(total, values[cell], onwards);
        for (size_t node = cell + cells; node < nodes; node += cells) {
          lane.at += stride, ring_.unpack(packing, lane, onwards);
          ring_.add_product(total, values[node], onwards);
        }
        share_ ? writer.set(cell, ring_.multiply(total, scale)) : writer.set(cell, total);
      });
    };
    sweep_graph(graph_, backward, arithmetic_, method.seconds, job_,
                {.states = resting, .tile = multiply, .total = false});
    return values;
  }

  template <class Form>
  Cells through_by_flows(const Form& dag) {
    begin(flow_method(dag, arithmetic_, 4, job_), arithmetic_, job_);
    Cells before(dag.size()), after(dag.size());
    flow_both_ways(ring_, dag, job_, before, after);
    const Value scale = scale_for(ring_.number(at_starts(ring_, dag, after)));
    // A board's vertices are its cells, so threads can share them out, and the products can replace a factor.
    constexpr bool kInPlace = std::is_same_v<Form, CellOrder>;
    const size_t piece = kInPlace ? 1 << 14 : dag.size() + 1;
    Cells cells(kInPlace ? 0 : graph_.cells());
    job_.for_each(dag.size() / piece + 1, 4e-9 * static_cast<double>(dag.size()), [&](size_t part) {
      WriterOf<Ring> writer(ring_, kInPlace ? before : cells, job_);
      Value product{};
      for (size_t vertex = part * piece, end = std::min(dag.size(), vertex + piece); vertex < end; ++vertex) {
        job_.tick_rarely(vertex, dag.size());
        if (!dag.facts(vertex).rests) continue;
        set_product(product, before[vertex], after[vertex]);
        if (share_) product = ring_.multiply(product, scale);
        kInPlace ? writer.set(vertex, product) : writer.add(dag.facts(vertex).cell, product);
      }
    });
    return std::move(kInPlace ? before : cells);
  }

  /// An integer keeps its memory.
  void set_product(Value& product, const Value& a, const Value& b) const {
    if constexpr (std::is_same_v<Ring, Exact>) {
      product = a * b;
    } else {
      product = ring_.multiply(a, b);
    }
  }

  Ring ring_;
  const Arithmetic& arithmetic_;
  const Model& model_;
  Stored& stored_;
  Graph& graph_;
  Job& job_;
  bool share_;
};

Buffer<double> distances(const Model& model, Stored& stored) {
  stored.unroll();
  Graph& graph = stored.graph;
  if (const std::optional<Wave> wave = Wave::of(model, graph, true)) return wave->distances();
  const Weights weights(model);
  return shortest_distances(graph, weights, model.job);
}

}  // namespace

Table tabulate(const Model& model, TableOf of, const Arithmetic& arithmetic) {
  model.source->confirm();
  afford({0, 17 * model.shape().cells()}, model.job.runtime(), "use a smaller grid");
  Stored stored(model);
  const auto table_of = [&](auto store, auto values_of) -> Table {
    const auto owner = std::make_shared<const decltype(store)>(std::move(store));
    return {of, stored.graph.rows(), stored.graph.cols(), values_of(*owner).first(stored.graph.cells()), owner};
  };
  if (of == TableOf::distance)
    return table_of(distances(model, stored),
                    [](const Buffer<double>& cells) { return std::span(cells.data(), cells.size()); });
  return with_ring(arithmetic, [&]<class Ring>(const Ring& ring) {
    Tabulator<Ring> tabulator(ring, arithmetic, model, stored, of == TableOf::share);
    return table_of(of == TableOf::from_start ? tabulator.at_ends(Direction::forward)
                    : of == TableOf::to_goal  ? tabulator.at_ends(Direction::backward)
                                              : tabulator.through(),
                    [](const CountsOf<Ring>& counts) { return counts.values(); });
  });
}

}  // namespace gridpaths
