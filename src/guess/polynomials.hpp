// Polynomials in n with whole coefficients, from the constant up.
#pragma once

#include <gmpxx.h>

#include <vector>

#include "base/integers.hpp"

namespace gridpaths {

/// Sets values[i] to polynomials[i] at n.
inline void evaluate_all(const std::vector<std::vector<mpz_class>>& polynomials, int64_t n,
                         std::vector<mpz_class>& values) {
  values.resize(polynomials.size());
  for (size_t i = 0; i < values.size(); ++i) {
    values[i] = 0;
    for (size_t power = polynomials[i].size(); power-- > 0;) {
      values[i] *= operand(n);
      values[i] += polynomials[i][power];
    }
  }
}

}  // namespace gridpaths
