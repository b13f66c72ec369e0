// A part of the automaton is a function that adds registers, conditions or names. A new one is a file in parts/, and a
// line in the list in path_rules.cpp.
#pragma once

#include "automaton/path_rules.hpp"

namespace gridpaths {

/// The rules so far, and the names that expressions may use.
struct RuleBuilder {
  explicit RuleBuilder(const RuleOptions& given);

  /// Adds a register whose `first` and `next` are still to be set, and returns its index.
  size_t declare(std::string name);
  /// Adds a register that depends on the moves alone. It is `initial` before any, and so takes in the heading.
  /// next(value) gives its value after a move.
  const Register& follow_moves(const std::string& name, int64_t initial, expr::Interval range,
                               const std::function<expr::Expr(const expr::Expr&)>& next);
  /// A condition on the moves alone, which the heading must meet too.
  void require(const expr::Expr& condition);
  /// Gives a name one meaning in a move, and another where the path stands, if it has one there.
  void name(const std::string& word, const expr::Expr& in_move, const expr::Expr& standing);

  const RuleOptions& options;
  PathRules rules;
  expr::Expr symbol;  ///< of the move that is being made
  expr::Expr turn;    ///< whether it differs from the one before
  expr::Scope in_a_move;
  expr::Scope at_start;  ///< for a tracker's first value
  expr::Scope on_arrival;
  expr::Scope at_end;

 private:
  [[nodiscard]] expr::Expr after_heading(const expr::Expr& tree) const;

  std::map<int, expr::Expr> initial_values_;
};

}  // namespace gridpaths
