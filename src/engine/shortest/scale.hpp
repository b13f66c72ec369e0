#pragma once

#include "engine/shortest/roots.hpp"
#include "engine/shortest/weights.hpp"
#include "model/graph.hpp"

namespace gridpaths {

/// The metric in whole numbers, so that ties are exact, before a type is chosen for them.
struct Scale {
  /// Lengths are right to `precision` bits.
  Scale(const Graph& graph, const Weights& weights, double precision);

  std::vector<mpz_class> steps;  ///< for lengths, each step's; for costs, the powers of ten
  mpz_class unit = 1;
  int least_bits = 0, most_bits = 1;  ///< every weight but 0 is 2^least_bits or more, and below 2^most_bits
  double bits = 0;                    ///< of the longest distance
};

}  // namespace gridpaths
