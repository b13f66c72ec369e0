// Whatever a path must remember, and every rule on it, in one form: registers and conditions, which are expressions.
// Turn options, trackers and lengths are all parts that add some.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "automaton/move_set.hpp"
#include "expr/parse.hpp"
#include "gridpaths/problem.hpp"

namespace gridpaths {

/// The caller's own variables, such as the cell or the point, have the slots below this one. It holds the symbol of the
/// move that is being made, or at the start that of the heading. Registers follow.
constexpr int kSymbolSlot = 24;

struct Clause {
  expr::Expr tree;
  std::string source;  ///< for messages, such as "--allow 'cell > 0'"
};

/// One whole number of the state.
struct Register {
  std::string name;  ///< for messages
  Clause first;
  Clause next;
  int before = 0;  ///< the slot of its value before a move; the next slot has its value where the path now stands
  bool is_tracker = false;  ///< the user's own, as opposed to one that an option needs

  [[nodiscard]] int after() const { return before + 1; }
};

/// A move is tried in the order of these fields: `allow`, the registers, `within`, the weight, the cost and the sum.
struct PathRules {
  std::vector<Clause> allow;
  std::vector<Register> registers;
  std::vector<Clause> within;  ///< holds at the start too
  std::vector<Clause> accept;
  std::optional<Clause> weight, cost, sum;
  size_t first_symbol = 0;
  int slots = kSymbolSlot + 1;
  bool counts_steps = false;

  /// Whether any expression reads the slot. That of a fraction is its first.
  [[nodiscard]] bool reads(int slot) const;
  [[nodiscard]] bool calls() const;
  [[nodiscard]] bool has_labels() const { return weight || cost || sum; }
  /// Every expression, to look at or to replace.
  [[nodiscard]] std::vector<const Clause*> clauses() const;
  [[nodiscard]] std::vector<Clause*> clauses();
  /// Puts trees in the place of variables, such as constants once they are known.
  void substitute(const std::map<int, expr::Expr>& by_slot);
  /// Keeps only the paths of these numbers of moves, by counting them.
  void limit_lengths(Lengths lengths);
};

/// What the user has asked for. The turns' forbidden moves and heading are taken from `moves`.
struct RuleOptions {
  MoveSet moves;
  Turns turns;
  std::vector<std::string> allow, within, accept, track;
  std::optional<std::string> weight, cost, tally, total;
  /// No run or path is longer than these, which keeps options that change nothing from adding states.
  uint64_t longest_run = UINT64_MAX;
  uint64_t longest_path = UINT64_MAX;

  expr::Scope place;                                         ///< the caller's names for where a path stands
  std::map<std::string, expr::Expr, std::less<>> in_a_move;  ///< and those that only a move has
};

/// Parses the expressions, and drops the registers that nothing reads. Each condition is split at its "and"s.
PathRules compile_rules(const RuleOptions& options);

}  // namespace gridpaths
