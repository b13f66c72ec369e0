// A problem's metric in whole numbers, so that ties are exact.
#pragma once

#include <map>

#include "engine/avoiding/move_graph.hpp"
#include "gridpaths/route.hpp"
#include "model/state_space.hpp"

namespace gridpaths::avoiding {

/// A move's cost: a rational number times a square root.
struct Price {
  mpq_class factor;
  uint64_t square = 1;
  friend bool operator<(const Price& a, const Price& b) {
    return a.square != b.square ? a.square < b.square : a.factor < b.factor;
  }
};

class Scoring {
 public:
  Scoring(const Model& model, const Graph& graph);

  /// Under the problem's --metric.
  [[nodiscard]] Price price_of(uint32_t from, const WholeMove& move) const;
  [[nodiscard]] Price price_of_start(uint32_t cell) const;
  /// Picks a unit that suits every sum of up to `terms` of these.
  void settle(const std::vector<Price>& prices, double terms);

  /// The price's denominator must divide one of those that were settled.
  [[nodiscard]] Score score_of(const Price& price) const;
  /// A route with that metric, and no cells yet.
  [[nodiscard]] Route route_of(Score score) const;
  /// How much worse the first score is than the second.
  [[nodiscard]] double excess(Score score, Score best) const;

 private:
  [[nodiscard]] mpq_class value_at(uint32_t cell) const;
  [[nodiscard]] mpq_class metric_of(Score score) const;

  const Problem& problem_;
  const Graph& graph_;
  Metric metric_;
  mpz_class denominator_ = 1, unit_ = 1;
  std::map<uint64_t, mpz_class> roots_;
  double terms_ = 1;
};

}  // namespace gridpaths::avoiding
