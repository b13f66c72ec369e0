// Finds linear forms and linear inequalities in a tree.
#include <numeric>
#include <utility>

#include "expr/analysis.hpp"
#include "expr/arithmetic.hpp"

namespace gridpaths::expr {
namespace {

using Form = std::optional<Linear>;
using Cases = std::optional<LinearCases>;

/// (a * times_a + b * times_b) / denominator, from the numerators of a and b. Nothing if that overflows.
Form combined(const Linear& a, int64_t times_a, const Linear& b, int64_t times_b, Int128 denominator) {
  if (denominator == 0 || !fits(denominator) || !fits(-denominator)) return std::nullopt;
  bool overflows = false;
  auto divisor = static_cast<int64_t>(denominator);
  const auto sum = [&](int64_t of_a, int64_t of_b) {
    const Int128 half = Int128{of_a} * times_a;
    const Int128 total = fits(half) ? half + Int128{of_b} * times_b : half;
    overflows |= !fits(total) || !fits(-total);
    const int64_t kept = overflows ? 0 : static_cast<int64_t>(total);
    divisor = std::gcd(divisor, kept);
    return kept;
  };
  Linear result{.constant = sum(a.constant, b.constant)};
  for (const Linear* const side : {&a, &b}) {
    for (const auto& term : side->factors) {
      if (const int64_t factor = sum(a.factor(term.first), b.factor(term.first))) result.factors[term.first] = factor;
    }
  }
  if (overflows) return std::nullopt;
  if (denominator < 0) divisor = -divisor;
  result.constant /= divisor;
  for (auto& term : result.factors) term.second /= divisor;
  result.denominator = static_cast<int64_t>(denominator) / divisor;
  return result;
}

Form added(const Form& a, const Form& b, int sign) {
  if (!a || !b) return std::nullopt;
  return combined(*a, b->denominator, *b, sign * a->denominator, Int128{a->denominator} * b->denominator);
}

Form scaled(const Linear& form, int64_t numerator, int64_t denominator) {
  return combined(form, numerator, {}, 0, Int128{form.denominator} * denominator);
}

/// The outermost operation in `e` that picks between two linear pieces.
Expr first_branch(const Expr& e) {
  if (e->op == Op::abs || e->op == Op::min || e->op == Op::max || e->op == Op::choose) return e;
  for (const Expr& arg : e->args) {
    if (Expr found = first_branch(arg)) return found;
  }
  return nullptr;
}

class CaseFinder {
 public:
  explicit CaseFinder(size_t most) : most_(most), work_left_(16 * most) {}

  /// The cases in which `e` holds, or fails if that is what is `wanted`.
  Cases find(const Expr& e, bool wanted) {
    if (work_left_ == 0) return std::nullopt;
    --work_left_;
    const std::vector<Expr>& args = e->args;
    switch (e->op) {
      case Op::constant:
        return always((e->value.numerator != 0) == wanted);
      case Op::logical_not:
        return find(args[0], !wanted);
      case Op::logical_and:
      case Op::logical_or:
        return joined((e->op == Op::logical_and) == wanted, find(args[0], wanted), find(args[1], wanted));
      case Op::choose:
        return joined(false, joined(true, find(args[0], true), find(args[1], wanted)),
                      joined(true, find(args[0], false), find(args[2], wanted)));
      case Op::member: {
        Cases cases = always(!wanted);
        for (const Value& value : *e->table)
          cases = joined(!wanted, cases, find(make(Op::equal, {args[0], constant(value)}), wanted));
        return cases;
      }
      case Op::less:
        return wanted ? at_least(args[1], args[0], true) : at_least(args[0], args[1], false);
      case Op::less_equal:
        return wanted ? at_least(args[1], args[0], false) : at_least(args[0], args[1], true);
      case Op::equal:
      case Op::not_equal:
        return equality(args[0], args[1], (e->op == Op::equal) == wanted);
      case Op::bit_and:
      case Op::bit_or:
        if (!args[0]->range.within({0, 1}) || !args[1]->range.within({0, 1})) return std::nullopt;
        return joined((e->op == Op::bit_and) == wanted, find(args[0], wanted), find(args[1], wanted));
      default:
        return equality(e, constant(0), !wanted);
    }
  }

 private:
  static Cases always(bool holds) { return LinearCases(holds ? 1 : 0); }

  Cases equality(const Expr& a, const Expr& b, bool equal) {
    return joined(equal, at_least(a, b, !equal), at_least(b, a, !equal));
  }

  /// Where high >= low, or high > low if that is `strict`.
  Cases at_least(const Expr& high, const Expr& low, bool strict) {
    if (Form gap = added(linear_form(high), linear_form(low), -1)) {
      gap->denominator = 1;
      gap->constant -= strict ? 1 : 0;
      return gap->factors.empty() ? always(gap->constant >= 0) : LinearCases{{*gap}};
    }
    const Expr in_high = first_branch(high);
    const Expr branch = in_high ? in_high : first_branch(low);
    if (!branch || work_left_ == 0) return std::nullopt;
    --work_left_;
    const auto with = [&](const Expr& piece) {
      const auto replace = [&](const Expr& node) { return node == branch ? piece : nullptr; };
      return at_least(rewrite(high, replace), rewrite(low, replace), strict);
    };
    const Expr one = branch->args[branch->op == Op::choose ? 1 : 0];
    const Expr other = branch->op == Op::abs ? make(Op::negate, {one}) : branch->args.back();
    // A bound on the piece itself is a plain "and" or "or" of bounds, which keeps a convex region in one case.
    if (branch->op != Op::choose && (branch == high) != (branch == low) && !first_branch(in_high ? low : high))
      return joined((branch->op == Op::min) == (branch == high), with(one), with(other));
    const Expr picks_one = branch->op == Op::choose ? branch->args[0]
                           : branch->op == Op::min  ? make(Op::less_equal, {one, other})
                                                    : make(Op::less_equal, {other, one});
    return joined(false, joined(true, find(picks_one, true), with(one)),
                  joined(true, find(picks_one, false), with(other)));
  }

  [[nodiscard]] Cases joined(bool both, const Cases& a, const Cases& b) const {
    if (!a || !b) return std::nullopt;
    LinearCases cases;
    if (both) {
      for (const std::vector<Linear>& left : *a) {
        for (const std::vector<Linear>& right : *b) {
          std::vector<Linear>& forms = cases.emplace_back(left);
          forms.insert(forms.end(), right.begin(), right.end());
        }
      }
    } else {
      cases = *a;
      cases.insert(cases.end(), b->begin(), b->end());
    }
    size_t forms = 0;
    for (const std::vector<Linear>& one : cases) {
      if (one.empty()) return always(true);
      forms += one.size();
    }
    return forms <= most_ ? Cases(std::move(cases)) : std::nullopt;
  }

  size_t most_;
  size_t work_left_;
};

}  // namespace

std::optional<Linear> linear_form(const Expr& e) {
  if (is_constant(e)) return combined({.constant = e->value.numerator}, 1, {}, 0, e->value.denominator);
  if (e->op == Op::variable) return e->type == Type::fraction ? Form() : Linear{.factors = {{e->id, 1}}};
  if (e->op == Op::call) return std::nullopt;
  const Form a = linear_form(e->args[0]);
  const Form b = a && e->args.size() == 2 ? linear_form(e->args[1]) : Linear{};
  if (!a || !b) return std::nullopt;
  const bool fixed = b->factors.empty();
  switch (e->op) {
    case Op::whole:
      return a->denominator == 1 ? a : std::nullopt;
    case Op::negate:
      return scaled(*a, -1, 1);
    case Op::invert:
      return added(Linear{.constant = -1}, a, -1);
    case Op::add:
      return added(a, b, 1);
    case Op::subtract:
      return added(a, b, -1);
    case Op::multiply:
      if (fixed) return scaled(*a, b->constant, b->denominator);
      return a->factors.empty() ? scaled(*b, a->constant, a->denominator) : std::nullopt;
    case Op::divide:
    case Op::floor_divide: {
      const Form quotient = fixed ? scaled(*a, b->denominator, b->constant) : std::nullopt;
      return quotient && (e->op == Op::divide || quotient->denominator == 1) ? quotient : std::nullopt;
    }
    case Op::shift_left:
      return fixed && b->constant >= 0 && b->constant < 63 ? scaled(*a, int64_t{1} << b->constant, 1) : std::nullopt;
    default:
      return std::nullopt;
  }
}

std::optional<LinearCases> linear_cases(const Expr& condition, size_t most) {
  return CaseFinder(most).find(condition, true);
}

}  // namespace gridpaths::expr
