#include "number/rings/modular.hpp"

#include "base/message.hpp"

namespace gridpaths {

uint64_t Modular::of_fraction(const mpq_class& value) const {
  Value numerator = 0;
  sgn(value) < 0 ? subtract(numerator, of_whole(-value.get_num())) : add(numerator, of_whole(value.get_num()));
  if (value.get_den() == 1) return numerator;
  if (gcd(value.get_den(), whole_modulus(modulus)) != 1) {
    refuse_input("--mod: the denominator of the weight ", value.get_str(), " has no inverse modulo ",
                 whole_modulus(modulus).get_str(), "; use a large prime, such as 1e9+7, or count exactly");
  }
  return multiply(numerator, inverse(of_whole(value.get_den()), modulus));
}

}  // namespace gridpaths
