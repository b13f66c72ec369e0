#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <string>
#include <variant>

namespace gridpaths {

/// How paths are added up.
struct Arithmetic {
  enum class Kind { exact, modular, approximate };

  Kind kind = Kind::exact;
  uint64_t modulus = 0;  ///< 0 stands for 2^64

  static Arithmetic exact() { return {}; }
  /// Any modulus from 1 to 2^64, prime or not. Throws Error for others.
  static Arithmetic modulo(const mpz_class& modulus);
  /// Within 1e-9 relative, with no overflow or underflow.
  static Arithmetic approximate() { return {Kind::approximate}; }
};

/// mantissa * 2^exponent. The mantissa need not be normalised.
struct Approx {
  double mantissa = 0;
  int64_t exponent = 0;
};

/// An integer under exact and modular arithmetic, otherwise an approximation.
using Number = std::variant<mpz_class, Approx>;

/// Decimal digits, or the form `1.5432109876e+1803`. Takes time nearly linear in the digits.
std::string to_string(const Number& number);

/// The integer of an exact or modular count. Throws Error for an approximation.
const mpz_class& to_integer(const Number& number);

/// The nearest double, or infinity above 1e308.
double to_double(const Number& number);

/// A weighted count, in lowest terms. Only under exact arithmetic can the denominator be more than 1.
struct Fraction {
  Number numerator;
  mpz_class denominator = 1;
};

/// As for a Number, or the form `3/8`.
std::string to_string(const Fraction& fraction);

}  // namespace gridpaths
