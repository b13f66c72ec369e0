#include "plan/count.hpp"

#include "engine/flow/flow.hpp"
#include "engine/formula/formula.hpp"
#include "engine/hops/cell_hops.hpp"
#include "engine/hops/power.hpp"
#include "engine/layers/grid_layers.hpp"
#include "engine/scan/rows.hpp"
#include "engine/scan/scan.hpp"
#include "engine/shortest/distances.hpp"
#include "engine/shortest/wave.hpp"
#include "graph/reach.hpp"
#include "model/mask_reader.hpp"
#include "model/transpose.hpp"
#include "plan/stored.hpp"
#include "plan/sweeps.hpp"

namespace gridpaths {
namespace {

// No engine that visits the cells takes less for each.
constexpr double kLeastSecondsPerCell = 1e-10;
// Finding the nodes that matter, for hops and power.
constexpr double kSecondsPerNodeToSearch = 3e-8;
// Row by row, a scan beats the sweep on this many rows, and loses to the scan from both ends on shorter rows than this.
constexpr int64_t kFewRows = 5, kShortRow = 32;
// Up to here, hopping over every cell costs less than finding those that matter.
constexpr uint64_t kFewHops = 100;
// Rounding in doubles stays far below 1e-9 for this many moves.
constexpr uint64_t kLongestInDoubles = 10'000'000;

Number count_bounded(const Graph& graph, Lengths lengths, const Arithmetic& arithmetic, Job& job) {
  if (!graph.reach.empty() && Exits::applies(graph) && lengths.most <= kFewHops && allowed(Engine::hops, job))
    return hop_over_all_cells(graph, lengths, arithmetic, job);
  const bool rounds = arithmetic.kind == Arithmetic::Kind::approximate && lengths.most > kLongestInDoubles;
  std::vector<Method> methods;
  std::unique_ptr<GridLayers> layers;
  if (GridLayers::applies(graph) && !rounds)
    layers = GridLayers::quickest(graph, lengths, Direction::forward, arithmetic);
  if (layers) methods.push_back(layers->method(arithmetic));
  std::optional<TransferMatrix> hops;
  const bool small = graph.nodes() < 1e5 || lengths.most > 1000;
  if (!layers || (job.runtime().engine ? !allowed(Engine::layers, job)
                                       : small && methods[0].seconds > 2 * kSecondsPerNodeToSearch * graph.nodes())) {
    hops.emplace(graph, job);
    if (!rounds) methods.push_back(hops->method(lengths, arithmetic));
    methods.push_back(power_method(*hops, graph.automaton.growth(), lengths, arithmetic, job));
  }
  const Method& method = pick(methods, job);
  begin(method, arithmetic, job);
  if (method.engine == Engine::hops) return hops->total(lengths, arithmetic, job);
  if (method.engine == Engine::power) return power_total(*hops, lengths, arithmetic, job);
  Number total = as_number(0, arithmetic);
  layers->run(arithmetic, job,
              [&](Span run, const Packing& packing, Packed first) { add_lanes(packing, first, run.size(), total); });
  return finished(total, arithmetic);
}

/// Then a sweep leaves nearly all lanes idle. It still wins on exact counts, where it keeps far fewer.
bool has_too_few_rows(const Model& model, const Arithmetic& arithmetic) {
  const Shape& shape = model.shape();
  return shape.rows <= kFewRows && shape.cols > 1000 && shape.cols < 100'000'000 &&
         arithmetic.kind != Arithmetic::Kind::exact && !model.job.runtime().engine;
}

/// By an engine that keeps a few rows of values, if one applies.
std::optional<Number> count_in_rows(const Model& model, Graph& graph, const Arithmetic& arithmetic) {
  Job& job = model.job;
  turn_for_sweep(graph, job);
  if (sweeps(graph, job) && !has_too_few_rows(model, arithmetic)) {
    SweepPlan plan(graph.automaton, graph.layout, graph.rows(), graph.cols(), Direction::forward, arithmetic);
    plan.skip_copies();
    const Method method = sweep_method(plan, arithmetic, bits_of(graph.automaton, graph.longest_path));
    begin(method, arithmetic, job);
    return sweep_graph(graph, plan, arithmetic, method.seconds, job);
  }
  if (!allowed(Engine::scan, job) || !graph.reach.empty()) return std::nullopt;
  if (!job.runtime().engine && reaches_little(graph, nullptr, kSearchTrial)) return std::nullopt;

  // The scan from both ends has two threads, which pays on wide numbers.
  const bool prefers_both_ends =
      scan_applies(graph) &&
      (graph.cols() < kShortRow || (words_per_value(arithmetic, 0) > 1 && graph.rows() > kFewRows));
  if (!prefers_both_ends) {
    if (!RowScan::of(graph.automaton) && RowScan::of(transposed(graph.automaton))) transpose(graph);
    if (const std::optional<RowScan> rows = RowScan::of(graph.automaton)) return rows->total(graph, arithmetic, job);
  }
  return scan_applies(graph) ? scan_total(graph, arithmetic, job) : std::nullopt;
}

Number count_stored(const Model& model, Automaton automaton, const Arithmetic& arithmetic) {
  Job& job = model.job;
  Stored stored(model, std::move(automaton));
  Graph& graph = stored.graph;
  if (!model.problem.shortest && job.runtime().engine != Engine::flow) {
    if (stored.lengths) return count_bounded(graph, *stored.lengths, arithmetic, job);
    if (std::optional<Number> total = count_in_rows(model, graph, arithmetic)) return std::move(*total);
  }
  if (const std::optional<Wave> wave = Wave::of(model, graph, model.problem.overall); wave && wave->from_starts())
    return wave->total(arithmetic);
  return std::visit([&](const auto& dag) { return flow_total(dag, arithmetic, job); }, dag_of(model, stored));
}

}  // namespace

Number count_paths(const Model& model, const Arithmetic& arithmetic) {
  Job& job = model.job;
  const Shape& shape = model.shape();
  const std::optional<Formula> formula = allowed(Engine::formula, job) ? Formula::of(model, arithmetic) : std::nullopt;
  std::vector<Method> methods;
  if (formula) methods.push_back(formula->method());
  const auto by_formula = [&] { return begin(methods[0], arithmetic, job), formula->count(job); };
  if (formula && (job.runtime().engine || methods[0].seconds < 1e-5 + kLeastSecondsPerCell * shape.cells()))
    return by_formula();

  Automaton automaton = model.automaton();
  const std::optional<Frame> frame =
      model.lengths || model.problem.shortest || model.rule->scaled ? std::nullopt : frame_of(automaton);
  if (frame && frame->row_sign > 0 && allowed(Engine::sweep, job) &&
      (formula || !has_too_few_rows(model, arithmetic))) {
    SweepPlan plan(automaton, model.layout, shape.rows, shape.cols, Direction::forward, arithmetic);
    plan.skip_copies();
    Method& sweep = methods.emplace_back(sweep_method(plan, arithmetic, bits_of(automaton, model.longest_path)));
    sweep.seconds += kLeastSecondsPerCell * shape.cells();
    sweep.bytes += 2 * Feed{model, plan.lanes, plan.depth, 0}.bytes();
    if (pick(methods, job).engine == Engine::formula) return by_formula();
    begin(sweep, arithmetic, job);
    return sweep_stream(model, plan, arithmetic, sweep.seconds);
  }
  if (formula && (methods[0].seconds < 1e-9 * shape.cells() || shape.cells() > 1e9)) return by_formula();
  return count_stored(model, std::move(automaton), arithmetic);
}

uint64_t count_starts(const Model& model) {
  Stored stored(model);
  const Graph& graph = stored.graph;
  if (stored.lengths && !model.problem.overall) {
    return std::ranges::count(power_reaches(TransferMatrix(graph, model.job), *stored.lengths, model.job), true);
  }
  stored.unroll();
  uint64_t starts = 0;
  const Engine engine =
      model.job.runtime().engine == Engine::scan && Exits::applies(graph) ? Engine::scan : Engine::flow;
  begin({engine, "a search back from the goals finds the starts", 1e-8 * graph.nodes(), 2 * graph.nodes()},
        Arithmetic::modulo(2), model.job);
  if (model.problem.overall) {
    const Weights weights(model);
    const std::unique_ptr<PathFilter> best = shortest_paths(graph, weights, true, model.job);
    graph.each_start([&](Node start) { starts += best->starts(start) ? 1 : 0; });
    return starts;
  }
  const NodeSet useful = leading_to_goals(graph, model.job);
  const NodeSet marked = cells_with(graph, graph.layout.start(), model.job);
  for (int64_t cell = 0; cell < graph.cells(); cell += 64)
    starts += std::popcount(marked.words[cell / 64] & useful.word_from(graph.automaton.initial * graph.cells() + cell));
  return starts;
}

}  // namespace gridpaths
