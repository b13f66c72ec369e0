// Doubles with an exponent of their own.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>

#include "gridpaths/number.hpp"
#include "number/packed.hpp"

namespace gridpaths {

/// Exponents move in large steps, so that neighbours mostly share one and add as plain doubles.
struct Approximate {
  using Value = Approx;

  static Value one() { return {1, 0}; }
  static void add(Value& total, Value term) {
    if (total.exponent != term.exponent) {
      // Zero has no meaningful exponent, so it must not decide which of the two is scaled down.
      if (term.mantissa == 0) return;
      if (total.mantissa == 0 || total.exponent < term.exponent) std::swap(total, term);
      if (term.mantissa == 0) return;
      term.mantissa *= power_of_two(term.exponent - total.exponent);
    }
    total = below_limit({total.mantissa + term.mantissa, total.exponent});
  }
  static Value multiply(Value a, Value b) {
    const Value product{a.mantissa * b.mantissa, a.exponent + b.exponent};
    if (product.mantissa >= 0x1p-256) return below_limit(product);
    return product.mantissa == 0 ? Value{} : Value{product.mantissa * 0x1p256, product.exponent - 256};
  }
  static void add_product(Value& total, Value a, Value b) { add(total, multiply(a, b)); }
  static bool is_zero(Value value) { return value.mantissa == 0; }

  static Number number(Value value) { return value; }
  static Value of_whole(const mpz_class& whole) {
    long exponent = 0;
    const double mantissa = mpz_get_d_2exp(&exponent, whole.get_mpz_t());
    return {mantissa, exponent};
  }
  static Value of_fraction(const mpq_class& value) {
    const Value above = of_whole(value.get_num());
    const Value below = of_whole(value.get_den());
    const Value quotient{above.mantissa / below.mantissa, above.exponent - below.exponent};
    // With an exponent of 0 where that will do, products keep to the common exponents.
    return std::abs(quotient.exponent) < 128 ? Value{scaled(quotient.mantissa, quotient.exponent), 0} : quotient;
  }
  static double words(double /*bits*/) { return 2; }

  static Packing packing(size_t /*terms*/) { return {Packing::Kind::floats}; }
  static void unpack(const Packing& /*packing*/, Packed lane, Value& value) {
    value = {lane.word<double>(0), static_cast<int64_t>(lane.word<double>(1))};
  }

  /// value * 2^exponent, for a value within 2^±512. The power is split, since it alone may not fit a double.
  static double scaled(double value, int64_t exponent) {
    return value * power_of_two(exponent / 2) * power_of_two(exponent - exponent / 2);
  }
  static double ratio(Value a, Value b) { return scaled(a.mantissa / b.mantissa, a.exponent - b.exponent); }
  static double log2(Value value) { return std::log2(value.mantissa) + static_cast<double>(value.exponent); }

 private:
  static double power_of_two(int64_t exponent) {
    return std::bit_cast<double>(std::clamp<int64_t>(exponent + 1023, 0, 2046) << 52);
  }
  static Value below_limit(Value value) {
    return value.mantissa < 0x1p256 ? value : Value{value.mantissa * 0x1p-256, value.exponent + 256};
  }
};

}  // namespace gridpaths
