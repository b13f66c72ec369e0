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
  size_t exit = 0;    ///< in a Model, the index of the rule's step that it is, or is a part of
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

  /// No data is a wall, and so are an infinite cost and a symbol that has no meaning but is named by --wall.
  [[nodiscard]] Verdict read(const Symbol& symbol) const;
  /// Ends a sentence that starts with an invalid symbol.
  [[nodiscard]] virtual std::string complaint() const {
    return "is not a number; correct it, or write nan for no data";
  }
  /// Whether `value:` finds a letter in either case.
  [[nodiscard]] virtual bool ignores_case(char32_t /*letter*/) const { return false; }

  std::vector<Move> moves;
  std::vector<Step> steps;
  bool all_numbers_alike = false;  ///< every number from `threshold` up is free, with every exit
  bool scaled = false;             ///< a step goes as many times as far as its cell says
  int descent = 0;                 ///< 1 if steps must go lower, -1 if higher
  bool sampled = false;            ///< it may throw Unforeseen
  Real threshold = -HUGE_VAL;
  bool infinity_is_wall = false;
  std::vector<Symbol> named_walls;

 protected:
  /// What read() says of any other symbol.
  [[nodiscard]] virtual Verdict interpret(const Symbol& symbol) const = 0;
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

/// The problem's rule, but `numbers` where --values implies it.
Rule rule_of(const Problem& problem);
const RuleKind& kind_of(const Problem& problem);

/// Whether only walls bar a move, as under `open` and `numbers`.
inline bool has_open_moves(const Problem& problem) {
  return problem.rule == Rule::open || problem.rule == Rule::numbers;
}
/// Whether the metric takes the cells as costs.
inline bool has_costs(const Problem& problem) {
  return problem.metric == Metric::cost || problem.metric == Metric::friction;
}
/// Whether the options make every free cell a number, rather than a character.
bool cells_are_numbers(const Problem& problem);

/// How the problem wants its grid read. Refuses --values where it contradicts other options.
ReadHints read_hints(const Problem& problem);
std::unique_ptr<CellRule> make_rule(const RuleInput& input);

/// What `value:TEXT` names.
Symbol named_symbol(std::string_view text);
/// What the entries `value:` of a list name.
std::vector<Symbol> named_symbols(const std::vector<Cells>& list);

}  // namespace gridpaths
