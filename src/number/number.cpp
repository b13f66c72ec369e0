#include "gridpaths/number.hpp"

#include <climits>

#include "base/integers.hpp"
#include "base/message.hpp"
#include "number/logarithms.hpp"
#include "number/rings/approximate.hpp"

namespace gridpaths {

Arithmetic Arithmetic::modulo(const mpz_class& modulus) {
  if (modulus < 1 || modulus > mpz_class(1) << 64) refuse_usage("--mod: the modulus runs from 1 to 2^64");
  return {Kind::modular, to_uint64(modulus)};
}

std::string to_string(const Number& number) {
  if (const auto* const whole = std::get_if<mpz_class>(&number)) return whole->get_str();
  return scientific(std::get<Approx>(number), 10);
}

const mpz_class& to_integer(const Number& number) {
  if (const auto* const whole = std::get_if<mpz_class>(&number)) return *whole;
  refuse_usage("an approximation is no integer; use to_double(), or count exactly");
}

double to_double(const Number& number) {
  const auto* const whole = std::get_if<mpz_class>(&number);
  const Approx value = whole != nullptr ? Approximate::of_whole(*whole) : std::get<Approx>(number);
  return std::ldexp(value.mantissa, static_cast<int>(std::clamp<int64_t>(value.exponent, INT_MIN, INT_MAX)));
}

std::string to_string(const Fraction& fraction) {
  const std::string numerator = to_string(fraction.numerator);
  return fraction.denominator == 1 ? numerator : join(numerator, '/', fraction.denominator.get_str());
}

}  // namespace gridpaths
