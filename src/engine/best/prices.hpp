// What each move of a state space costs, under every metric, in exact numbers whose sums keep order and ties.
#pragma once

#include <gmpxx.h>

#include <cmath>
#include <type_traits>
#include <vector>

#include "base/wide.hpp"
#include "gridpaths/route.hpp"
#include "model/state_space.hpp"

namespace gridpaths {

/// Thrown by Prices<int64_t> on meeting a cost that needs this denominator, or with 0, one that it cannot hold.
struct NeedsScale {
  int64_t denominator = 0;
};

/// `Cost` is int64_t or mpq_class. Under --longest every cost is negated, so the least sum is always the best.
template <class Cost>
class Prices {
 public:
  using Sum = std::conditional_t<std::is_same_v<Cost, int64_t>, Int128, Cost>;

  /// Whole numbers hold the values of --cost times `denominator`.
  Prices(const Model& model, const StateSpace& space, int64_t denominator);

  /// Whether a path pays for its start, as under --metric cost.
  [[nodiscard]] bool charges_start() const { return reads_cells_ && !is_friction_; }
  [[nodiscard]] Cost of_start(uint32_t cell) const { return charges_start() ? Cost(sign_ * of_cell(cell)) : Cost(0); }

  Cost of_move(uint32_t from, const Arc& arc) {
    if (charges_start()) return of_start(arc.to.cell);
    if (arc.label >= known_.size() || !known_[arc.label]) learn(arc.label);
    return is_friction_ ? with_friction(from, arc) : by_label_[arc.label];
  }

  /// Whether it is certain beforehand that no move costs less than 0.
  [[nodiscard]] bool never_gain() const;

  /// The metric that a sum of costs stands for.
  [[nodiscard]] double metric(const Sum& sum) const;
  /// A route of that metric, without cells.
  [[nodiscard]] Route route_of(const Sum& sum) const;

 private:
  [[nodiscard]] Cost of_cell(uint32_t cell) const;
  [[nodiscard]] Cost with_friction(uint32_t from, const Arc& arc) const;
  void learn(uint32_t label);

  const Model& model_;
  const StateSpace& space_;
  const GridValues& values_;
  int sign_;
  bool reads_cells_, is_friction_;
  double cell_scale_ = 1;           ///< makes every cell whole
  std::vector<mpz_class> lengths_;  ///< of the rule's moves, if the metric reads them
  bool has_roots_ = false;
  mpz_class unit_ = 1;  ///< the cost that stands for 1
  std::vector<Cost> by_label_;
  std::vector<uint8_t> known_;
};

/// Calls use(prices) with whole costs, and again on another scale, or with fractions, if those prove too narrow.
template <class Use>
auto with_prices(const Model& model, const StateSpace& space, Use use) {
  // Denominators that keep coming, as those of 1/cell do, would each start the work again.
  constexpr int kMostScales = 6;
  int64_t denominator = 1;
  for (int scales = 0; denominator != 0 && scales < kMostScales; ++scales) {
    try {
      Prices<int64_t> prices(model, space, denominator);
      return use(prices);
    } catch (const NeedsScale& needed) {
      denominator = needed.denominator;
    }
  }
  Prices<mpq_class> prices(model, space, 1);
  return use(prices);
}

/// A route that has this exact metric, and no cells yet.
Route route_of_metric(const mpq_class& metric);

}  // namespace gridpaths
