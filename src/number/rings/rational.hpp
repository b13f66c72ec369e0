#pragma once

#include "number/rings/approximate.hpp"

namespace gridpaths {

/// Exact weighted counts.
struct Rational {
  using Value = mpq_class;

  bool rounds = false;  ///< its results are approximations

  static Value one() { return 1; }
  static Value of_fraction(const mpq_class& value) { return value; }
  static bool is_zero(const Value& value) { return sgn(value) == 0; }
  // Whole numbers skip the search for common factors.
  static void add(Value& total, const Value& term) {
    if (is_whole(total) && is_whole(term)) {
      total.get_num() += term.get_num();
    } else {
      total += term;
    }
  }
  static void add_product(Value& total, const Value& a, const Value& b) {
    if (is_whole(total) && is_whole(a) && is_whole(b)) {
      mpz_addmul(total.get_num_mpz_t(), a.get_num_mpz_t(), b.get_num_mpz_t());
    } else {
      total += a * b;
    }
  }
  [[nodiscard]] Fraction fraction(const Value& value) const {
    if (rounds) return {Approximate::of_fraction(value)};
    return {value.get_num(), value.get_den()};
  }

 private:
  static bool is_whole(const Value& value) {
    return mpz_size(value.get_den_mpz_t()) == 1 && mpz_getlimbn(value.get_den_mpz_t(), 0) == 1;
  }
};

}  // namespace gridpaths
