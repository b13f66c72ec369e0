// Finds out that only a remainder of a variable matters.
#include <bit>
#include <numeric>

#include "expr/analysis.hpp"

namespace gridpaths::expr {
namespace {

constexpr int64_t kLongestPeriod = int64_t{1} << 30;

/// 0 stands for no period.
int64_t common_period(int64_t a, int64_t b) {
  const int64_t period = a > kLongestPeriod || b > kLongestPeriod ? 0 : std::lcm(a, b);
  return period > kLongestPeriod ? 0 : period;
}

int64_t period_of_remainder(const Expr& e, int slot, int64_t modulus);

/// The value of `e` is the same when this is added to the variable.
int64_t period_of_value(const Expr& e, int slot) {
  if (e->op == Op::variable) return e->id == slot ? 0 : 1;
  for (size_t side = 0; side < e->args.size(); ++side) {
    const Expr& fixed = e->args[side];
    const int64_t number = is_constant(fixed) && e->type == Type::whole ? fixed->value.numerator : 0;
    if (number <= 0 || number > kLongestPeriod) continue;
    if (e->op == Op::modulo && side == 1) return period_of_remainder(e->args[0], slot, number);
    if (e->op == Op::bit_and)
      return period_of_remainder(e->args[1 - side], slot, int64_t{1} << std::bit_width(static_cast<uint64_t>(number)));
  }
  int64_t period = 1;
  for (const Expr& arg : e->args) period = common_period(period, period_of_value(arg, slot));
  return period;
}

/// The same for the value modulo `modulus`.
int64_t period_of_remainder(const Expr& e, int slot, int64_t modulus) {
  if (e->op == Op::variable) return e->id == slot ? modulus : 1;
  const bool bitwise = e->op == Op::bit_and || e->op == Op::bit_or || e->op == Op::bit_xor;
  const bool keeps_remainders = e->op == Op::add || e->op == Op::subtract || e->op == Op::multiply ||
                                e->op == Op::negate || e->op == Op::invert || e->op == Op::choose ||
                                (bitwise && std::has_single_bit(static_cast<uint64_t>(modulus)));
  if (!keeps_remainders || e->type != Type::whole) return period_of_value(e, slot);
  int64_t period = 1;
  for (size_t i = 0; i < e->args.size(); ++i) {
    const bool decides = e->op == Op::choose && i == 0;
    period = common_period(
        period, decides ? period_of_value(e->args[i], slot) : period_of_remainder(e->args[i], slot, modulus));
  }
  return period;
}

}  // namespace

std::optional<int64_t> sufficient_modulus(int slot, const Expr& next, const std::vector<Expr>& readers) {
  int64_t modulus = 1;
  for (const Expr& reader : readers) modulus = common_period(modulus, period_of_value(reader, slot));
  while (modulus > 1) {
    const int64_t needed = common_period(modulus, period_of_remainder(next, slot, modulus));
    if (needed == modulus) return modulus;
    modulus = needed;
  }
  return std::nullopt;
}

}  // namespace gridpaths::expr
