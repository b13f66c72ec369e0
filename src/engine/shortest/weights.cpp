#include "engine/shortest/weights.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "base/message.hpp"
#include "engine/shortest/roots.hpp"
#include "model/moves.hpp"

namespace gridpaths {
namespace {

/// A cost that about one cell in sixteen undercuts, other than those that cost nothing.
double low_cost(const Graph& graph, const double* costs) {
  constexpr uint64_t kSamples = 256;
  constexpr uint64_t kStride = 0x9E3779B97F4A7C15;
  const uint64_t cells = graph.cells();
  std::vector<double> sample;
  for (uint64_t i = 0; i < std::min(kSamples, cells); ++i) {
    const uint64_t cell = cells <= kSamples ? i : (i * kStride >> 32) * cells >> 32;
    if (graph.masks.has(cell, graph.layout.free()) && costs[cell] > 0) sample.push_back(costs[cell]);
  }
  if (sample.empty()) return 0;
  const auto low = sample.begin() + std::ssize(sample) / 16;
  std::ranges::nth_element(sample, low);
  return *low;
}

}  // namespace

bool Weights::suit(const Model& model) {
  const Problem& problem = model.problem;
  // The graph takes a slide a cell at a time, and friction needs both of its ends at once.
  return !problem.cost && !problem.longest && !problem.bottleneck &&
         !(problem.metric == Metric::friction && problem.slide);
}

bool Weights::suit_cells(const Model& model, const Graph& graph) {
  if (!has_costs(model.problem)) return true;
  const GridValues& values = graph.values;
  const bool friction = model.problem.metric == Metric::friction;
  const auto is_cost = [&](double number) { return std::isfinite(number) && !(friction && number < 0); };
  if (values.lowest > values.highest || (is_cost(values.lowest) && is_cost(values.highest))) return values.lowest >= 0;
  graph.masks.each_with(graph.layout.free(), 0, graph.cells(), [&](int64_t cell) {
    if (is_cost(values.numbers[cell])) return;
    const std::string text = Symbol::of_number(values.numbers[cell]).text();
    refuse_input("the cell ", graph.numbering.text(graph.cell_at(cell)), " holds ", text, ", and --metric ",
                 friction ? "friction needs numbers from 0 up" : "cost needs finite numbers",
                 "; to wall such cells off, use --wall value:", text, friction ? " or --threshold 0" : "");
  });
  return false;
}

Weights::Weights(const Model& model, const Graph& whole)
    : graph(whole), metric(model.problem.metric.value_or(Metric::length)), steps(model.steps.size(), 1) {
  for (const Step& step : model.steps) squares.push_back(model.fits(step.offset) ? dot(step.way, step.way) : 0);
  if (has_costs(model.problem)) scale_costs();
  if (metric == Metric::length || metric == Metric::friction) scale_lengths();
}

void Weights::scale_costs() {
  constexpr int kMostPlaces = 6;
  const GridValues& values = graph.values;
  const double highest = std::max(values.highest, 0.0);
  costs = values.numbers.data();
  has_free_moves = values.lowest == 0;
  if (values.has_fixed_point() && values.places <= kMostPlaces) {
    unit = std::pow(10, values.places);
  } else {
    exact_below = 0;
    // The longest path must not overflow.
    if (highest > 1e270) unit = 0x1p-128;
  }
  if (unit != 1) {
    scaled_costs_.resize(graph.cells());
    // Adding and taking away 2^52 rounds to a whole number.
    const double rounding = exact_below == 0 ? 0 : 0x1p52;
    std::ranges::transform(values.numbers, scaled_costs_.begin(),
                           [factor = unit, rounding](double cost) { return cost * factor + rounding - rounding; });
    costs = scaled_costs_.data();
  }
  heaviest = std::max(highest * unit, DBL_MIN);
  light = low_cost(graph, costs);
  if (light == 0) light = heaviest;
  if (metric != Metric::friction) return;
  // A link is charged the sum of its two cells, not their mean.
  unit *= 2;
  light *= 2;
  heaviest *= 2;
}

void Weights::scale_lengths() {
  if (exact_below != 0 && root_degree(squares) <= 2) {
    // A single root becomes a fraction p/q that is as near as a double. No fraction with a smaller denominator lies
    // between the two, so sums compare as they should while they hold the root fewer than q times.
    const Roots roots(squares, 1, 52);
    const double denominator = roots.unit.get_d();
    std::ranges::transform(roots.values, steps.begin(), [](const mpz_class& value) { return value.get_d(); });
    unit *= denominator;
    if (denominator > 1) exact_below = std::min(exact_below, denominator * denominator);
  } else {
    if (root_degree(squares) > 1) exact_below = 0;
    std::ranges::transform(squares, steps.begin(),
                           [](uint64_t square) { return std::sqrt(static_cast<double>(square)); });
  }
  double shortest = HUGE_VAL;
  double longest = 0;
  for (const Link& link : graph.automaton.links) {
    if (!link.is_move) continue;
    const double length = steps[link.bit];
    has_free_moves = has_free_moves || length == 0;
    if (length > 0) shortest = std::min(shortest, length);
    longest = std::max(longest, length);
  }
  if (longest == 0) return;
  light *= shortest;
  heaviest *= graph.reach.empty() ? longest : longest * static_cast<double>(std::max(graph.rows(), graph.cols()));
}

double Weights::metric_of(double sum) const {
  if (std::isinf(sum / unit)) refuse_limit("a distance is above 1e308; scale the costs down");
  return sum / unit;
}

}  // namespace gridpaths
