#include "expr/arithmetic.hpp"

#include <utility>

namespace gridpaths::expr {
namespace {

Result fraction_power(Value base, int64_t exponent) {
  // Powers of coprime numbers are coprime, so neither part can overflow needlessly.
  if (exponent < 0) {
    if (base.numerator == 0) return {.fault = Fault::division_by_zero};
    const Result inverse = reduced(base.denominator, base.numerator);
    if (inverse.fault != Fault::none) return inverse;
    base = inverse.value;
    exponent = -std::max<int64_t>(exponent, -64 - (exponent & 1));
  }
  Value power;
  const bool overflows = whole_power(base.numerator, exponent, power.numerator) != Fault::none ||
                         whole_power(base.denominator, exponent, power.denominator) != Fault::none;
  return overflows ? Result{.fault = Fault::overflow} : Result{power};
}

}  // namespace

std::string_view describe(Fault fault) {
  switch (fault) {
    case Fault::overflow:
      return "overflows 64 bits";
    case Fault::division_by_zero:
      return "divides by zero";
    case Fault::index:
      return "has an index out of range";
    case Fault::negative_shift:
      return "shifts by a negative number";
    case Fault::not_whole:
      return "has a fraction where it needs a whole number";
    case Fault::not_a_character:
      return "takes ord() of a text that is not one character";
    case Fault::off_the_grid:
      return "has an index out of range, off the grid";
    case Fault::no_data:
      return "reads a cell that has no value";
    default:
      return "has a value";
  }
}

Result reduced(Int128 numerator, Int128 denominator) {
  Int128 divisor = numerator < 0 ? -numerator : numerator;
  Int128 other = denominator < 0 ? -denominator : denominator;
  while (other != 0 && !(fits(divisor) && fits(other))) divisor = std::exchange(other, divisor % other);
  if (other != 0) divisor = std::gcd(static_cast<int64_t>(divisor), static_cast<int64_t>(other));
  if (denominator < 0) divisor = -divisor;
  numerator /= divisor;
  denominator /= divisor;
  if (!fits(numerator) || !fits(denominator)) return {.fault = Fault::overflow};
  return {{static_cast<int64_t>(numerator), static_cast<int64_t>(denominator)}};
}

Fault whole_power(int64_t base, int64_t exponent, int64_t& out) {
  int64_t power = 1;
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2 != 0 && __builtin_mul_overflow(power, base, &power)) return Fault::overflow;
    if (exponent > 1 && __builtin_mul_overflow(base, base, &base)) return Fault::overflow;
  }
  out = power;
  return Fault::none;
}

Result apply(const Node& node, Value a, Value b) {
  const Int128 left = Int128{a.numerator} * b.denominator;
  const Int128 right = Int128{b.numerator} * a.denominator;
  const Int128 common = Int128{a.denominator} * b.denominator;
  const Result by_zero{.fault = Fault::division_by_zero};
  switch (node.op) {
    case Op::negate:
      return reduced(-left, common);
    case Op::abs:
      return reduced(magnitude(a.numerator), common);
    case Op::whole:
      return a.denominator == 1 ? Result{a} : Result{.fault = Fault::not_whole};
    case Op::lookup: {
      const auto size = static_cast<int64_t>(node.table->size());
      if (a.numerator < -size || a.numerator >= size) return {.fault = Fault::index};
      return {(*node.table)[(a.numerator + size) % size]};
    }
    case Op::add:
      return reduced(left + right, common);
    case Op::subtract:
      return reduced(left - right, common);
    case Op::multiply:
      return reduced(Int128{a.numerator} * b.numerator, common);
    case Op::divide:
      return right == 0 ? by_zero : reduced(left, right);
    case Op::floor_divide:
      return right == 0 ? by_zero : reduced(floor_quotient(left, right), 1);
    case Op::modulo:
      return right == 0 ? by_zero : reduced(left - floor_quotient(left, right) * right, common);
    case Op::power:
      return fraction_power(a, b.numerator);
    case Op::min:
      return {left <= right ? a : b};
    case Op::max:
      return {left >= right ? a : b};
    case Op::less:
      return {{left < right}};
    case Op::less_equal:
      return {{left <= right}};
    case Op::equal:
      return {{left == right}};
    case Op::not_equal:
      return {{left != right}};
    case Op::guard:
      return a.numerator == 0 ? Result{b} : Result{.fault = static_cast<Fault>(a.numerator)};
    default: {
      int64_t whole = 0;
      const Fault fault = apply_whole(node.op, node, a.numerator, b.numerator, whole);
      return {{fault == Fault::none ? whole : 0}, fault};
    }
  }
}

}  // namespace gridpaths::expr
