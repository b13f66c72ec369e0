// Path lengths as whole numbers, so that ties are exact.
#pragma once

#include <gmpxx.h>

#include <vector>

#include "model/model.hpp"

namespace gridpaths {

/// Whole numbers in the place of the square roots of `squares`, such that sums of up to `terms` of them compare as the
/// true sums do, ties included. `unit` stands for 1, and has at least `least_bits` bits if any root is not whole.
struct Roots {
  Roots(const std::vector<uint64_t>& squares, double terms, double least_bits);

  std::vector<mpz_class> values;
  mpz_class unit = 1;
};

/// What a model's metric charges.
struct Weights {
  /// For costs, reads the grid again, and refuses any that is not positive.
  explicit Weights(const Model& model);

  Metric metric;
  std::vector<uint64_t> squares;  ///< of each step's length
  /// Each cell costs digits * 10^tens.
  Buffer<uint64_t> digits;
  Buffer<int16_t> tens;
  int least_tens = 0;
  double largest = 1;  ///< log2 of the largest cost, in units of 10^least_tens
};

}  // namespace gridpaths
