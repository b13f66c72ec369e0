#include "plan/count.hpp"

#include "engine/layers/grid_layers.hpp"
#include "engine/shortest/corridor.hpp"
#include "engine/flow/flow.hpp"
#include "engine/formula/formula.hpp"
#include "engine/hops/power.hpp"
#include "engine/scan/scan.hpp"
#include "engine/sweep/sweep.hpp"
#include "engine/shortest/wave.hpp"
#include "model/mask_reader.hpp"

namespace gridpaths {
namespace {

// No engine that visits the cells takes less for each.
constexpr double kLeastSecondsPerCell = 1e-10;
// Finding the nodes that matter, for hops and power.
constexpr double kSecondsPerNodeToSearch = 3e-8;
// Rounding in doubles stays far below 1e-9 for this many moves.
constexpr uint64_t kLongestInDoubles = 10'000'000;

// A corner costs a first query as much as so many cells cost the general search.
constexpr size_t kCellsPerCorner = 12, kFewCorners = 1000;

Machine transposed(Machine machine) {
  for (Link& link : machine.links) std::swap(link.offset.down, link.offset.right);
  return machine;
}

void transpose(Graph& graph) {
  constexpr int64_t kBlock = 32;
  const int64_t rows = graph.rows(), cols = graph.cols();
  for (const std::span<uint8_t> plane : graph.masks.planes) {
    Buffer<uint8_t> turned(plane.size());
    for (int64_t top = 0; top < rows; top += kBlock) {
      for (int64_t col = 0; col < cols; ++col) {
        for (int64_t row = top; row < std::min(rows, top + kBlock); ++row)
          turned[col * rows + row] = plane[row * cols + col];
      }
    }
    std::ranges::copy(turned, plane.begin());
  }
  std::swap(graph.masks.rows, graph.masks.cols);
  graph.machine = transposed(std::move(graph.machine));
}

Number count_bounded(const Graph& graph, Lengths lengths, const Arithmetic& arithmetic, Job& job) {
  const bool rounds = arithmetic.kind == Arithmetic::Kind::approximate && lengths.most > kLongestInDoubles;
  std::vector<Method> methods;
  std::optional<GridLayers> layers;
  if (GridLayers::applies(graph) && !rounds)
    methods.push_back(layers.emplace(graph, lengths, Direction::forward).method(arithmetic));
  std::optional<Hops> hops;
  const bool small = graph.nodes() < 1e5 || lengths.most > 1000;
  if (!layers || (job.runtime().engine ? !allowed(Engine::layers, job)
                                       : small && methods[0].seconds > 2 * kSecondsPerNodeToSearch * graph.nodes())) {
    hops.emplace(graph, job);
    if (!rounds) methods.push_back(hops->method(lengths, arithmetic));
    methods.push_back(power_method(*hops, graph.machine.growth(), lengths, arithmetic, job));
  }
  const Method& method = pick(methods, job);
  begin(method, arithmetic, job);
  if (method.engine == Engine::hops) return hops->total(lengths, arithmetic, job);
  if (method.engine == Engine::power) return power_total(*hops, lengths, arithmetic, job);
  Number total = as_number(0, arithmetic);
  layers->run(arithmetic, job,
              [&](int64_t /*cell*/, const Packing& packing, Packed value) { add_lanes(packing, value, 1, total); });
  return finished(total, arithmetic);
}

Number count_stored(const Model& model, Machine machine, const Arithmetic& arithmetic) {
  Job& job = model.job;
  Bounded bounded(model, std::move(machine));
  Graph& graph = bounded.graph;
  if (!model.problem.shortest && job.runtime().engine != Engine::flow) {
    if (bounded.lengths) return count_bounded(graph, *bounded.lengths, arithmetic, job);
    turn_for_sweep(graph, job);
    if (sweeps(graph, job)) {
      const SweepPlan plan(graph.machine, graph.layout, graph.rows(), graph.cols(), Direction::forward, arithmetic);
      const Method method = sweep_method(plan, arithmetic, bits_of(graph.machine, graph.longest_path));
      begin(method, arithmetic, job);
      return sweep_graph(graph, plan, arithmetic, method.seconds, job);
    }
    if (scan_applies(graph) && (job.runtime().engine || !reaches_little(graph))) {
      if (std::optional<Number> total = scan_total(graph, arithmetic, job)) return std::move(*total);
    }
  }
  if (const std::optional<Wave> wave = Wave::of(model, graph, model.problem.overall))
    return wave->total(arithmetic, job);
  return flow_total(network_of(model, bounded), arithmetic, job);
}

}  // namespace

Bounded::Bounded(const Model& model, Machine machine)
    : graph(build_graph(model, std::move(machine))), lengths(model.lengths) {
  // A length beyond the number of nodes needs a loop.
  if (!lengths || model.longest_path || static_cast<double>(lengths->most) < graph.nodes() ||
      model.job.runtime().engine)
    return;
  const std::variant<Network, Cell> found = try_network(graph, nullptr, model.job);
  const Network* const network = std::get_if<Network>(&found);
  if (network == nullptr) return;
  const uint64_t beyond = network->size();
  lengths = lengths->least == 0 ? std::nullopt : std::optional(Lengths{std::min(lengths->least, beyond), beyond});
}

void Bounded::unroll() {
  if (!lengths) return;
  graph.machine = unrolled(graph.machine, *lengths);
  graph.longest_path = lengths->most;
  lengths.reset();
}

Network network_of(const Model& model, Bounded& bounded) {
  bounded.unroll();
  if (!model.problem.shortest) return build_network(bounded.graph, nullptr, model.job);
  const Graph& graph = bounded.graph;
  if (CornerMap::applies(model)) {
    const std::vector<Node> starts = all_starts(graph);
    std::vector<Node> goals;
    if (starts.size() == 1) graph.each_end([&](Node goal) { goals.push_back(goal); });
    if (goals.size() == 1) {
      afford({0, 16 * graph.nodes()}, model.job.runtime(), "use a smaller grid");
      const CornerMap map(graph, model.job);
      if (map.corners.size() < kFewCorners + graph.cells() / kCellsPerCorner) {
        Network network;
        Corridor(map).find(graph.cell_at(starts[0].cell), graph.cell_at(goals[0].cell), network, model.job);
        return network;
      }
    }
  }
  const Weights weights(model);
  return build_network(graph, shortest_paths(graph, weights, model.problem.overall, model.job).get(), model.job);
}

bool sweeps(const Graph& graph, const Job& job) {
  return allowed(Engine::sweep, job) && graph.reach.empty() && frame_of(graph.machine);
}

bool turn_for_sweep(Graph& graph, const Job& job) {
  const bool turn = allowed(Engine::sweep, job) && graph.reach.empty() && !frame_of(graph.machine) &&
                    frame_of(transposed(graph.machine));
  if (turn) transpose(graph);
  return turn;
}

double bits_of(const Machine& machine, std::optional<uint64_t> moves) {
  return static_cast<double>(moves.value_or(0)) * machine.growth();
}

Method sweep_method(const SweepPlan& plan, const Arithmetic& arithmetic, double bits, double kept) {
  // On a narrow grid, few moves can go the short way, and that limits the choices more than their number does.
  const auto shorter = static_cast<double>(std::min(plan.rows, plan.cols)),
             longer = static_cast<double>(std::max(plan.rows, plan.cols));
  const double words = words_of(arithmetic, plan.views.size() == 4 && plan.slots <= 3
                                                ? std::min(bits, shorter * std::log2(4 * longer / shorter))
                                                : bits);
  const Cost cost = plan.cost(words);
  const double kept_bytes = kept * (8 * words + (arithmetic.kind == Arithmetic::Kind::exact ? 16 : 0));
  return {Engine::sweep, "every move goes forward, so a few rows at a time are enough",
          cost.seconds + 2e-10 * kept_bytes, cost.bytes + kept_bytes};
}

Number count_paths(const Model& model, const Arithmetic& arithmetic) {
  Job& job = model.job;
  const Shape& shape = model.shape();
  const std::optional<Formula> formula = allowed(Engine::formula, job) ? Formula::of(model, arithmetic) : std::nullopt;
  std::vector<Method> methods;
  if (formula) methods.push_back(formula->method());
  const auto by_formula = [&] { return begin(methods[0], arithmetic, job), formula->count(job); };
  if (formula && (job.runtime().engine || methods[0].seconds < 1e-5 + kLeastSecondsPerCell * shape.cells()))
    return by_formula();

  Machine machine = model.machine();
  const std::optional<Frame> frame =
      model.lengths || model.problem.shortest || model.rule->scaled ? std::nullopt : frame_of(machine);
  if (frame && frame->row_sign > 0 && allowed(Engine::sweep, job)) {
    const SweepPlan plan(machine, model.layout, shape.rows, shape.cols, Direction::forward, arithmetic);
    Method& sweep = methods.emplace_back(sweep_method(plan, arithmetic, bits_of(machine, model.longest_path)));
    sweep.seconds += kLeastSecondsPerCell * shape.cells();
    sweep.bytes += 2 * Feed{model, plan.lanes, plan.depth, 0}.bytes();
    if (pick(methods, job).engine == Engine::formula) return by_formula();
    begin(sweep, arithmetic, job);
    return sweep_stream(model, plan, arithmetic, sweep.seconds);
  }
  if (formula && (methods[0].seconds < 1e-9 * shape.cells() || shape.cells() > 1e9)) return by_formula();
  return count_stored(model, std::move(machine), arithmetic);
}

}  // namespace gridpaths
