#include "automaton/product.hpp"

#include <set>

#include "base/message.hpp"

namespace gridpaths {

ProductAutomaton::ProductAutomaton(const PathRules& rules, const expr::Host* host, std::function<std::string()> where)
    : registers_(rules.registers),
      first_symbol_(rules.first_symbol),
      allow_(rules.allow.begin(), rules.allow.end()),
      within_(rules.within.begin(), rules.within.end()),
      accept_(rules.accept.begin(), rules.accept.end()),
      weight_(rules.weight),
      cost_(rules.cost),
      sum_(rules.sum),
      host_(host),
      where_(std::move(where)),
      slots_(rules.slots),
      tuple_(registers_.size()),
      states_(registers_.size()) {
  for (const Register& entry : registers_) {
    first_.emplace_back(entry.first);
    next_.emplace_back(entry.next);
  }
}

std::optional<uint32_t> ProductAutomaton::start() {
  slots_[kSymbolSlot] = static_cast<int64_t>(first_symbol_);
  return arrive(first_);
}

std::optional<ProductAutomaton::Transition> ProductAutomaton::next(uint32_t state, size_t symbol) {
  load(state);
  slots_[kSymbolSlot] = static_cast<int64_t>(symbol);
  const std::optional<uint32_t> after = all_hold(allow_) ? arrive(next_) : std::nullopt;
  if (!after) return std::nullopt;
  Transition transition{*after};
  if (weight_) {
    transition.weight = run(*weight_);
    if (transition.weight.numerator < 0)
      refuse_input(weight_->source, " is negative ", where_(), "; a weight is 0 or more");
    if (transition.weight.numerator == 0) return std::nullopt;
  }
  if (cost_) transition.cost = run(*cost_);
  if (sum_) transition.sum = run(*sum_).numerator;
  return transition;
}

bool ProductAutomaton::accepts(uint32_t state) {
  if (accept_.empty()) return true;
  load(state);
  return all_hold(accept_);
}

std::string ProductAutomaton::advice() const {
  constexpr size_t kSamples = 4096;
  const Register* widest = nullptr;
  size_t most = 0;
  for (size_t index = 0; index < registers_.size(); ++index) {
    std::set<int64_t> seen;
    for (size_t state = 0; state < states(); state += states() / kSamples + 1) seen.insert(values(state)[index]);
    if (seen.size() <= most) continue;
    most = seen.size();
    widest = &registers_[index];
  }
  if (widest == nullptr) return "";
  if (widest->is_tracker)
    return join("the tracker ", in_quotes(widest->name),
                " takes too many values, so bound it with --within, min() or %");
  return widest->name == "steps" ? "'steps' takes too many values, so bound it with --length"
                                 : join("lower ", widest->name);
}

expr::Value ProductAutomaton::run(const Code& code) const {
  const expr::Result result = code.program.run(slots_.data(), host_);
  if (result.fault != expr::Fault::none) refuse_input(code.source, ' ', expr::describe(result.fault), ' ', where_());
  return result.value;
}

bool ProductAutomaton::all_hold(const std::vector<Code>& conditions) const {
  return std::ranges::all_of(conditions, [&](const Code& condition) { return run(condition).numerator != 0; });
}

void ProductAutomaton::load(uint32_t state) {
  const int64_t* value = values(state);
  for (const Register& entry : registers_) std::fill_n(&slots_[entry.before], 2, *value++);
}

std::optional<uint32_t> ProductAutomaton::arrive(const std::vector<Code>& values) {
  for (size_t index = 0; index < values.size(); ++index) {
    tuple_[index] = run(values[index]).numerator;
    slots_[registers_[index].after()] = tuple_[index];
  }
  if (!all_hold(within_)) return std::nullopt;
  if (states() == kMostStates) refuse_limit("the paths need more than ", kMostStates, " states; ", advice());
  return states_.insert(tuple_.data());
}

}  // namespace gridpaths
