#include "automaton/path_rules.hpp"

#include <algorithm>
#include <array>

#include "automaton/parts.hpp"
#include "base/message.hpp"
#include "expr/analysis.hpp"

namespace gridpaths {

using expr::Expr;
using expr::Op;

// In order, since each may use the names of those before.
#define GRIDPATHS_PARTS(PART) \
  PART(add_last_move)         \
  PART(add_step_counter)      \
  PART(add_turn_limits)       \
  PART(add_patterns)          \
  PART(add_expressions)

#define GRIDPATHS_DECLARE_PART(part) void part(RuleBuilder& builder);
GRIDPATHS_PARTS(GRIDPATHS_DECLARE_PART)

namespace {

template <class Rules, class Pointer>
std::vector<Pointer> clauses_of(Rules& rules) {
  std::vector<Pointer> all;
  for (auto* const list : {&rules.allow, &rules.within, &rules.accept}) {
    for (auto& clause : *list) all.push_back(&clause);
  }
  for (auto& entry : rules.registers) all.insert(all.end(), {&entry.first, &entry.next});
  for (auto* const label : {&rules.weight, &rules.cost, &rules.sum}) {
    if (label->has_value()) all.push_back(&label->value());
  }
  return all;
}

/// The expressions, other than its own, that read a register. Each reads it from the slot `before`.
std::vector<Expr> readers_of(const Register& entry, const PathRules& rules) {
  std::vector<Expr> readers;
  for (const Clause* const clause : rules.clauses()) {
    if (clause == &entry.next) continue;
    const std::set<int> slots = expr::reads(clause->tree).slots;
    if (slots.contains(entry.after())) {
      readers.push_back(expr::substitute(clause->tree, {{entry.after(), expr::variable(entry.before)}}));
    } else if (slots.contains(entry.before)) {
      readers.push_back(clause->tree);
    }
  }
  return readers;
}

/// Keeps only the remainder of a register, if nothing sees more of it. Returns whether it does.
bool reduce(Register& entry, const PathRules& rules) {
  const std::optional<int64_t> modulus =
      expr::sufficient_modulus(entry.before, entry.next.tree, readers_of(entry, rules));
  if (!modulus) return false;
  for (Clause* const value : {&entry.first, &entry.next}) {
    if (!value->tree->range.within({0, *modulus - 1}))
      value->tree = expr::make(Op::modulo, {value->tree, expr::constant(*modulus)});
  }
  return true;
}

/// A register is read only by later ones, or by trackers. Those always stay, since they may overflow.
void simplify(PathRules& rules) {
  for (size_t index = rules.registers.size(); index-- > 0;) {
    Register& entry = rules.registers[index];
    if (entry.is_tracker) {
      reduce(entry, rules);
    } else if (readers_of(entry, rules).empty()) {
      rules.registers.erase(rules.registers.begin() + static_cast<ptrdiff_t>(index));
    } else if (entry.name == "steps") {
      rules.counts_steps = !reduce(entry, rules);
    }
  }
}

}  // namespace

std::vector<const Clause*> PathRules::clauses() const { return clauses_of<const PathRules, const Clause*>(*this); }
std::vector<Clause*> PathRules::clauses() { return clauses_of<PathRules, Clause*>(*this); }

bool PathRules::reads(int slot) const {
  return std::ranges::any_of(clauses(),
                             [&](const Clause* clause) { return expr::reads(clause->tree).slots.contains(slot); });
}

bool PathRules::calls() const {
  return std::ranges::any_of(clauses(),
                             [](const Clause* clause) { return !expr::reads(clause->tree).functions.empty(); });
}

void PathRules::substitute(const std::map<int, Expr>& by_slot) {
  for (Clause* const clause : clauses()) clause->tree = expr::substitute(clause->tree, by_slot);
  // Remainders show only once the cells are known to be whole.
  for (Register& entry : registers) {
    if (entry.is_tracker) reduce(entry, *this);
  }
}

void PathRules::limit_lengths(Lengths lengths) {
  const auto bound = [](uint64_t moves) {
    return expr::constant(static_cast<int64_t>(std::min<uint64_t>(moves, INT64_MAX)));
  };
  const Expr before = expr::variable(slots);
  registers.push_back({"--length", {expr::constant(0)}, {expr::make(Op::add, {before, expr::constant(1)})}, slots});
  allow.insert(allow.begin(), {expr::make(Op::less, {before, bound(lengths.most)})});
  accept.insert(accept.begin(), {expr::make(Op::less_equal, {bound(lengths.least), expr::variable(slots + 1)})});
  slots += 2;
}

RuleBuilder::RuleBuilder(const RuleOptions& given)
    : options(given),
      symbol(expr::variable(kSymbolSlot, expr::Type::whole, {0, static_cast<int64_t>(given.moves.none())})),
      in_a_move(given.place),
      at_start(given.place),
      on_arrival(given.place),
      at_end(given.place) {
  rules.first_symbol = options.moves.heading.value_or(options.moves.none());
  initial_values_[kSymbolSlot] = expr::constant(static_cast<int64_t>(rules.first_symbol));
  for (const auto& [word, meaning] : options.in_a_move) name(word, meaning, nullptr);
}

size_t RuleBuilder::declare(std::string name) {
  rules.registers.push_back({.name = std::move(name), .before = rules.slots});
  rules.slots += 2;
  return rules.registers.size() - 1;
}

const Register& RuleBuilder::follow_moves(const std::string& name, int64_t initial, expr::Interval range,
                                          const std::function<Expr(const Expr&)>& next) {
  Register& entry = rules.registers[declare(name)];
  initial_values_[entry.before] = expr::constant(initial);
  entry.next = {next(expr::variable(entry.before, expr::Type::whole, range))};
  entry.first = {options.moves.heading ? after_heading(entry.next.tree) : expr::constant(initial)};
  return entry;
}

void RuleBuilder::require(const Expr& condition) {
  rules.allow.push_back({condition});
  if (options.moves.heading && after_heading(condition)->value.numerator == 0)
    rules.within.push_back({expr::constant(0)});
}

void RuleBuilder::name(const std::string& word, const Expr& in_move, const Expr& standing) {
  in_a_move.names[word] = in_move;
  for (expr::Scope* const scope : {&at_start, &on_arrival, &at_end}) {
    if (standing) {
      scope->names[word] = standing;
    } else {
      scope->barred[word] = "is known only in a move, as in --allow";
    }
  }
}

Expr RuleBuilder::after_heading(const Expr& tree) const { return expr::substitute(tree, initial_values_); }

PathRules compile_rules(const RuleOptions& options) {
  RuleBuilder builder(options);
#define GRIDPATHS_ADD_PART(part) part(builder);
  GRIDPATHS_PARTS(GRIDPATHS_ADD_PART)
  simplify(builder.rules);
  return std::move(builder.rules);
}

}  // namespace gridpaths
