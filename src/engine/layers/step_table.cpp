#include "engine/layers/step_table.hpp"

#include <algorithm>

#include "expr/analysis.hpp"
#include "gridpaths/error.hpp"

namespace gridpaths {
namespace {

using expr::Expr;
using expr::Op;

constexpr size_t kMostLinks = 1 << 20, kMostConditions = 256;
constexpr int64_t kMostCopies = 8;

bool reads_place(const Clause& clause) {
  const std::set<int> slots = expr::reads(clause.tree).slots;
  return !slots.empty() && *slots.begin() < kSymbolSlot;
}

class Tabulator {
 public:
  Tabulator(const Walks& walks, StepTable& table) : walks_(walks), table_(table), rules_(walks.rules) {
    for (std::vector<Clause>* const list : {&rules_.allow, &rules_.within}) {
      for (const Clause& clause : *list) {
        if (reads_place(clause)) on_place_.push_back(clause.tree);
      }
      std::erase_if(*list, reads_place);
    }
    if (rules_.weight) weight_ = rules_.weight->tree;
    if (rules_.sum) weighted_sum_ = expr::make(Op::multiply, {weight_, rules_.sum->tree});
    rules_.weight.reset();
    rules_.sum.reset();
  }

  bool run() {
    for (const Register& entry : rules_.registers) {
      if (reads_place(entry.first) || reads_place(entry.next)) return false;
    }
    table_.stepper = std::make_shared<Stepper>(walks_, rules_);
    table_.accept_varies = std::ranges::any_of(rules_.accept, reads_place);
    ProductAutomaton& automaton = table_.stepper->automaton();
    if (!automaton.start() || !follow_links(automaton)) return false;
    const uint32_t states = automaton.states();
    table_.may_accept.assign(weighted_sum_ ? states : 0, false);
    for (uint32_t state = 0; state < states; ++state)
      table_.may_accept.push_back(table_.accept_varies || automaton.accepts(state));
    table_.states = table_.may_accept.size();
    for (size_t i = 0, count = table_.links.size(); weighted_sum_ && i < count; ++i) {
      const StepTable::Link link = table_.links[i];
      table_.links.push_back({link.from + states, link.to + states, link.step, link.condition});
    }
    for (const StepTable::Link& link : sum_links_)
      table_.links.push_back({link.from, link.to + states, link.step, link.condition});
    return true;
  }

 private:
  /// Breadth first, and no further than the longest walk goes.
  bool follow_links(ProductAutomaton& automaton) {
    // A tracker that the length alone bounds has few live states in each layer, which suits a search better.
    const bool has_trackers = std::ranges::any_of(rules_.registers, &Register::is_tracker);
    const size_t most_links = has_trackers ? kMostLinks / 256 : kMostLinks;
    uint64_t depth = 0;
    for (uint32_t state = 0, end = 1; state < automaton.states() && depth < walks_.longest(); ++state) {
      for (uint32_t step = 0; step < walks_.steps.size(); ++step) {
        const std::optional<ProductAutomaton::Transition> next = automaton.next(state, walks_.symbols[step]);
        if (next && !add_transition({state, next->state, step, -1}, automaton)) return false;
      }
      if (table_.links.size() > most_links || table_.conditions.size() > kMostConditions) return false;
      if (state + 1 < end) continue;
      end = automaton.states();
      ++depth;
    }
    return true;
  }

  bool add_transition(StepTable::Link link, const ProductAutomaton& automaton) {
    if (on_place_.empty() && !walks_.rules.has_labels()) {
      table_.links.push_back(link);
      return true;
    }
    std::map<int, Expr> known{{kSymbolSlot, expr::constant(static_cast<int64_t>(walks_.symbols[link.step]))}};
    for (size_t i = 0; i < rules_.registers.size(); ++i) {
      known[rules_.registers[i].before] = expr::constant(automaton.values(link.from)[i]);
      known[rules_.registers[i].after()] = expr::constant(automaton.values(link.to)[i]);
    }
    const Expr allowed = expr::substitute(expr::all_of(on_place_), known);
    return add_copies(link, allowed, expr::substitute(weight_, known), table_.links) &&
           (!weighted_sum_ || add_copies(link, allowed, expr::substitute(weighted_sum_, known), sum_links_));
  }

  bool add_copies(StepTable::Link link, const Expr& allowed, const Expr& copies, std::vector<StepTable::Link>& links) {
    if (copies->type != expr::Type::whole || copies->may_fault || !copies->range.within({0, kMostCopies})) return false;
    for (int64_t copy = 0; copy < copies->range.most; ++copy) {
      const Expr holds = expr::all_of({allowed, expr::make(Op::less, {expr::constant(copy), copies})});
      if (expr::is_constant(holds) && holds->value.numerator == 0) continue;
      std::vector<Expr>& conditions = table_.conditions;
      const auto same = std::ranges::find_if(conditions, [&](const Expr& other) { return expr::same(other, holds); });
      link.condition = expr::is_constant(holds) ? -1 : static_cast<int>(same - conditions.begin());
      if (link.condition == std::ssize(conditions)) conditions.push_back(holds);
      links.push_back(link);
    }
    return true;
  }

  const Walks& walks_;
  StepTable& table_;
  PathRules rules_;  ///< those that read nothing but the moves, and all of `accept`
  std::vector<Expr> on_place_;
  Expr weight_ = expr::constant(1), weighted_sum_;
  std::vector<StepTable::Link> sum_links_;
};

}  // namespace

std::optional<StepTable> StepTable::of(const Walks& walks) {
  StepTable table;
  if (walks.is_plain()) {
    for (uint32_t step = 0; step < walks.steps.size(); ++step) table.links.push_back({0, 0, step, -1});
    return table;
  }
  try {
    if (walks.statistic != Walks::Statistic::tally && Tabulator(walks, table).run()) return table;
  } catch (const Error& error) {
    // An expression has no value in some state. That matters only if a walk gets there, which a search finds out.
    if (error.kind() != Error::Kind::input) throw;
  }
  return std::nullopt;
}

bool StepTable::accepts(uint32_t state, const Point& point, const Target& target) const {
  return may_accept[state] &&
         (!accept_varies || stepper->accepts(state % stepper->automaton().states(), point, target));
}

}  // namespace gridpaths
