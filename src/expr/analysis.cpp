#include "expr/analysis.hpp"

#include <algorithm>
#include <utility>

namespace gridpaths::expr {
namespace {

void collect(const Expr& e, Reads& found) {
  if (e->op == Op::variable) found.slots.insert(e->id);
  if (e->op == Op::call) found.functions.insert(e->id);
  for (const Expr& arg : e->args) collect(arg, found);
}

void split(const Expr& e, bool negated, std::vector<Expr>& parts) {
  if (e->op == Op::logical_not) return split(e->args[0], !negated, parts);
  if (e->op == (negated ? Op::logical_or : Op::logical_and)) {
    for (const Expr& arg : e->args) split(arg, negated, parts);
    return;
  }
  Expr part = negated ? make(Op::logical_not, {e}) : truth(e);
  if (!is_constant(part) || part->value.numerator == 0) parts.push_back(std::move(part));
}

bool moves_whole(const Expr& e, const std::function<bool(const Node&)>& movable) {
  if ((e->op == Op::variable || e->op == Op::call) && !movable(*e)) return false;
  return std::ranges::all_of(e->args, [&](const Expr& arg) { return moves_whole(arg, movable); });
}

}  // namespace

Reads reads(const Expr& e) {
  Reads found;
  collect(e, found);
  return found;
}

bool same(const Expr& a, const Expr& b) {
  if (a == b) return true;
  return a->op == b->op && a->type == b->type && a->size == b->size && a->id == b->id && a->value == b->value &&
         (a->table == b->table || *a->table == *b->table) && std::ranges::equal(a->args, b->args, same);
}

Expr rewrite(const Expr& e, const std::function<Expr(const Expr&)>& replace) {
  if (Expr replaced = replace(e)) return replaced;
  std::vector<Expr> args;
  args.reserve(e->args.size());
  for (const Expr& arg : e->args) args.push_back(rewrite(arg, replace));
  return remake(e, std::move(args));
}

Expr substitute(const Expr& e, const std::map<int, Expr>& by_slot) {
  return rewrite(e, [&](const Expr& node) {
    return node->op == Op::variable && by_slot.contains(node->id) ? by_slot.at(node->id) : nullptr;
  });
}

Expr narrow(const Expr& e, const std::map<int, Interval>& by_slot) {
  return rewrite(e, [&](const Expr& node) {
    const bool named = node->op == Op::variable && by_slot.contains(node->id);
    return named ? variable(node->id, node->type, by_slot.at(node->id)) : nullptr;
  });
}

std::vector<Expr> conjuncts(const Expr& e) {
  std::vector<Expr> parts;
  split(e, false, parts);
  return parts;
}

Expr all_of(const std::vector<Expr>& conditions) {
  if (conditions.size() < 2) return conditions.empty() ? constant(1) : truth(conditions[0]);
  const auto middle = conditions.begin() + std::ssize(conditions) / 2;
  return make(Op::logical_and, {all_of({conditions.begin(), middle}), all_of({middle, conditions.end()})});
}

Lifter::Lifter(std::function<bool(const Node&)> movable, int first_slot)
    : movable_(std::move(movable)), end_slot_(first_slot) {}

Expr Lifter::lift(const Expr& e) {
  return rewrite(e, [&](const Expr& node) -> Expr {
    if (is_constant(node)) return node;
    if (!moves_whole(node, movable_)) return nullptr;
    // A fixed denominator stays behind, so that the rest keeps to whole numbers.
    const std::optional<Quotient> quotient = as_quotient(node);
    return quotient ? make(Op::divide, {stand_in(quotient->numerator), constant(quotient->denominator)})
                    : stand_in(node);
  });
}

Expr Lifter::stand_in(const Expr& tree) {
  auto part = std::ranges::find_if(parts_, [&](const Part& known) { return same(known.tree, tree); });
  if (part == parts_.end()) {
    part = parts_.insert(part, {tree, end_slot_});
    end_slot_ += tree->type == Type::fraction ? 2 : 1;
    if (tree->may_fault) part->fault_slot = end_slot_++;
  }
  if (part->fault_slot < 0) return variable(part->slot, tree->type, tree->range);
  const Expr fault = variable(part->fault_slot, Type::whole, {0, static_cast<int64_t>(Fault::no_data)});
  return make(Op::guard, {fault, variable(part->slot, tree->type, tree->range)});
}

void Lifter::store(const Part& part, const Result& result, int64_t* slots) {
  slots[part.slot] = result.value.numerator;
  if (part.tree->type == Type::fraction) slots[part.slot + 1] = result.value.denominator;
  if (part.fault_slot >= 0) slots[part.fault_slot] = static_cast<int64_t>(result.fault);
}

}  // namespace gridpaths::expr
