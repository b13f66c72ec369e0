#pragma once

#include <gmpxx.h>
#include <vector>

namespace gridpaths {

/// Whole numbers in the place of the square roots of `squares`, such that sums of up to `terms` of them compare as the
/// true sums do, ties included. `unit` stands for 1, and each is right to `least_bits` bits.
struct Roots {
  Roots(const std::vector<uint64_t>& squares, double terms, double least_bits);

  std::vector<mpz_class> values;
  mpz_class unit = 1;
};

/// The degree of the field that the square roots generate: 1 if all are whole, and 2 if there is one root among them.
double root_degree(const std::vector<uint64_t>& squares);

}  // namespace gridpaths
