// The product of all the parts, as an automaton whose states are numbered as a search meets them.
#pragma once

#include <functional>

#include "automaton/path_rules.hpp"
#include "base/tuple_set.hpp"
#include "expr/program.hpp"

namespace gridpaths {

/// Before each call, the caller puts its own variables into slots(). Use it on one thread at a time.
class ProductAutomaton {
 public:
  static constexpr size_t kMostStates = 20'000'000;

  struct Transition {
    uint32_t state = 0;
    expr::Value weight{1};  ///< above 0
    expr::Value cost;
    int64_t sum = 0;
  };

  /// `where` names the place in a refusal, such as "at the cell 3,4".
  ProductAutomaton(const PathRules& rules, const expr::Host* host, std::function<std::string()> where);

  [[nodiscard]] int64_t* slots() { return slots_.data(); }

  // These three refuse an expression that has no value. The first two give nothing where a rule bars the path.
  std::optional<uint32_t> start();
  std::optional<Transition> next(uint32_t state, size_t symbol);
  bool accepts(uint32_t state);

  [[nodiscard]] size_t states() const { return states_.size(); }
  /// The value of each register, in their order.
  [[nodiscard]] const int64_t* values(uint32_t state) const { return states_[state]; }
  /// How to get by with fewer states: it names the register that has taken the most values. Empty if there is none.
  [[nodiscard]] std::string advice() const;

 private:
  struct Code {
    explicit Code(const Clause& clause) : program(clause.tree), source(clause.source) {}
    expr::Program program;
    std::string source;
  };

  [[nodiscard]] expr::Value run(const Code& code) const;
  [[nodiscard]] bool all_hold(const std::vector<Code>& conditions) const;
  void load(uint32_t state);
  std::optional<uint32_t> arrive(const std::vector<Code>& values);

  std::vector<Register> registers_;
  size_t first_symbol_;
  std::vector<Code> allow_, within_, accept_, first_, next_;
  std::optional<Code> weight_, cost_, sum_;
  const expr::Host* host_;
  std::function<std::string()> where_;
  std::vector<int64_t> slots_, tuple_;
  TupleSet states_;
};

}  // namespace gridpaths
