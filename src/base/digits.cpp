#include "base/digits.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>

#include "base/integers.hpp"

namespace gridpaths {
namespace {

constexpr Uint128 kZeros = Uint128{0x3030'3030} << 64 | 0x3030'3030'3030'3030;
constexpr int kMostTens = 4096, kFine = 64;

struct Power {
  double mantissa;
  int exponent;
};

/// Every 64th power of ten, and then the first 64.
const std::array<Power, 2 * kMostTens / kFine + kFine>& powers_of_ten() {
  static const auto powers = [] {
    std::array<Power, 2 * kMostTens / kFine + kFine> table{};
    const auto note = [&](int index, const mpf_class& power) {
      long exponent = 0;
      table[index].mantissa = mpf_get_d_2exp(&exponent, power.get_mpf_t());
      table[index].exponent = static_cast<int>(exponent);
    };
    constexpr int kBits = 128;
    mpf_class power(1, kBits), large(1, kBits), small(1, kBits);
    for (int tens = 0; tens < kFine; ++tens) {
      note(2 * kMostTens / kFine + tens, power);
      power *= 10;
    }
    for (int i = 0; i < kMostTens / kFine; ++i) {
      note(kMostTens / kFine + i, large);
      note(kMostTens / kFine - i, small);
      large *= power;
      small /= power;
    }
    return table;
  }();
  return powers;
}

/// digits * 10^(tens + 1 - their number)
struct Rounded {
  uint64_t digits;
  int tens;
};

std::optional<Rounded> round_to(int count, double mantissa, int64_t exponent) {
  static constexpr std::array kTens = {1e8, 1e9, 1e10, 1e11, 1e12};
  static constexpr std::array kTenth = {1.0, 0.1};
  const auto bits = std::bit_cast<int64_t>(mantissa);
  exponent += (bits >> 52) - 1023;
  if (std::abs(exponent) > 13'000) return std::nullopt;
  const auto fraction = std::bit_cast<double>((bits & ((int64_t{1} << 52) - 1)) | int64_t{1023} << 52);
  // This is the floor of exponent * log10(2), so the first digit stands there or one place higher.
  int tens = static_cast<int>(exponent * 1'292'913'986 >> 32);
  const int shift = count - 1 - tens + kMostTens;
  const Power coarse = powers_of_ten()[shift / kFine], fine = powers_of_ten()[2 * kMostTens / kFine + shift % kFine];
  double scaled = fraction * coarse.mantissa * fine.mantissa *
                  static_cast<double>(int64_t{1} << (exponent + coarse.exponent + fine.exponent));
  const int higher = scaled >= kTens[count - 8] ? 1 : 0;
  scaled *= kTenth[higher];
  tens += higher;
  // The two truncated powers and four roundings have moved it by less than a thousandth.
  const int64_t digits = static_cast<int64_t>(2 * scaled + 1) / 2;
  if (std::abs(static_cast<double>(digits) - scaled) > 0.499) return std::nullopt;
  return static_cast<double>(digits) == kTens[count - 8] ? Rounded{static_cast<uint64_t>(digits / 10), tens + 1}
                                                         : Rounded{static_cast<uint64_t>(digits), tens};
}

/// The characters of twelve digits, the first in the lowest byte.
Uint128 twelve_characters(uint64_t whole) {
  return (Uint128{eight_digits(whole % 100'000'000)} << 32 | eight_digits(whole / 100'000'000) >> 32) | kZeros;
}

/// Writes `count` characters, with a point after the first `before` of them if there are more.
char* put_with_point(char* out, Uint128 characters, int count, int before) {
  const Uint128 rest = characters >> 8 * before;
  std::memcpy(out, &characters, sizeof characters);
  out[before] = '.';
  std::memcpy(out + before + 1, &rest, sizeof rest);
  return out + (count > before ? count + 1 : before);
}

char* put_exponent(char* out, int tens) {
  const uint64_t digits = eight_digits(std::abs(tens));
  out[0] = 'e';
  out[1] = tens < 0 ? '-' : '+';
  return put_digits(out + 2, digits, 8 - std::countr_zero(digits | uint64_t{1} << 48) / 8);
}

}  // namespace

char* put_whole(char* out, const mpz_class& whole) {
  // GMP's own way is quicker from about here on.
  constexpr mp_size_t kFewLimbs = 48;
  // Each division by the greatest power of ten that fits in a limb gives this many digits.
  constexpr int kPartDigits = std::numeric_limits<mp_limb_t>::digits10;
  constexpr uint64_t kEight = 100'000'000;
  constexpr auto kPart = static_cast<mp_limb_t>(kPartDigits == 19 ? 1000 * kEight * kEight : 10 * kEight);
  auto size = static_cast<mp_size_t>(mpz_size(whole.get_mpz_t()));
  if (size <= 1) return put_whole(out, to_uint64(whole));
  if (size > kFewLimbs) return out + std::strlen(mpz_get_str(out, 10, whole.get_mpz_t()));
  std::array<mp_limb_t, kFewLimbs> quotient;
  std::array<uint64_t, kFewLimbs + 4> parts;
  size_t count = 0;
  for (const mp_limb_t* rest = mpz_limbs_read(whole.get_mpz_t()); size > 1; rest = quotient.data()) {
    parts[count++] = mpn_divrem_1(quotient.data(), 0, rest, size, kPart);
    size -= quotient[size - 1] == 0 ? 1 : 0;
  }
  for (out = put_whole(out, quotient[0]); count-- > 0;) {
    if constexpr (kPartDigits > 16)
      out = put_digits(out, eight_digits(parts[count] / kEight / kEight), kPartDigits - 16);
    out = put_digits(out, eight_digits(parts[count] / kEight % kEight), std::min(kPartDigits - 8, 8));
    out = put_digits(out, eight_digits(parts[count] % kEight), 8);
  }
  return out;
}

char* put_scientific(char* out, double mantissa, int64_t exponent, int decimals) {
  const std::optional<Rounded> rounded = round_to(decimals + 1, mantissa, exponent);
  if (!rounded) return nullptr;
  return put_exponent(put_with_point(out, twelve_characters(rounded->digits) >> 8 * (11 - decimals), decimals + 1, 1),
                      rounded->tens);
}

char* put_general(char* out, double value) {
  constexpr int kDigits = 12;
  if (value == -1) return std::copy_n("-1", 2, out);
  if (value >= 0 && value < 1e12 && static_cast<double>(static_cast<int64_t>(value)) == value)
    return put_whole(out, static_cast<int64_t>(value));
  const std::optional<Rounded> rounded = std::isnormal(value) ? round_to(kDigits, std::abs(value), 0) : std::nullopt;
  if (!rounded) return std::to_chars(out, out + 24, value, std::chars_format::general, kDigits).ptr;

  if (value < 0) *out++ = '-';
  const Uint128 characters = twelve_characters(rounded->digits), digits = characters ^ kZeros;
  const auto last_four = static_cast<uint32_t>(digits >> 64);
  const int count =
      last_four != 0 ? 12 - std::countl_zero(last_four) / 8 : 8 - std::countl_zero(static_cast<uint64_t>(digits)) / 8;
  if (rounded->tens < -4 || rounded->tens >= kDigits)
    return put_exponent(put_with_point(out, characters, count, 1), rounded->tens);
  if (rounded->tens >= 0) return put_with_point(out, characters, count, rounded->tens + 1);
  std::copy_n("0.000", 5, out);
  std::memcpy(out + 1 - rounded->tens, &characters, sizeof characters);
  return out + 1 - rounded->tens + count;
}

}  // namespace gridpaths
