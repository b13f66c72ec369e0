#include "engine/avoiding/scoring.hpp"

#include "base/integers.hpp"
#include "base/message.hpp"
#include "engine/best/prices.hpp"
#include "engine/shortest/roots.hpp"
#include "model/moves.hpp"

namespace gridpaths::avoiding {

Scoring::Scoring(const Model& model, const Graph& graph)
    : problem_(model.problem), graph_(graph), metric_(model.problem.metric.value_or(Metric::length)) {}

mpq_class Scoring::value_at(uint32_t cell) const {
  const Decimal decimal = graph_.values.decimal(cell);
  mpz_class power;
  mpz_ui_pow_ui(power.get_mpz_t(), 10, std::abs(decimal.tens));
  const mpq_class digits(decimal.negative ? mpz_class(-to_mpz(decimal.digits)) : to_mpz(decimal.digits));
  return decimal.tens < 0 ? mpq_class(digits / power) : mpq_class(digits * power);
}

Price Scoring::price_of(uint32_t from, const WholeMove& move) const {
  if (metric_ == Metric::moves) return {1};
  if (metric_ == Metric::cost) return {value_at(move.to)};
  const auto square = static_cast<uint64_t>(dot(move.way, move.way));
  return {metric_ == Metric::friction ? mpq_class((value_at(from) + value_at(move.to)) / 2) : mpq_class(1), square};
}

Price Scoring::price_of_start(uint32_t cell) const { return {metric_ == Metric::cost ? value_at(cell) : mpq_class(0)}; }

void Scoring::settle(const std::vector<Price>& prices, double terms) {
  constexpr double kBitsOfResult = 48;
  terms_ = terms;
  mpq_class largest = 1;
  roots_[1] = 1;
  for (const Price& price : prices) {
    denominator_ = lcm(denominator_, price.factor.get_den());
    largest = std::max<mpq_class>(largest, abs(price.factor));
    roots_[price.square] = 1;
  }
  if (roots_.size() == 1) return;
  std::vector<uint64_t> squares;
  squares.reserve(roots_.size());
  for (const auto& [square, root] : roots_) squares.push_back(square);
  const Roots roots(squares, terms * mpq_class(largest * denominator_).get_d(), kBitsOfResult);
  for (size_t index = 0; index < squares.size(); ++index) roots_[squares[index]] = roots.values[index];
  unit_ = roots.unit;
}

Score Scoring::score_of(const Price& price) const {
  const mpq_class scaled = price.factor * denominator_ * roots_.at(price.square);
  if (scaled.get_den() != 1) {
    refuse_limit(
        "--cost: with trackers or turns, self-avoiding paths take only costs with small denominators, and not ",
        price.factor.get_str(), "; round it with //");
  }
  if (std::abs(scaled.get_d()) * terms_ > 0x1p118) {
    refuse_limit(
        "comparing these self-avoiding paths exactly would take more than 118 bits; round the costs to fewer "
        "digits, or use --metric moves");
  }
  return problem_.longest ? -to_int128(scaled.get_num()) : to_int128(scaled.get_num());
}

mpq_class Scoring::metric_of(Score score) const {
  // Under a bottleneck, a path of no moves may have met no cost at all.
  if (score == -kEndless) return 0;
  return mpq_class(to_mpz(problem_.longest ? -score : score)) / (denominator_ * unit_);
}

Route Scoring::route_of(Score score) const {
  Route route = route_of_metric(metric_of(score));
  if (unit_ != 1) route.exact.reset();
  return route;
}

double Scoring::excess(Score score, Score best) const {
  return route_of_metric(abs(metric_of(score) - metric_of(best))).length;
}

}  // namespace gridpaths::avoiding
