#include "engine/best/prices.hpp"

#include <algorithm>
#include <numeric>

#include "base/integers.hpp"
#include "base/message.hpp"
#include "engine/shortest/roots.hpp"
#include "expr/analysis.hpp"
#include "model/moves.hpp"

namespace gridpaths {
namespace {

constexpr double kBitsOfADouble = 54;
// A best path stands on no node twice, and nodes are numbered in 32 bits.
constexpr double kLongestPath = 0x1p32;

mpz_class power_of_ten(int exponent) {
  mpz_class power;
  mpz_ui_pow_ui(power.get_mpz_t(), 10, exponent);
  return power;
}

double nearest_double(const mpq_class& number) {
  // GMP truncates, so the part that it drops is added back.
  const double truncated = number.get_d();
  if (!std::isfinite(truncated)) refuse_limit("the metric is above 1e308; scale the costs down");
  return truncated + mpq_class(number - truncated).get_d();
}

/// The most digits after the point in a free cell.
int decimal_places(const Graph& graph) {
  if (graph.values.places <= GridValues::kMostPlaces) return graph.values.places;
  int places = 0;
  graph.masks.each_with(graph.layout.free(), 0, graph.cells(),
                        [&](int64_t cell) { places = std::max(places, -graph.values.decimal(cell).tens); });
  return places;
}

template <class Cost>
Cost scaled(expr::Value value, const mpz_class& factor, int sign) {
  if constexpr (std::is_same_v<Cost, int64_t>) {
    if (!fits_int64(factor)) throw NeedsScale{};
    const int64_t whole = to_int64(factor);
    int64_t result = 0;
    if (whole % value.denominator != 0) {
      const bool overflows =
          __builtin_mul_overflow(whole / std::gcd(whole, value.denominator), value.denominator, &result);
      throw NeedsScale{overflows ? 0 : result};
    }
    if (__builtin_mul_overflow(value.numerator, sign * whole / value.denominator, &result)) throw NeedsScale{};
    return result;
  } else {
    return mpq_class(to_mpz(value.numerator), to_mpz(value.denominator)) * factor * sign;
  }
}

mpq_class to_mpq(Int128 whole) { return to_mpz(whole); }
mpq_class to_mpq(const mpq_class& number) { return number; }

}  // namespace

Route route_of_metric(const mpq_class& metric) {
  return {.length = nearest_double(metric), .exact = metric, .found = true};
}

template <class Cost>
Prices<Cost>::Prices(const Model& model, const StateSpace& space, int64_t denominator)
    : model_(model),
      space_(space),
      values_(space.graph().values),
      sign_(model.problem.longest ? -1 : 1),
      reads_cells_(has_costs(model.problem)),
      is_friction_(model.problem.metric == Metric::friction),
      unit_(to_mpz(denominator)) {
  const Problem& problem = model.problem;
  if (std::is_same_v<Cost, int64_t> && reads_cells_) {
    if (!values_.has_fixed_point()) throw NeedsScale{};
    cell_scale_ = std::pow(10, values_.places);
    unit_ = cell_scale_;
  }
  if (problem.cost || problem.metric == Metric::moves || problem.metric == Metric::cost) return;

  std::vector<uint64_t> squares;
  for (const Move move : model.rule->moves)
    squares.push_back(problem.wrap != Wrap::none || model.fits(move) ? dot(move, move) : 0);
  // Ties are kept for sums of up to so many lengths, and a move may count as many.
  double terms = kLongestPath;
  if (problem.slide || problem.rule == Rule::jump) terms *= problem.wrap == Wrap::none ? model.shape().cells() : 0x1p31;
  if (is_friction_) {
    terms *= 2 * std::max({values_.highest, -values_.lowest, 1.0}) * std::pow(10, decimal_places(space.graph()));
    unit_ *= 2;
  }
  Roots roots(squares, std::min(terms, 1e300), kBitsOfADouble);
  lengths_ = std::move(roots.values);
  has_roots_ = roots.unit != 1;
  unit_ *= roots.unit;
}

template <class Cost>
Cost Prices<Cost>::of_cell(uint32_t cell) const {
  if constexpr (std::is_same_v<Cost, int64_t>) {
    const double scaled = values_.numbers[cell] * cell_scale_;
    return static_cast<int64_t>(cell_scale_ == 1 ? scaled : scaled + std::copysign(0.5, scaled));
  } else {
    const Decimal decimal = values_.decimal(cell);
    const mpq_class digits(decimal.negative ? mpz_class(-to_mpz(decimal.digits)) : to_mpz(decimal.digits));
    if (decimal.tens < 0) return digits / power_of_ten(-decimal.tens);
    return digits * power_of_ten(decimal.tens);
  }
}

template <class Cost>
Cost Prices<Cost>::with_friction(uint32_t from, const Arc& arc) const {
  const Cost both = of_cell(from) + of_cell(arc.to.cell);
  Cost cost{};
  if constexpr (std::is_same_v<Cost, int64_t>) {
    if (__builtin_mul_overflow(both, by_label_[arc.label], &cost)) throw NeedsScale{};
  } else {
    cost = both * by_label_[arc.label];
  }
  return cost;
}

template <class Cost>
void Prices<Cost>::learn(uint32_t label) {
  const Label parts = space_.label(label);
  known_.resize(std::max<size_t>(known_.size(), label + 1));
  by_label_.resize(known_.size());
  known_[label] = 1;
  Cost& cost = by_label_[label];
  if (model_.problem.cost) {
    cost = scaled<Cost>(parts.cost, unit_, sign_);
  } else if (lengths_.empty()) {
    cost = sign_;
  } else {
    const Move move = model_.rule->moves[parts.move];
    const int64_t times = move.down != 0    ? parts.way.down / move.down
                          : move.right != 0 ? parts.way.right / move.right
                                            : 0;
    cost = scaled<Cost>({times}, lengths_[parts.move], sign_);
  }
}

template <class Cost>
bool Prices<Cost>::never_gain() const {
  if (reads_cells_) return sign_ > 0 ? values_.lowest >= 0 : values_.highest <= 0;
  const std::optional<Clause>& cost = space_.rules().cost;
  if (!cost) return sign_ > 0;
  expr::Expr tree = cost->tree;
  if (!values_.empty() && cells_are_numbers(model_.problem) && std::max(values_.highest, -values_.lowest) < 0x1p53 &&
      values_.lowest <= values_.highest) {
    const expr::Interval cells{static_cast<int64_t>(std::floor(values_.lowest)),
                               static_cast<int64_t>(std::ceil(values_.highest))};
    tree = expr::narrow(tree, {{kCellSlot, cells}, {kPrevSlot, cells}});
  }
  return sign_ > 0 ? tree->range.least >= 0 : tree->range.most <= 0;
}

template <class Cost>
double Prices<Cost>::metric(const Sum& sum) const {
  if constexpr (std::is_same_v<Cost, int64_t>) {
    return static_cast<double>(sign_ * sum) / unit_.get_d();
  } else {
    return nearest_double(sign_ * sum / unit_);
  }
}

template <class Cost>
Route Prices<Cost>::route_of(const Sum& sum) const {
  Route route = route_of_metric(sign_ * to_mpq(sum) / unit_);
  if (has_roots_) route.exact.reset();
  return route;
}

template class Prices<int64_t>;
template class Prices<mpq_class>;

}  // namespace gridpaths
