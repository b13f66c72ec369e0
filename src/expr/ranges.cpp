// Interval analysis. Bounds are worked out in 128 bits, and one that leaves 64 shows that the operation can overflow.
#include <algorithm>
#include <bit>
#include <initializer_list>

#include "expr/arithmetic.hpp"

namespace gridpaths::expr {
namespace {

constexpr Int128 kBeyond = Int128{1} << 64;

struct Bounds {
  Int128 least, most;
  bool risky = false;
};

Bounds spanning(std::initializer_list<Int128> values) { return {std::min(values), std::max(values)}; }

Bounds hull(Bounds a, Bounds b) { return {std::min(a.least, b.least), std::max(a.most, b.most)}; }

Bounds with_risk(Bounds bounds, bool risky) { return {bounds.least, bounds.most, risky}; }

Bounds decided(bool always, bool never) { return {always ? 1 : 0, never ? 0 : 1}; }

Int128 largest(Bounds a) { return std::max(-a.least, a.most); }

bool holds_zero(Bounds a) { return a.least <= 0 && a.most >= 0; }

Bounds product(Bounds a, Bounds b) {
  return spanning({a.least * b.least, a.least * b.most, a.most * b.least, a.most * b.most});
}

Bounds quotient(Bounds a, Bounds b, bool whole_divisor, bool round_up) {
  if (holds_zero(b) && !whole_divisor) return {a.least >= 0 && b.least >= 0 ? 0 : -kBeyond, kBeyond, true};
  Bounds bounds{kBeyond, -kBeyond};
  for (const Int128 divisor : {b.least, b.most, Int128{-1}, Int128{1}}) {
    if (divisor == 0 || divisor < b.least || divisor > b.most) continue;
    for (const Int128 dividend : {a.least, a.most}) {
      const Int128 down = floor_quotient(dividend, divisor);
      bounds = hull(bounds, {down, down + (round_up && dividend % divisor != 0 ? 1 : 0)});
    }
  }
  return with_risk(bounds, holds_zero(b));
}

Bounds power(Bounds base, Bounds exponent) {
  if (exponent.least < 0) return {base.least >= 0 ? 0 : -kBeyond, kBeyond};
  const auto raised = [](Int128 value, Int128 times) {
    int64_t result = 0;
    const bool fine = fits(value) && whole_power(static_cast<int64_t>(value), times, result) == Fault::none;
    return fine ? result : kBeyond;
  };
  const Int128 most = raised(std::max<Int128>(largest(base), 1), exponent.most);
  if (base.least > 0) return {raised(base.least, exponent.least), most};
  const bool even = exponent.least == exponent.most && exponent.least % 2 == 0;
  return {base.least == 0 || even ? 0 : -most, most};
}

Bounds bitwise(Op op, Bounds a, Bounds b) {
  const auto needed = static_cast<uint64_t>(std::max({a.most, b.most, ~a.least, ~b.least}));
  const Int128 ones = (Int128{1} << std::bit_width(needed)) - 1;
  if (op == Op::bit_and && (a.least >= 0 || b.least >= 0))
    return {0, std::min(a.least >= 0 ? a.most : ones, b.least >= 0 ? b.most : ones)};
  if (a.least < 0 || b.least < 0) return {~ones, ones};
  return {op == Op::bit_or ? std::max(a.least, b.least) : 0, ones};
}

Bounds looked_up(const Node& node, Bounds index) {
  const auto size = static_cast<int64_t>(node.table->size());
  Bounds bounds{kBeyond, -kBeyond};
  for (Int128 at = std::max<Int128>(index.least, -size); at <= index.most && at < size; ++at) {
    const Value value = (*node.table)[static_cast<size_t>(at < 0 ? at + size : at)];
    const Int128 down = floor_quotient(value.numerator, value.denominator);
    bounds = hull(bounds, {down, down + (value.denominator > 1 ? 1 : 0)});
  }
  return with_risk(bounds, index.least < -size || index.most >= size);
}

Bounds bounds_of(const Node& node) {
  const auto arg = [&](size_t index) {
    return index < node.args.size() ? Bounds{node.args[index]->range.least, node.args[index]->range.most} : Bounds{};
  };
  const Bounds a = arg(0);
  const Bounds b = arg(1);
  const bool whole_b = node.args.back()->type != Type::fraction;
  const bool apart = a.most < b.least || b.most < a.least;
  const bool alike = a.least == b.most && a.most == b.least;
  const auto shifted = [](Int128 count) { return static_cast<int>(std::clamp<Int128>(count, 0, 63)); };
  switch (node.op) {
    case Op::negate:
      return {-a.most, -a.least};
    case Op::invert:
      return {~a.most, ~a.least};
    case Op::abs:
      return {std::max({Int128{0}, a.least, -a.most}), largest(a)};
    case Op::sign:
      return {std::clamp<Int128>(a.least, -1, 1), std::clamp<Int128>(a.most, -1, 1)};
    case Op::logical_not:
      return decided(largest(a) == 0, !holds_zero(a));
    case Op::ord:
      return {std::max<Int128>(a.least, 1), a.most, a.least < 1};
    case Op::whole:
      return with_risk(a, true);
    case Op::lookup:
      return looked_up(node, a);
    case Op::member: {
      const auto inside = std::ranges::count_if(
          *node.table, [&](Value value) { return node.args[0]->range.contains(value.numerator); });
      return decided(inside == a.most - a.least + 1, inside == 0);
    }
    case Op::add:
      return {a.least + b.least, a.most + b.most};
    case Op::subtract:
      return {a.least - b.most, a.most - b.least};
    case Op::multiply:
      return product(a, b);
    case Op::divide:
    case Op::floor_divide:
      return quotient(a, b, whole_b, node.op == Op::divide);
    case Op::modulo: {
      const int gap = node.type == Type::whole ? 1 : 0;
      const Int128 most = std::max<Int128>(b.most - gap, 0);
      return {std::min<Int128>(b.least + gap, 0), a.least >= 0 ? std::min(a.most, most) : most, holds_zero(b)};
    }
    case Op::power:
      return power(a, b);
    case Op::min:
      return {std::min(a.least, b.least), std::min(a.most, b.most)};
    case Op::max:
      return {std::max(a.least, b.least), std::max(a.most, b.most)};
    case Op::gcd:
      return {holds_zero(a) && holds_zero(b) ? 0 : 1, std::max(largest(a), largest(b))};
    case Op::bit_and:
    case Op::bit_or:
    case Op::bit_xor:
      return bitwise(node.op, a, b);
    case Op::shift_left:
      return with_risk(product(a, {Int128{1} << shifted(b.least), Int128{1} << shifted(b.most)}),
                       b.least < 0 || b.most > 63);
    case Op::shift_right:
      return with_risk(spanning({a.least >> shifted(b.least), a.least >> shifted(b.most), a.most >> shifted(b.least),
                                 a.most >> shifted(b.most)}),
                       b.least < 0);
    case Op::less:
      return decided(a.most < b.least, a.least >= b.most);
    case Op::less_equal:
      return decided(a.most <= b.least, a.least > b.most);
    case Op::equal:
      return decided(alike, apart);
    case Op::not_equal:
      return decided(apart, alike);
    case Op::guard:
      return with_risk(b, largest(a) != 0);
    case Op::logical_and:
      return hull({0, 0}, b);
    case Op::logical_or:
      return hull(a.least == 0 && node.args[0]->type != Type::fraction ? Bounds{1, a.most} : a, b);
    default:
      return hull(b, arg(2));
  }
}

/// Whether the operation makes a numerator or a denominator that the range says nothing of.
bool makes_new_fraction(const Node& node) {
  if (node.type != Type::fraction) return false;
  if (node.op == Op::divide && node.args[0]->type == Type::whole && node.args[1]->type == Type::whole)
    return node.args[1]->range.least == Interval{}.least;
  return node.op == Op::negate || node.op == Op::abs || (node.op >= Op::add && node.op <= Op::power);
}

}  // namespace

void set_range(Node& node) {
  const Bounds bounds = bounds_of(node);
  const auto clamped = [](Int128 bound) {
    return static_cast<int64_t>(std::clamp<Int128>(bound, Interval{}.least, Interval{}.most));
  };
  // Bounds that cross mean that the operation always faults.
  node.range = bounds.least <= bounds.most ? Interval{clamped(bounds.least), clamped(bounds.most)} : Interval{0, 0};
  node.risky =
      bounds.risky || !fits(bounds.least) || !fits(bounds.most) || makes_new_fraction(node) ||
      (node.op == Op::divide && node.args[0]->range.least == Interval{}.least && node.args[1]->range.least < 0);
}

}  // namespace gridpaths::expr
