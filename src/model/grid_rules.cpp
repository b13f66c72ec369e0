#include "model/grid_rules.hpp"

#include <algorithm>
#include <climits>

#include "base/message.hpp"
#include "expr/analysis.hpp"
#include "model/model.hpp"
#include "model/moves.hpp"
#include "model/objective.hpp"

namespace gridpaths {
namespace {

using expr::constant;
using expr::Expr;
using expr::Op;
using expr::Type;

Expr cell_variable(const Model& model, int slot) {
  if (model.shape().kind == Shape::Kind::empty) return constant('.', Type::text);
  return cells_are_numbers(model.problem) ? expr::variable(slot, Type::fraction)
                                          : expr::variable(slot, Type::text, expr::kCharacters);
}

/// One part of a move's offset. Unless moves vary in reach, the symbol tells it.
Expr offset_variable(const Model& model, int64_t Move::*part) {
  if (model.problem.slide || model.problem.rule == Rule::jump)
    return expr::variable(part == &Move::down ? kDrowSlot : kDcolSlot, Type::whole,
                          {-kLongestMove * INT32_MAX, kLongestMove * INT32_MAX});
  std::vector<expr::Value> parts(model.rule->moves.size() + 2);
  for (size_t move = 0; move < model.rule->moves.size(); ++move) parts[move] = {model.rule->moves[move].*part};
  return expr::lookup(parts, Type::whole, expr::variable(kSymbolSlot, Type::whole, {0, std::ssize(parts) - 1}));
}

RuleOptions options_of(const Model& model) {
  const Problem& problem = model.problem;
  const std::vector<Move>& moves = model.rule->moves;
  const bool stays = std::ranges::find(moves, Move{}) != moves.end() || problem.wrap != Wrap::none;
  RuleOptions options{move_set(model), problem.turns,  problem.allow, problem.within, problem.accept,
                      problem.track,   problem.weight, problem.cost,  problem.tally,  problem.total};
  options.longest_run = stays ? UINT64_MAX : std::max(model.shape().rows, model.shape().cols);
  options.longest_path = problem.length ? problem.length->most : model.longest_path.value_or(UINT64_MAX);
  if (!has_expressions(problem)) return options;
  options.place = place_scope(model);
  options.in_a_move = {{"prev", cell_variable(model, kPrevSlot)},
                       {"drow", offset_variable(model, &Move::down)},
                       {"dcol", offset_variable(model, &Move::right)}};
  return options;
}

/// Whether it calls nothing, and reads only slots from `first` up to `end`, and the symbol.
bool reads_only(const Clause& clause, int first, int end) {
  const expr::Reads found = expr::reads(clause.tree);
  return found.functions.empty() && std::ranges::all_of(found.slots, [&](int slot) {
           return slot == kSymbolSlot || (slot >= first && slot < end);
         });
}

bool reads_only_moves(const Clause* clause) { return reads_only(*clause, kSymbolSlot, INT_MAX); }

/// Moves the conditions on cells and places from `rules` into the result.
PathRules take_conditions_on_cells(PathRules& rules) {
  PathRules taken{.first_symbol = rules.first_symbol};
  const auto on_cells = [](const Clause& clause) {
    return reads_only(clause, 0, kCellSlots) && !reads_only_moves(&clause);
  };
  for (const auto list : {&PathRules::allow, &PathRules::within, &PathRules::accept}) {
    std::ranges::copy_if(rules.*list, std::back_inserter(taken.*list), on_cells);
    std::erase_if(rules.*list, on_cells);
  }
  return taken;
}

std::optional<TurnAutomaton> table_of(const PathRules& rules, const Model& model) {
  // A tracker's values mostly go with few of the cells each, so a search that meets them beats a large table.
  constexpr size_t kFewStates = 256;
  if (rules.has_labels() || !std::ranges::all_of(rules.clauses(), reads_only_moves)) return std::nullopt;
  const bool may_grow = rules.counts_steps || !model.problem.track.empty();
  try {
    return may_grow ? TurnAutomaton(rules, model.rule->moves.size(), kFewStates)
                    : TurnAutomaton(rules, model.rule->moves.size());
  } catch (const Error&) {
    // A search meets a fault, or the limit, only if a path does.
    return std::nullopt;
  }
}

}  // namespace

bool has_expressions(const Problem& problem) {
  return !problem.allow.empty() || !problem.within.empty() || !problem.accept.empty() || !problem.track.empty() ||
         problem.weight || problem.tally || problem.total || problem.cost;
}

expr::Scope place_scope(const Model& model) {
  const Shape& shape = model.shape();
  const Expr base = constant(model.numbering.base);
  const auto place = [&](int slot, int64_t side) {
    return expr::make(Op::add, {expr::variable(slot, Type::whole, {0, side - 1}), base});
  };
  const auto function = [&](int number, Type type, expr::Interval range) -> expr::Function {
    const auto build = [=](std::vector<Expr> args) {
      for (Expr& arg : args) arg = expr::make(Op::subtract, {arg, base});
      return expr::call(number, std::move(args), type, range, number == kAtFunction);
    };
    return {{Type::whole, Type::whole}, build};
  };
  const bool numbers = cells_are_numbers(model.problem);
  expr::Scope scope;
  scope.names = {{"cell", cell_variable(model, kCellSlot)},
                 {"row", place(kRowSlot, shape.rows)},
                 {"col", place(kColSlot, shape.cols)},
                 {"rows", constant(shape.rows)},
                 {"cols", constant(shape.cols)}};
  scope.functions = {{"at", function(kAtFunction, numbers ? Type::fraction : Type::text,
                                     numbers ? expr::Interval{} : expr::kCharacters)},
                     {"wall", function(kWallFunction, Type::whole, {0, 1})}};
  if (!numbers && shape.kind != Shape::Kind::empty)
    scope.advice_on_text = "to read the cells as numbers, use --rule numbers or --values";
  return scope;
}

MoveSet move_set(const Model& model) {
  return move_set(model.rule->moves, model.problem.move_names, model.problem.turns);
}

GridRules::GridRules(const Model& model, bool may_fold) {
  const Problem& problem = model.problem;
  const bool varies = problem.slide || model.rule->scaled;
  // A graph's links neither stop a slide that has gone round nor keep the length of a move that has.
  needs_state_space = problem.wrap != Wrap::none && (varies || seeks_best(problem));
  if (!has_expressions(problem) && !restricts(problem.turns) && !problem.turns.heading_name) {
    table.emplace(model.rule->moves.size());
    return;
  }
  rest = compile_rules(options_of(model));
  slides = SlideLimits::of(rest, model);
  const PathRules whole = rest;
  if (may_fold && !varies) masked = take_conditions_on_cells(rest);
  if (!needs_state_space) table = table_of(rest, model);
  needs_state_space = !table;
  // A mask would keep a path from meeting a fault that comes earlier in the move.
  const auto may_fault = [](const Clause& clause) { return clause.tree->may_fault; };
  const bool hides_faults = std::ranges::any_of(rest.allow, may_fault) || std::ranges::any_of(rest.within, may_fault) ||
                            std::ranges::any_of(rest.accept, may_fault) ||
                            std::ranges::any_of(rest.registers, [&](const Register& entry) {
                              return may_fault(entry.first) || may_fault(entry.next);
                            });
  if (table || !hides_faults) return;
  rest = whole;
  masked = {};
}

}  // namespace gridpaths
