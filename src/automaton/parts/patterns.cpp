// --forbid and ends(): sequences of moves, matched by the subset construction.
#include <algorithm>

#include "automaton/parts.hpp"
#include "base/message.hpp"
#include "base/text.hpp"

namespace gridpaths {

using expr::Expr;
using expr::Op;

namespace {

constexpr size_t kMostMoves = 1000;
constexpr size_t kMostEntries = 20'000'000;

/// Each pattern that is under way, with how many of its moves are made.
using Progress = std::vector<std::pair<size_t, size_t>>;

struct Matcher {
  std::vector<expr::Value> next;     ///< for each state and symbol
  std::vector<expr::Value> matches;  ///< likewise: whether a pattern ends there
  int64_t states = 0;
};

Matcher matcher_of(const std::vector<Pattern>& patterns, size_t symbols, const std::string& option) {
  size_t moves = 0;
  for (const Pattern& pattern : patterns) moves += pattern.size();
  if (moves > kMostMoves) refuse_limit(option, ": the sequences can have at most ", kMostMoves, " moves in all");
  Matcher matcher;
  std::map<Progress, int64_t> numbers{{{}, 0}};
  std::vector<Progress> found(1);
  for (size_t state = 0; state < found.size(); ++state) {
    if (found.size() * symbols > kMostEntries) refuse_limit(option, ": the sequences need too many states; use fewer");
    Progress under_way = found[state];
    for (size_t pattern = 0; pattern < patterns.size(); ++pattern) under_way.emplace_back(pattern, 0);
    for (size_t symbol = 0; symbol < symbols; ++symbol) {
      Progress after;
      bool ends = false;
      for (const auto& [pattern, made] : under_way) {
        const Pattern& wanted = patterns[pattern];
        if (made == wanted.size() || std::ranges::find(wanted[made], symbol) == wanted[made].end()) continue;
        ends = ends || made + 1 == wanted.size();
        if (made + 1 < wanted.size()) after.emplace_back(pattern, made + 1);
      }
      const auto [entry, is_new] = numbers.try_emplace(after, std::ssize(found));
      if (is_new) found.push_back(std::move(after));
      matcher.next.push_back({entry->second});
      matcher.matches.push_back({ends ? 1 : 0});
    }
  }
  matcher.states = std::ssize(found);
  return matcher;
}

/// Whether one of the patterns ends with the move that is being made.
Expr matches(RuleBuilder& builder, const std::vector<Pattern>& patterns, const std::string& option) {
  const size_t symbols = builder.options.moves.none() + 1;
  Matcher matcher = matcher_of(patterns, symbols, option);
  Expr entry;
  builder.follow_moves(option, 0, {0, matcher.states - 1}, [&](const Expr& state) {
    entry = expr::make(
        Op::add, {expr::make(Op::multiply, {state, expr::constant(static_cast<int64_t>(symbols))}), builder.symbol});
    return expr::lookup(std::move(matcher.next), expr::Type::whole, entry);
  });
  return expr::lookup(std::move(matcher.matches), expr::Type::whole, entry);
}

}  // namespace

void add_patterns(RuleBuilder& builder) {
  const MoveSet& moves = builder.options.moves;
  if (!moves.forbidden.empty())
    builder.require(expr::make(Op::logical_not, {matches(builder, moves.forbidden, "--forbid")}));

  // Each pattern gets its registers once, when an expression first names it.
  struct Meanings {
    Expr in_a_move, at_start, at_end;
  };
  const auto known = std::make_shared<std::map<Pattern, Meanings>>();
  const auto ends = [&builder, known](Expr Meanings::*meaning) -> expr::Function {
    const auto build = [&builder, known, meaning](const std::vector<Expr>& args) {
      const Pattern pattern =
          parse_pattern(builder.in_a_move.texts->text(args[0]->value.numerator), builder.options.moves);
      const auto [entry, is_new] = known->try_emplace(pattern);
      if (!is_new) return entry->second.*meaning;
      Expr now = matches(builder, {pattern}, "ends()");
      const Register& kept = builder.follow_moves("ends()", 0, {0, 1}, [&](const Expr& /*before*/) { return now; });
      entry->second = {now, kept.first.tree, expr::variable(kept.after(), expr::Type::whole, {0, 1})};
      return entry->second.*meaning;
    };
    return {{expr::Type::text}, build};
  };
  builder.in_a_move.functions["ends"] = ends(&Meanings::in_a_move);
  builder.at_start.functions["ends"] = ends(&Meanings::at_start);
  builder.on_arrival.functions["ends"] = ends(&Meanings::at_end);
  builder.at_end.functions["ends"] = ends(&Meanings::at_end);
}

}  // namespace gridpaths
