#include "number/logarithms.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <numbers>

#include "base/integers.hpp"
#include "base/message.hpp"

namespace gridpaths {
namespace {

// Logarithms are integers with this many bits after the point. A factor of 2^64 leaves more than a double holds.
constexpr int kFractionBits = 128;

/// Of a number above 0. Squaring a number from 1 to 2 doubles its logarithm, which moves the next bit before the point.
mpz_class fixed_log2(uint64_t number) {
  const int whole = static_cast<int>(std::bit_width(number)) - 1;
  mpz_class logarithm = whole;
  mpz_class rest = to_mpz(number) << (kFractionBits - whole);
  for (int place = 0; place < kFractionBits; ++place) {
    rest *= rest;
    const int bit = mpz_tstbit(rest.get_mpz_t(), 2 * kFractionBits + 1);
    rest >>= kFractionBits + bit;
    logarithm <<= 1;
    logarithm += bit;
  }
  return logarithm;
}

struct Split {
  int64_t whole;
  double fraction;  ///< from 0 to 1
};

Split split(const mpz_class& logarithm) {
  const mpz_class whole = logarithm >> kFractionBits;
  return {to_int64(whole), std::ldexp(mpz_class(logarithm - (whole << kFractionBits)).get_d(), -kFractionBits)};
}

/// n! / (n/e)^n, which is near the root of 2πn. From 32 on, Stirling's series gives it to a double's precision.
double stirling_factor(uint64_t n) {
  const auto real = static_cast<double>(n);
  if (n < 32) {
    double factor = std::exp(real);
    for (uint64_t i = 1; i <= n; ++i) factor *= static_cast<double>(i) / real;
    return factor;
  }
  const double square = real * real;
  const double series = (1.0 / 12 - (1.0 / 360 - (1.0 / 1260 - 1.0 / 1680 / square) / square) / square) / real;
  return std::sqrt(2 * std::numbers::pi * real) * std::exp(series);
}

std::string printed(double value, int decimals) {
  std::array<char, 48> text{};
  char* const end = text.data() + text.size();
  return {text.data(), std::to_chars(text.data(), end, value, std::chars_format::scientific, decimals).ptr};
}

}  // namespace

std::string scientific(Approx value, int decimals) {
  int shift = 0;
  const double mantissa = std::frexp(value.mantissa, &shift);
  if (mantissa == 0 || !std::isfinite(mantissa)) return printed(mantissa, decimals);
  const int64_t exponent = value.exponent + shift;
  if (std::abs(exponent) < 1020) return printed(std::ldexp(mantissa, static_cast<int>(exponent)), decimals);

  // Past a double's range, a power of ten is taken out first.
  static const mpz_class log10_of_2 = (mpz_class(1) << 2 * kFractionBits) / fixed_log2(10);
  const Split power = split(log10_of_2 * operand(exponent));
  const std::string text = printed(mantissa * std::pow(10.0, power.fraction), decimals);
  const size_t digits = text.find('e') + 1;
  const int64_t tens = power.whole + std::stoi(text.substr(digits));
  return join(text.substr(0, digits), tens < 0 ? "" : "+", tens);
}

// In n! / (k! (n-k)!) the powers of e cancel, which leaves n^n / (k^k (n-k)^(n-k)) and three small factors.
Approx approximate_binomial(uint64_t n, uint64_t k) {
  if (k == 0 || k == n) return {1, 0};
  const auto log2_of_own_power = [](uint64_t number) -> mpz_class { return fixed_log2(number) * operand(number); };
  const Split power = split(log2_of_own_power(n) - log2_of_own_power(k) - log2_of_own_power(n - k));
  const double factors = stirling_factor(n) / stirling_factor(k) / stirling_factor(n - k);
  int shift = 0;
  const double mantissa = 2 * std::frexp(factors * std::exp2(power.fraction), &shift);
  return {mantissa, power.whole + shift - 1};
}

}  // namespace gridpaths
