// Decimal text for the bulk of an output, about twice as fast as std::to_chars() and mpz_get_str(), with the same
// results. Each returns the end of its text, and may write kSpill bytes past that.
#pragma once

#include <gmpxx.h>
#include <bit>
#include <cstdint>
#include <cstring>

#include "base/platform.hpp"

namespace gridpaths {

constexpr size_t kSpill = 16;

/// The digits of a number below 10^8, first in the lowest byte, as numbers from 0 to 9.
inline uint64_t eight_digits(uint32_t whole) {
  const uint64_t fours = whole / 10'000 | uint64_t{whole % 10'000} << 32;
  const uint64_t hundreds = (fours * 10'486 >> 20) & 0x7F'0000'007F, twos = hundreds | (fours - 100 * hundreds) << 16;
  const uint64_t tens = (twos * 103 >> 10) & 0xF'000F'000F'000F;
  return tens | (twos - 10 * tens) << 8;
}

/// The last `count` of eight digits.
inline char* put_digits(char* out, uint64_t digits, int count) {
  digits = (digits | 0x3030'3030'3030'3030) >> (64 - 8 * count);
  std::memcpy(out, &digits, sizeof digits);
  return out + count;
}

inline char* put_whole(char* out, uint64_t whole) {
  constexpr uint64_t kEight = 100'000'000;
  const auto put_first = [&](uint32_t part) {
    const uint64_t digits = eight_digits(part);
    return put_digits(out, digits, 8 - std::countr_zero(digits | uint64_t{1} << 56) / 8);
  };
  if (whole < kEight / 10) return put_first(whole);
  if (whole < 10 * kEight) {
    // A residue's ninth digit comes and goes, so it takes no branch.
    *out = static_cast<char>('0' + whole / kEight);
    return put_digits(out + (whole >= kEight ? 1 : 0), eight_digits(whole % kEight), 8);
  }
  out = whole < kEight * kEight
            ? put_first(whole / kEight)
            : put_digits(put_first(whole / kEight / kEight), eight_digits(whole / kEight % kEight), 8);
  return put_digits(out, eight_digits(whole % kEight), 8);
}

/// Of an integer that is not negative.
char* put_whole(char* out, const mpz_class& whole);

inline size_t most_digits(const mpz_class& whole) { return 20 * mpz_size(whole.get_mpz_t()) + 1; }

/// What "%.*e" gives, with `decimals` from 8 to 11, for mantissa * 2^exponent, which is above 0. Null if that lies
/// beyond 2^±13000, or too near the middle between two results to tell.
char* put_scientific(char* out, double mantissa, int64_t exponent, int decimals);

/// What "%.12g" gives.
char* put_general(char* out, double value);

}  // namespace gridpaths
