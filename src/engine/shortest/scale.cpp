#include "engine/shortest/scale.hpp"

#include <cfloat>

namespace gridpaths {

Scale::Scale(const Graph& graph, const Weights& weights, double precision) {
  const bool slides = std::ranges::any_of(graph.automaton.links,
                                          [](const Link& link) { return !link.is_move && link.offset != Move{}; });
  // A best path visits no node twice.
  const double moves = graph.longest_path && !slides
                           ? std::min(graph.nodes(), static_cast<double>(*graph.longest_path) + 1)
                           : graph.nodes();
  if (weights.metric == Metric::length) {
    const int64_t farthest = graph.reach.empty() ? 1 : std::max(graph.rows(), graph.cols());
    Roots roots(weights.squares, moves * static_cast<double>(farthest), precision);
    steps = std::move(roots.values), unit = roots.unit;
    least_bits = static_cast<int>(mpz_sizeinbase(unit.get_mpz_t(), 2)) - 1;
    for (const mpz_class& step : steps)
      most_bits = std::max(most_bits, static_cast<int>(mpz_sizeinbase(mpz_class(step * farthest).get_mpz_t(), 2)));
    most_bits = std::max(most_bits, least_bits + 1);
  } else if (weights.metric == Metric::cost) {
    // In bits. A decimal is far from the number that it stands for only if that is a subnormal float.
    const double rounding = weights.lowest < FLT_MIN ? 1 : 1e-6;
    const auto bits_of = [&](double cost) { return std::log2(cost) - weights.least_tens * std::log2(10.0); };
    mpz_ui_pow_ui(unit.get_mpz_t(), 10, -weights.least_tens);
    least_bits = static_cast<int>(std::max(0.0, bits_of(std::min(weights.lowest, weights.highest)) - rounding));
    most_bits = static_cast<int>(bits_of(weights.highest) + rounding) + 1;
    for (steps = {1}; std::ssize(steps) < most_bits / 3 + 2;) steps.emplace_back(steps.back() * 10);
  }
  bits = most_bits + std::log2(moves + 2) + 0.1;
}

}  // namespace gridpaths
