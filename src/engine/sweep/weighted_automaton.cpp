#include <algorithm>

#include "automaton/product.hpp"
#include "engine/sweep/factors.hpp"
#include "expr/analysis.hpp"

namespace gridpaths {
namespace {

using expr::constant;
using expr::Expr;
using expr::Op;

constexpr size_t kMostLinks = 2000;
constexpr size_t kMostPlanes = 16;
// A small whole factor is as many links, which every kind of number can take.
constexpr int64_t kMostCopies = 8;

bool reads_cells(const Clause& clause) {
  const std::set<int> slots = expr::reads(clause.tree).slots;
  return !slots.empty() && *slots.begin() < kSymbolSlot;
}

class Builder {
 public:
  Builder(const Model& model, const Arithmetic& arithmetic)
      : model_(model),
        rules_(model.rules.rest),
        multiplies_(arithmetic.kind == Arithmetic::Kind::approximate ||
                    (arithmetic.kind == Arithmetic::Kind::modular && arithmetic.modulus > 1 &&
                     arithmetic.modulus <= Packing::kLargestModulus)),
        copies_(rules_.sum ? 2 : 1) {}

  std::optional<WeightedAutomaton> build() {
    PathRules on_moves{.allow = rules_.allow,
                       .registers = rules_.registers,
                       .within = rules_.within,
                       .accept = rules_.accept,
                       .first_symbol = rules_.first_symbol,
                       .slots = rules_.slots};
    std::erase_if(on_moves.allow, reads_cells);
    if (std::ranges::any_of(on_moves.clauses(), [](const Clause* clause) { return reads_cells(*clause); }))
      return std::nullopt;
    ProductAutomaton product(on_moves, nullptr, [] { return ""; });
    if (!product.start()) return std::nullopt;
    for (uint32_t state = 0; state < product.states(); ++state) {
      const bool accepts = product.accepts(state);
      for (uint32_t copy = 0; copy < copies_; ++copy)
        result_.automaton.states.push_back({true, accepts && copy + 1 == copies_});
      for (uint32_t copy = 0; copy < copies_; ++copy) {
        for (int step = 0; step < model_.layout.steps; ++step) {
          if (!model_.fits(model_.steps[step].offset)) continue;
          // A move that the other rules bar may still meet a fault in --allow first.
          const std::optional<ProductAutomaton::Transition> made = product.next(state, model_.steps[step].move);
          if (!add_links(product.values(state), state * copies_ + copy, made, step) ||
              result_.link_factors.size() > kMostLinks)
            return std::nullopt;
        }
      }
    }
    result_.automaton.index();
    return std::move(result_);
  }

 private:
  bool add_links(const int64_t* registers, uint32_t from, std::optional<ProductAutomaton::Transition> made, int step) {
    std::map<int, Expr> known{{kSymbolSlot, constant(static_cast<int64_t>(model_.steps[step].move))}};
    for (const Register& entry : rules_.registers) known[entry.before] = constant(*registers++);
    const auto here = [&](const Clause& clause) { return expr::substitute(clause.tree, known); };
    std::vector<Expr> conditions;
    std::ranges::transform(rules_.allow, std::back_inserter(conditions), here);
    const Expr allowed = expr::all_of(conditions);
    if (!made) return !allowed->may_fault;
    const Expr weight =
        expr::make(Op::choose, {allowed, rules_.weight ? here(*rules_.weight) : constant(1), constant(0)});
    const uint32_t to = made->state * copies_;
    if (!add_link(from, to + from % copies_, step, weight, false)) return false;
    return !rules_.sum || from % copies_ == 1 ||
           add_link(from, to + 1, step, expr::make(Op::multiply, {weight, here(*rules_.sum)}), true);
  }

  bool add_link(uint32_t from, uint32_t to, int step, const Expr& tree, bool may_be_negative) {
    const Move offset = model_.steps[step].offset;
    const bool is_whole = expr::is_constant(tree) && tree->value.denominator == 1 && tree->value.numerator >= 0;
    const bool copies = is_whole && tree->value.numerator <= (multiplies_ ? 1 : kMostCopies);
    if (!copies && !multiplies_) return false;
    for (int64_t left = copies ? tree->value.numerator : 1; left > 0; --left) {
      result_.automaton.links.push_back({from, to, offset, step, true});
      result_.link_factors.push_back(
          copies ? SweepPlan::kNoFactor
                 : number_of({tree, expr::reads(tree).slots.contains(kPrevSlot) ? offset : Move{}, may_be_negative}));
    }
    return std::ranges::count_if(result_.factors, [](const Factor& factor) {
             return !expr::is_constant(factor.tree);
           }) <= static_cast<ptrdiff_t>(kMostPlanes);
  }

  int number_of(const Factor& factor) {
    std::vector<Factor>& factors = result_.factors;
    const auto found = std::ranges::find_if(factors, [&](const Factor& other) {
      return other.offset == factor.offset && other.may_be_negative == factor.may_be_negative &&
             expr::same(other.tree, factor.tree);
    });
    const auto number = static_cast<int>(found - factors.begin());
    if (found == factors.end()) factors.push_back(factor);
    return number;
  }

  const Model& model_;
  const PathRules& rules_;
  bool multiplies_;
  uint32_t copies_;
  WeightedAutomaton result_;
};

}  // namespace

std::optional<WeightedAutomaton> WeightedAutomaton::of(const Model& model, const Arithmetic& arithmetic) {
  const PathRules& rules = model.rules.rest;
  if (model.problem.slide || model.rule->scaled || !model.vias.empty() || rules.calls() || rules.counts_steps ||
      rules.reads(kDrowSlot) || rules.reads(kDcolSlot))
    return std::nullopt;
  try {
    return Builder(model, arithmetic).build();
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::input) throw;
    return std::nullopt;
  }
}

}  // namespace gridpaths
