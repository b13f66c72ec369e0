#include "expr/tree.hpp"

#include <numeric>
#include <utility>

#include "base/message.hpp"
#include "expr/arithmetic.hpp"

namespace gridpaths::expr {
namespace {

bool is_fraction(const Expr& e) { return e->type == Type::fraction; }

bool equals(const Expr& e, int64_t value) { return is_constant(e) && e->value == Value{value}; }

bool is_boolean(const Expr& e) { return e->type == Type::whole && e->range.within({0, 1}); }

/// Whether `e` holds, if that is known and evaluating it can be skipped.
std::optional<bool> known_truth(const Expr& e) {
  if (is_constant(e)) return e->value.numerator != 0;
  if (!e->may_fault && !e->range.contains(0)) return true;
  return std::nullopt;
}

bool needs_whole(Op op, size_t argument) {
  return op == Op::invert || (op >= Op::gcd && op <= Op::shift_right) || (op == Op::power && argument == 1);
}

Type type_of(Op op, const std::vector<Expr>& args) {
  const auto values = args.begin() + (op == Op::choose || op == Op::guard ? 1 : 0);
  const bool fractions = std::any_of(values, args.end(), is_fraction);
  switch (op) {
    case Op::divide:
      return Type::fraction;
    case Op::power:
      return fractions || args[1]->range.least < 0 ? Type::fraction : Type::whole;
    case Op::negate:
    case Op::abs:
    case Op::add:
    case Op::subtract:
    case Op::multiply:
    case Op::modulo:
    case Op::min:
    case Op::max:
      return fractions ? Type::fraction : Type::whole;
    default:
      return op < Op::guard ? Type::whole : fractions ? Type::fraction : args.back()->type;
  }
}

Expr measured(Node node) {
  node.may_fault = node.risky;
  for (const Expr& arg : node.args) {
    node.may_fault |= arg->may_fault;
    node.size += arg->size;
    node.depth = std::max(node.depth, arg->depth + 1);
  }
  if (node.size > kMostNodes) refuse_limit("an expression can have at most ", kMostNodes, " operations");
  if (node.depth > kMostDepth) refuse_limit("operations can be at most ", kMostDepth, " deep");
  if (!node.may_fault && node.range.least == node.range.most)
    return constant(node.range.least, node.type == Type::text ? Type::text : Type::whole);
  return std::make_shared<const Node>(std::move(node));
}

/// A node with a constant in its place, if its arguments or its range allow.
Expr folded(Node node) {
  if (node.op < Op::logical_and && std::ranges::all_of(node.args, is_constant)) {
    const Result result = apply(node, node.args[0]->value, node.args.size() > 1 ? node.args[1]->value : Value{});
    if (result.fault == Fault::none)
      return node.type == Type::text ? constant(result.value.numerator, Type::text) : constant(result.value);
  }
  set_range(node);
  return measured(std::move(node));
}

/// The argument that an operation only passes on, if there is one.
Expr passed_on(Op op, const std::vector<Expr>& args) {
  const Expr& a = args.front();
  const Expr& b = args.back();
  const std::optional<bool> holds = known_truth(a);
  const auto below = [](const Expr& low, const Expr& high) { return low->range.most <= high->range.least; };
  switch (op) {
    case Op::whole:
      return is_fraction(a) ? nullptr : a;
    case Op::abs:
      return a->range.least >= 0 ? a : nullptr;
    case Op::logical_not:
      return a->op == Op::logical_not && is_boolean(a->args[0]) ? a->args[0] : nullptr;
    case Op::add:
    case Op::bit_or:
    case Op::bit_xor:
      return equals(a, 0) ? b : equals(b, 0) ? a : nullptr;
    case Op::subtract:
    case Op::shift_left:
    case Op::shift_right:
      return equals(b, 0) ? a : nullptr;
    case Op::multiply:
      return equals(a, 1) ? b : equals(b, 1) ? a : nullptr;
    case Op::divide:
    case Op::power:
      return equals(b, 1) ? a : nullptr;
    case Op::modulo:
      return !b->may_fault && a->range.least >= 0 && a->range.most < b->range.least ? a : nullptr;
    case Op::min:
      return !b->may_fault && below(a, b) ? a : !a->may_fault && below(b, a) ? b : nullptr;
    case Op::max:
      return !b->may_fault && below(b, a) ? a : !a->may_fault && below(a, b) ? b : nullptr;
    case Op::not_equal:
      return is_boolean(a) && equals(b, 0) ? a : nullptr;
    case Op::guard:
      return equals(a, 0) ? b : nullptr;
    case Op::logical_and:
      return holds ? (*holds ? b : a) : is_boolean(a) && equals(b, 1) ? a : nullptr;
    case Op::logical_or:
      return holds ? (*holds ? a : b) : equals(b, 0) ? a : nullptr;
    case Op::choose:
      return holds ? args[*holds ? 1 : 2] : nullptr;
    default:
      return nullptr;
  }
}

/// The same operation on whole numerators, if its arguments have fixed denominators and nothing can overflow.
Expr on_numerators(Op op, std::vector<Expr> args) {
  const size_t first = op == Op::choose || op == Op::guard ? 1 : 0;
  std::vector<Quotient> parts;
  Int128 common = 1;
  for (size_t i = first; i < args.size(); ++i) {
    const std::optional<Quotient> part = as_quotient(args[i]);
    if (!part) return nullptr;
    parts.push_back(*part);
    const int64_t shared = op == Op::multiply ? 1 : std::gcd(static_cast<int64_t>(common), part->denominator);
    common *= part->denominator / shared;
    if (!fits(common)) return nullptr;
  }
  if (common == 1) return nullptr;
  const auto denominator = static_cast<int64_t>(common);
  if (op == Op::whole) {
    const Expr rest = truth(make(Op::modulo, {parts[0].numerator, constant(denominator)}));
    return make(Op::guard, {make(Op::multiply, {rest, constant(static_cast<int>(Fault::not_whole))}),
                            make(Op::floor_divide, {parts[0].numerator, constant(denominator)})});
  }
  const auto overflows = [](const Expr& e) {
    return e->range.least == Interval{}.least || e->range.most == Interval{}.most;
  };
  for (size_t i = 0; i < parts.size(); ++i) {
    const int64_t factor = op == Op::multiply ? 1 : denominator / parts[i].denominator;
    args[first + i] = make(Op::multiply, {parts[i].numerator, constant(factor)});
    if (overflows(args[first + i])) return nullptr;
  }
  Expr result = make(op, std::move(args));
  if (overflows(result)) return nullptr;
  const bool scale_cancels = op == Op::sign || op == Op::logical_not || op == Op::divide || op == Op::floor_divide ||
                             (op >= Op::less && op <= Op::not_equal);
  return scale_cancels ? result : make(Op::divide, {result, constant(denominator)});
}

}  // namespace

Expr constant(int64_t value, Type type) {
  return std::make_shared<const Node>(Node{.type = type, .value = {value}, .range = {value, value}});
}

Expr constant(Value value) {
  if (value.denominator == 1) return constant(value.numerator);
  const int64_t down = floor_quotient(value.numerator, value.denominator);
  return std::make_shared<const Node>(Node{.type = Type::fraction, .value = value, .range = {down, down + 1}});
}

Expr variable(int slot, Type type, Interval range) {
  if (type == Type::text && range == Interval{}) range = {-kCharacters.most, kCharacters.most};
  return measured({.op = Op::variable, .type = type, .id = slot, .range = range});
}

Expr call(int function, std::vector<Expr> args, Type type, Interval range, bool can_fault) {
  if (type == Type::text && range == Interval{}) range = {-kCharacters.most, kCharacters.most};
  for (Expr& arg : args) arg = make(Op::whole, {arg});
  return measured(
      {.op = Op::call, .type = type, .args = std::move(args), .id = function, .range = range, .risky = can_fault});
}

Expr make(Op op, std::vector<Expr> args) {
  for (size_t i = 0; i < args.size(); ++i) {
    if (needs_whole(op, i)) args[i] = make(Op::whole, {args[i]});
  }
  if (op == Op::choose && is_fraction(args[0])) args[0] = truth(args[0]);
  if (Expr argument = passed_on(op, args)) return argument;
  if (!std::ranges::all_of(args, is_constant) && op != Op::power) {
    if (Expr scaled = on_numerators(op, args)) return scaled;
  }
  const Type type = type_of(op, args);
  return folded({.op = op, .type = type, .args = std::move(args)});
}

Expr lookup(std::vector<Value> table, Type type, Expr index) {
  Int128 common = 1;
  for (const Value& value : table) {
    if (fits(common)) common *= value.denominator / std::gcd(static_cast<int64_t>(common), value.denominator);
  }
  const auto scaled = [&](Value value) { return common / value.denominator * value.numerator; };
  const bool scales = fits(common) && std::ranges::all_of(table, [&](Value value) { return fits(scaled(value)); });
  if (scales) {
    for (Value& value : table) value = {static_cast<int64_t>(scaled(value))};
  }
  Expr found = folded({.op = Op::lookup,
                       .type = !scales              ? Type::fraction
                               : type == Type::text ? Type::text
                                                    : Type::whole,
                       .args = {make(Op::whole, {std::move(index)})},
                       .table = std::make_shared<const std::vector<Value>>(std::move(table))});
  return scales ? make(Op::divide, {found, constant(static_cast<int64_t>(common))}) : found;
}

Expr member(Expr item, std::vector<int64_t> set) {
  std::ranges::sort(set);
  std::vector<Value> table;
  for (const int64_t value : set) {
    if (item->range.contains(value) && (table.empty() || table.back().numerator != value)) table.push_back({value});
  }
  if (table.size() == 1) return make(Op::equal, {item, constant(table[0].numerator, item->type)});
  return folded({.op = Op::member,
                 .args = {std::move(item)},
                 .table = std::make_shared<const std::vector<Value>>(std::move(table))});
}

Expr remake(const Expr& node, std::vector<Expr> args) {
  if (args == node->args) return node;
  if (node->op == Op::call) return call(node->id, std::move(args), node->type, node->range, node->risky);
  if (!node->table) return make(node->op, std::move(args));
  args[0] = make(Op::whole, {args[0]});
  return folded({.op = node->op, .type = node->type, .args = std::move(args), .table = node->table});
}

Expr truth(const Expr& e) {
  if (is_boolean(e)) return e;
  if (e->op == Op::logical_and || e->op == Op::logical_or) return make(e->op, {truth(e->args[0]), truth(e->args[1])});
  return make(Op::not_equal, {e, constant(0)});
}

std::optional<Quotient> as_quotient(const Expr& e) {
  if (!is_fraction(e)) return Quotient{e};
  if (is_constant(e)) return Quotient{constant(e->value.numerator), e->value.denominator};
  if (e->op != Op::divide || is_fraction(e->args[0]) || is_fraction(e->args[1]) || !is_constant(e->args[1]))
    return std::nullopt;
  const int64_t divisor = e->args[1]->value.numerator;
  if (divisor > 0) return Quotient{e->args[0], divisor};
  if (e->risky) return std::nullopt;
  return Quotient{make(Op::negate, {e->args[0]}), -divisor};
}

}  // namespace gridpaths::expr
