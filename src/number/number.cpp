#include "gridpaths/number.hpp"

#include "base/message.hpp"
#include "number/logarithms.hpp"

namespace gridpaths {

Arithmetic Arithmetic::modulo(const mpz_class& modulus) {
  if (modulus < 1 || modulus > mpz_class(1) << 64) refuse_usage("--mod: the modulus runs from 1 to 2^64");
  return {Kind::modular, modulus.get_ui()};
}

std::string to_string(const Number& number) {
  if (const auto* const whole = std::get_if<mpz_class>(&number)) return whole->get_str();
  return scientific(std::get<Approx>(number), 10);
}

}  // namespace gridpaths
