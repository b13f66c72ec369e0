// What cells say. A new rule is a file in rules/ that defines its RuleKind, and an entry in Rule and in rule.cpp.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "gridpaths/problem.hpp"
#include "read/source.hpp"

namespace gridpaths {

/// One way out of a cell. A jump has a step for each distance of each move.
struct Step {
  Move offset;
  size_t move = 0;
  Move way = offset;  ///< how far it really goes, which differs from the offset where it wraps round an edge
};

struct Verdict {
  enum class Kind { free, wall, invalid };
  Kind kind = Kind::free;
  uint64_t exits = ~uint64_t{0};  ///< step i may leave the cell if bit i % 64 is set
};

/// Thrown by a rule that chose its steps from the first rows, and has met a cell that needs another.
struct Unforeseen {};

class CellRule {
 public:
  CellRule() = default;
  CellRule(const CellRule&) = delete;
  CellRule& operator=(const CellRule&) = delete;
  virtual ~CellRule() = default;

  /// Never called for no data, which is a wall.
  [[nodiscard]] virtual Verdict read(const Symbol& symbol) const = 0;
  /// Ends a sentence that starts with an invalid symbol.
  [[nodiscard]] virtual std::string complaint() const {
    return "is not a number; correct it, or write nan for no data";
  }
  /// Whether `value:` finds a letter in either case.
  [[nodiscard]] virtual bool ignores_case(char32_t /*letter*/) const { return false; }

  std::vector<Move> moves;
  std::vector<Step> steps;
  bool all_numbers_alike = false;  ///< every number is free, with every exit
  bool scaled = false;             ///< a step goes as many times as far as its cell says
  int descent = 0;                 ///< 1 if steps must go lower, -1 if higher
  bool sampled = false;            ///< it may throw Unforeseen

 protected:
  /// A step for each of the problem's moves, or of `defaults`.
  void use_moves(const Problem& problem, const std::vector<Move>& defaults);
};

struct RuleInput {
  const Problem& problem;
  Source& source;
  Job& job;
  bool thorough;                ///< survey every row
  bool prefers_scaled = false;  ///< to a fixed step for each distance, where the rule has the choice

  /// The distinct symbols of the first rows, or of all: up to a few hundred.
  [[nodiscard]] std::vector<Symbol> survey() const;
};

struct RuleKind {
  std::string_view name;
  ReadHints (*hints)(const Problem& problem);
  std::unique_ptr<CellRule> (*make)(const RuleInput& input);
};

/// In the order of Rule.
std::span<const RuleKind* const> rule_kinds();

/// Whether the cells are what the metric charges.
inline bool has_costs(const Problem& problem) {
  return problem.metric == Metric::cost || problem.metric == Metric::friction;
}

/// What `value:TEXT` names.
Symbol named_symbol(std::string_view text);

}  // namespace gridpaths
