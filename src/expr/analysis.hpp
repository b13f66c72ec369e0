// Questions about a tree, and new trees from old. Its range and whether it can fault are fields of the Node.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "expr/tree.hpp"

namespace gridpaths::expr {

struct Reads {
  std::set<int> slots;  ///< of a fraction, only the first
  std::set<int> functions;
};
Reads reads(const Expr& e);

/// Whether two trees are alike, node for node.
bool same(const Expr& a, const Expr& b);

/// Replaces each outermost node for which `replace` gives a tree, and folds again.
Expr rewrite(const Expr& e, const std::function<Expr(const Expr&)>& replace);

/// Puts trees in the place of the variables of those slots. With constants this is partial evaluation.
Expr substitute(const Expr& e, const std::map<int, Expr>& by_slot);

/// Gives variables narrower ranges, which the result's `range` and `may_fault` then reflect.
Expr narrow(const Expr& e, const std::map<int, Interval>& by_slot);

/// Conditions that all hold just where `e` does; none if it always holds. An earlier one may shield a later one from
/// a fault, as in `x != 0 and 6 % x == 0`.
std::vector<Expr> conjuncts(const Expr& e);

/// The `and` of conditions, in order.
Expr all_of(const std::vector<Expr>& conditions);

/// Takes out of trees their largest parts that read only what `movable` accepts, and leaves variables in their place.
class Lifter {
 public:
  struct Part {
    Expr tree;
    int slot = 0;         ///< where the rest reads its value; a fraction takes the next slot too
    int fault_slot = -1;  ///< if it can fault, where the rest reads the Fault, which counts only if it is reached
  };

  /// `movable` is asked about each variable and each call. New slots are numbered from `first_slot`.
  Lifter(std::function<bool(const Node&)> movable, int first_slot);

  /// Returns the rest of `e`. Parts that are alike, in this tree or an earlier one, share their slots.
  Expr lift(const Expr& e);

  [[nodiscard]] const std::vector<Part>& parts() const { return parts_; }
  [[nodiscard]] int end_slot() const { return end_slot_; }

  /// Writes a part's result where the rest reads it.
  static void store(const Part& part, const Result& result, int64_t* slots);

 private:
  Expr stand_in(const Expr& tree);

  std::function<bool(const Node&)> movable_;
  int end_slot_;
  std::vector<Part> parts_;
};

/// A modulus above 1 to which a tracker can be reduced, because `readers`, the other expressions, see only its
/// remainder, and the remainder of its `next` value follows from that of the last.
std::optional<int64_t> sufficient_modulus(int slot, const Expr& next, const std::vector<Expr>& readers);

/// (constant + the sum of factor * variable) / denominator.
struct Linear {
  std::map<int, int64_t> factors;  ///< by slot, and never 0
  int64_t constant = 0;
  int64_t denominator = 1;

  [[nodiscard]] int64_t factor(int slot) const { return factors.contains(slot) ? factors.at(slot) : 0; }
};

/// The form of `e` in its whole variables, however it is spelt. It takes no account of overflow in `e`.
std::optional<Linear> linear_form(const Expr& e);

/// Holds where, in any one case, all the forms are at least 0. Their denominators are 1.
using LinearCases = std::vector<std::vector<Linear>>;

/// A condition as linear inequalities, if at most `most` of them can say it. It sees through `not`, `!=`, `in`, `abs`,
/// `min`, `max` and `if`. Split the condition into conjuncts() first, since cases multiply.
std::optional<LinearCases> linear_cases(const Expr& condition, size_t most = 64);

}  // namespace gridpaths::expr
