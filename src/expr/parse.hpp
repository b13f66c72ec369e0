// Reads an expression, in the syntax of docs/expressions.md. What its names mean is up to the caller.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "expr/tree.hpp"

namespace gridpaths::expr {

inline constexpr size_t kMostBytes = 100'000;
inline constexpr int kMostNesting = 64;

/// Gives each text a number: 0 if it is empty, the code point of a single character, and -1, -2... to longer ones.
/// Number every text that a variable can hold before parsing, because `in` and `<` look through them.
class Texts {
 public:
  int64_t number(std::string_view text);
  [[nodiscard]] std::string text(int64_t number) const;
  [[nodiscard]] const std::map<std::string, int64_t, std::less<>>& longer() const { return numbers_; }

 private:
  std::map<std::string, int64_t, std::less<>> numbers_;
  std::vector<std::string> texts_;
};

struct Function {
  std::vector<Type> parameters;
  /// Makes the tree, such as a call() or a variable(). A text argument is always a constant. If this throws Error,
  /// the parser adds the place.
  std::function<Expr(std::vector<Expr> args)> build;
};

struct Scope {
  /// A name stands for any tree: a variable, a constant, or something made of them.
  std::map<std::string, Expr, std::less<>> names;
  std::map<std::string, Function, std::less<>> functions;
  /// Names that have no meaning here, each with the reason to give, such as "is known only in a move".
  std::map<std::string, std::string, std::less<>> barred;
  /// Ends the refusal of text that is mixed with a number.
  std::string advice_on_text;
  std::shared_ptr<Texts> texts = std::make_shared<Texts>();
};

enum class Want {
  condition,   ///< gives 1 or 0
  conditions,  ///< the same, and a comma outside brackets is an "and" that binds last
  whole,       ///< a fraction that is not whole is a fault
  number,
  anything,
};

/// Refusals start with `option`, such as "--allow", and point at the place.
Expr parse(std::string_view text, const Scope& scope, Want want, std::string_view option);

/// Whether `text` can name a variable: a word that is no keyword or built-in function.
bool is_free_name(std::string_view text);

/// The three parts of `s = FIRST -> NEXT`.
struct TrackerText {
  std::string name, first, next;
};
TrackerText split_tracker(std::string_view text);

}  // namespace gridpaths::expr
