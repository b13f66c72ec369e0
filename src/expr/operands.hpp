// What the parser's operators do to numbers, texts and lists. Lists exist only here: none reaches a tree.
#pragma once

#include <string_view>
#include <vector>

#include "expr/parse.hpp"

namespace gridpaths::expr {

struct Operand {
  Expr value;                  ///< none for a list
  bool only_truth = false;     ///< whether it stands for `text and number`, which can only be tested
  std::vector<Operand> items;  ///< of a list
  /// A row that an index picks from a table is `length` of the table's items, from this one on.
  Expr first;
  size_t length = 0;
};

/// Each refuses operands of the wrong kind, without saying where.
class Operators {
 public:
  explicit Operators(const Scope& scope) : scope_(scope) {}

  [[nodiscard]] Expr single(const Operand& operand) const;
  [[nodiscard]] Expr number(const Operand& operand) const;
  [[nodiscard]] Expr condition(const Operand& operand) const;

  [[nodiscard]] Operand logical(Op op, const Operand& a, const Operand& b) const;
  [[nodiscard]] Operand choose(const Operand& condition, const Operand& a, const Operand& b) const;
  /// `sign` is one of < <= > >= == != in.
  [[nodiscard]] Expr compare(std::string_view sign, const Operand& a, const Operand& b) const;
  [[nodiscard]] Operand index(Operand sequence, const Operand& position) const;
  /// One of abs, min, max, gcd, sign and ord.
  [[nodiscard]] Expr built_in(Op op, std::vector<Operand> args) const;

 private:
  [[noreturn]] void refuse_mixture() const;
  void check_alike(const Expr& a, const Expr& b) const;
  [[nodiscard]] Operand characters(const Expr& text) const;
  [[nodiscard]] Expr order_of(const Expr& text) const;
  [[nodiscard]] Expr equal(const Operand& a, const Operand& b) const;
  [[nodiscard]] Expr in_list(const Operand& item, const Operand& list) const;
  [[nodiscard]] Expr in_text(const Expr& part, const Expr& text) const;
  [[nodiscard]] Expr pick(const std::vector<Operand>& items, const Expr& position) const;

  const Scope& scope_;
};

}  // namespace gridpaths::expr
