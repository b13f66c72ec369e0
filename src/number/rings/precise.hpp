#pragma once

#include "base/integers.hpp"
#include "base/message.hpp"
#include "number/rings/approximate.hpp"

namespace gridpaths {

/// Approximations for matrix powers. Squaring doubles the relative error, so 64 squarings need 64 more bits than a
/// double has. No value is negative.
struct Precise {
  struct Value {
    Uint128 mantissa = 0;  ///< 0, or its top bit is set
    int64_t exponent = 0;
  };

  static Value one() { return {kTopBit, 1 - kBits}; }
  static Value of_fraction(const mpq_class& value) {
    if (sgn(value) == 0) return {};
    const auto shift = static_cast<mp_bitcnt_t>(kBits + mpz_sizeinbase(value.get_den_mpz_t(), 2));
    const mpz_class quotient = (value.get_num() << shift) / value.get_den();
    const auto excess = static_cast<mp_bitcnt_t>(mpz_sizeinbase(quotient.get_mpz_t(), 2) - kBits);
    return {to_uint128(quotient >> excess), static_cast<int64_t>(excess) - static_cast<int64_t>(shift)};
  }
  static void add(Value& total, Value term) {
    if (is_zero(term)) return;
    if (is_zero(total) || total.exponent < term.exponent) std::swap(total, term);
    if (is_zero(term) || total.exponent - term.exponent >= kBits) return;
    if (__builtin_add_overflow(total.mantissa, term.mantissa >> (total.exponent - term.exponent), &total.mantissa))
      total = {total.mantissa >> 1 | kTopBit, total.exponent + 1};
  }
  static void add_product(Value& total, const Value& a, const Value& b) {
    if (is_zero(a) || is_zero(b)) return;
    int64_t exponent = 0;
    if (__builtin_add_overflow(a.exponent, b.exponent, &exponent) || std::abs(exponent) > INT64_MAX / 2 - 4 * kBits)
      refuse_limit("the count is beyond 2^(2^62), which --approx cannot hold; use --mod");
    const Uint128 product = high(a) * high(b) + (high(a) * low(b) >> 64) + (low(a) * high(b) >> 64);
    add(total, product >= kTopBit ? Value{product, exponent + kBits} : Value{product << 1, exponent + kBits - 1});
  }
  static bool is_zero(const Value& value) { return value.mantissa == 0; }
  static Number number(const Value& value) {
    return is_zero(value) ? Approx{} : Approx{static_cast<double>(value.mantissa) * 0x1p-128, value.exponent + kBits};
  }

 private:
  static constexpr int64_t kBits = 128;
  static constexpr Uint128 kTopBit = Uint128{1} << (kBits - 1);

  static Uint128 high(const Value& value) { return value.mantissa >> 64; }
  static Uint128 low(const Value& value) { return static_cast<uint64_t>(value.mantissa); }
};

}  // namespace gridpaths
