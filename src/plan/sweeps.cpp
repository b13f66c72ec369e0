#include "plan/sweeps.hpp"

#include <mutex>

#include "model/transpose.hpp"

namespace gridpaths {

bool sweeps(const Graph& graph, const Job& job) {
  return allowed(Engine::sweep, job) && graph.reach.empty() && frame_of(graph.automaton);
}

bool turn_for_sweep(Graph& graph, const Job& job) {
  const bool turn = allowed(Engine::sweep, job) && graph.reach.empty() && !frame_of(graph.automaton) &&
                    frame_of(transposed(graph.automaton));
  if (turn) transpose(graph);
  return turn;
}

double bits_of(const Automaton& automaton, std::optional<uint64_t> moves) {
  return static_cast<double>(moves.value_or(0)) * automaton.growth();
}

Method sweep_method(const SweepPlan& plan, const Arithmetic& arithmetic, double bits, double kept) {
  // On a narrow grid, few moves can go the short way, and that limits the choices more than their number does.
  const auto shorter = static_cast<double>(std::min(plan.rows, plan.cols)),
             longer = static_cast<double>(std::max(plan.rows, plan.cols));
  const double words = words_per_value(arithmetic, plan.views.size() == 4 && plan.slots <= 3
                                                       ? std::min(bits, shorter * std::log2(4 * longer / shorter))
                                                       : bits);
  const Cost cost = plan.cost(words);
  const double kept_bytes = kept * (8 * words + (arithmetic.kind == Arithmetic::Kind::exact ? 16 : 0));
  return {Engine::sweep, "every move goes forward, so a few rows at a time are enough",
          cost.seconds + 2e-10 * kept_bytes, cost.bytes + kept_bytes};
}

Method sweep_method(const Graph& graph, const SweepPlan& plan, const Arithmetic& arithmetic, double kept, int factors,
                    Job& job) {
  const Method worst = sweep_method(plan, arithmetic, factors * bits_of(graph.automaton, graph.longest_path), kept);
  const Method least = sweep_method(plan, arithmetic, 0, kept);
  if (affordable({worst.seconds, worst.bytes}, job.runtime()) ||
      !affordable({least.seconds, least.bytes}, job.runtime()))
    return worst;

  const SweepPlan rough(graph.automaton, graph.layout, graph.rows(), graph.cols(), plan.direction,
                        Arithmetic::approximate());
  std::mutex mutex;
  double bits = 0;
  const auto measure = [&](const Tile& tile) {
    int64_t largest = 0;
    tile.each([&](int64_t /*cell*/, Packed lane) {
      Approx value;
      Approximate::unpack(rough.packing, lane, value);
      largest = std::max(largest, value.exponent);
    });
    const std::scoped_lock lock(mutex);
    bits = std::max(bits, static_cast<double>(largest) + 64);
  };
  sweep_graph(graph, rough, Arithmetic::approximate(), least.seconds, job, {rough.totalled, measure});
  return sweep_method(plan, arithmetic, factors * bits, kept);
}

}  // namespace gridpaths
