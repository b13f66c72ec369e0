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
    if (total.exponent < term.exponent) std::swap(total, term);
    total.mantissa +=
        total.exponent == term.exponent ? term.mantissa : scaled(term.mantissa, term.exponent - total.exponent);
    total = tidy(total);
  }
  static Value multiply(Value a, Value b) {
    const double mantissa = a.mantissa * b.mantissa;
    return tidy({mantissa, mantissa == 0 ? 0 : a.exponent + b.exponent});
  }
  static void add_product(Value& total, Value a, Value b) { add(total, multiply(a, b)); }
  static bool is_zero(Value value) { return value.mantissa == 0; }

  static Number number(Value value) { return value; }
  static Value of_whole(const mpz_class& whole) {
    Approx value;
    value.mantissa = mpz_get_d_2exp(&value.exponent, whole.get_mpz_t());
    return value;
  }
  static double words(double /*bits*/) { return 2; }

  static Packing packing(size_t /*terms*/) { return {Packing::Kind::floats}; }
  static void unpack(const Packing& /*packing*/, Packed lane, Value& value) {
    value = {lane.word<double>(0), static_cast<int64_t>(lane.word<double>(1))};
  }

  /// value * 2^exponent, or 0 where 2^exponent is too small for a double.
  static double scaled(double value, int64_t exponent) {
    return value * std::bit_cast<double>(std::clamp<int64_t>(exponent + 1023, 0, 2046) << 52);
  }
  static double ratio(Value a, Value b) { return scaled(a.mantissa / b.mantissa, a.exponent - b.exponent); }
  static double log2(Value value) { return std::log2(value.mantissa) + static_cast<double>(value.exponent); }

 private:
  static Value tidy(Value value) {
    return value.mantissa < 0x1p256 ? value : Value{value.mantissa * 0x1p-256, value.exponent + 256};
  }
};

}  // namespace gridpaths
