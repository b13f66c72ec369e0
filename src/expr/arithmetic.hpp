// What each operation gives, with Python's meaning. Folding and both evaluators share it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>

#include "base/wide.hpp"
#include "expr/tree.hpp"

namespace gridpaths::expr {

inline bool fits(Int128 value) { return value == static_cast<int64_t>(value); }

inline uint64_t magnitude(int64_t value) {
  return value < 0 ? 0 - static_cast<uint64_t>(value) : static_cast<uint64_t>(value);
}

template <class Whole>
Whole floor_quotient(Whole a, Whole b) {
  return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}

/// The denominator is not 0.
Result reduced(Int128 numerator, Int128 denominator);

Fault whole_power(int64_t base, int64_t exponent, int64_t& out);

/// An operation that needs all its arguments, where they and the result are whole. `b` is 0 if there is only one.
[[gnu::always_inline]] inline Fault apply_whole(Op op, const Node& node, int64_t a, int64_t b, int64_t& out) {
  const auto give = [&out](int64_t value) {
    out = value;
    return Fault::none;
  };
  const auto overflow_if = [](bool overflowed) { return overflowed ? Fault::overflow : Fault::none; };
  switch (op) {
    case Op::negate:
      return overflow_if(__builtin_sub_overflow(0, a, &out));
    case Op::invert:
      return give(~a);
    case Op::abs:
      return overflow_if(__builtin_add_overflow(magnitude(a), 0, &out));
    case Op::sign:
      return give((a > 0) - (a < 0));
    case Op::logical_not:
      return give(a == 0);
    case Op::ord:
      return a > 0 ? give(a) : Fault::not_a_character;
    case Op::lookup: {
      const auto size = static_cast<int64_t>(node.table->size());
      return a < -size || a >= size ? Fault::index : give((*node.table)[a < 0 ? a + size : a].numerator);
    }
    case Op::member:
      return give(std::ranges::binary_search(*node.table, a, {}, &Value::numerator));
    case Op::add:
      return overflow_if(__builtin_add_overflow(a, b, &out));
    case Op::subtract:
      return overflow_if(__builtin_sub_overflow(a, b, &out));
    case Op::multiply:
      return overflow_if(__builtin_mul_overflow(a, b, &out));
    case Op::floor_divide:
      if (b == -1) return overflow_if(__builtin_sub_overflow(0, a, &out));
      return b == 0 ? Fault::division_by_zero : give(floor_quotient(a, b));
    case Op::modulo: {
      if (b == 0) return Fault::division_by_zero;
      const int64_t rest = b == -1 ? 0 : a % b;
      return give(rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest);
    }
    case Op::power:
      return whole_power(a, b, out);
    case Op::min:
      return give(std::min(a, b));
    case Op::max:
      return give(std::max(a, b));
    case Op::gcd:
      return overflow_if(__builtin_add_overflow(std::gcd(magnitude(a), magnitude(b)), 0, &out));
    case Op::bit_and:
      return give(a & b);
    case Op::bit_or:
      return give(a | b);
    case Op::bit_xor:
      return give(a ^ b);
    case Op::shift_left:
      if (b < 0) return Fault::negative_shift;
      return b > 63 ? (a == 0 ? give(0) : Fault::overflow) : ((a << b) >> b == a ? give(a << b) : Fault::overflow);
    case Op::shift_right:
      return b < 0 ? Fault::negative_shift : give(a >> std::min<int64_t>(b, 63));
    case Op::less:
      return give(a < b);
    case Op::less_equal:
      return give(a <= b);
    case Op::equal:
      return give(a == b);
    case Op::not_equal:
      return give(a != b);
    case Op::guard:
      return a != 0 ? static_cast<Fault>(a) : give(b);
    default:
      return give(a);
  }
}

/// The same for any numbers.
Result apply(const Node& node, Value a, Value b);

/// Sets the range of a node from those of its arguments, and whether it is risky.
void set_range(Node& node);

}  // namespace gridpaths::expr
