#pragma once

#include "base/message.hpp"
#include "number/rings/approximate.hpp"

namespace gridpaths {

/// Approximations for matrix powers. Squaring doubles the relative error, so 64 squarings need 64 more bits than a
/// double has. The exponent is kept apart, since GMP's may have only 32 bits.
struct Precise {
  static constexpr int kBits = 192;

  struct Value {
    mpz_class mantissa;
    int64_t exponent = 0;
  };

  static Value one() { return {1}; }
  static Value of_fraction(const mpq_class& value) {
    const auto shift = kBits + static_cast<int64_t>(mpz_sizeinbase(value.get_den_mpz_t(), 2));
    return {(value.get_num() << static_cast<mp_bitcnt_t>(shift)) / value.get_den(), -shift};
  }
  static void add(Value& total, Value term) {
    if (is_zero(term)) return;
    if (is_zero(total) || top(total) < top(term)) std::swap(total, term);
    if (is_zero(term) || top(total) - top(term) > kBits) return cut(total);
    if (total.exponent < term.exponent) std::swap(total, term);
    term.mantissa += total.mantissa << static_cast<mp_bitcnt_t>(total.exponent - term.exponent);
    total = std::move(term);
    cut(total);
  }
  static void add_product(Value& total, const Value& a, const Value& b) {
    if (is_zero(a) || is_zero(b)) return;
    int64_t exponent = 0;
    if (__builtin_add_overflow(a.exponent, b.exponent, &exponent) || std::abs(exponent) > INT64_MAX / 2 - 4 * kBits)
      refuse_limit("the count is beyond 2^(2^62), which --approx cannot hold; use --mod");
    add(total, {a.mantissa * b.mantissa, exponent});
  }
  static bool is_zero(const Value& value) { return sgn(value.mantissa) == 0; }
  static Number number(const Value& value) {
    const Approx approx = Approximate::of_whole(value.mantissa);
    return is_zero(value) ? approx : Approx{approx.mantissa, approx.exponent + value.exponent};
  }

 private:
  static int64_t size(const Value& value) {
    return static_cast<int64_t>(mpz_sizeinbase(value.mantissa.get_mpz_t(), 2));
  }
  static int64_t top(const Value& value) { return value.exponent + size(value); }
  static void cut(Value& value) {
    const int64_t excess = std::max<int64_t>(0, size(value) - kBits);
    value.mantissa >>= static_cast<mp_bitcnt_t>(excess);
    value.exponent += excess;
  }
};

}  // namespace gridpaths
