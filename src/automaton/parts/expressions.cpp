// The user's own trackers, conditions and labels.
#include "automaton/parts.hpp"
#include "base/message.hpp"
#include "expr/analysis.hpp"

namespace gridpaths {
namespace {

using expr::Want;

constexpr size_t kMostTrackers = 64;

Clause parse_clause(std::string_view text, const expr::Scope& scope, Want want, std::string_view option) {
  return {expr::parse(text, scope, want, option), join(option, ' ', in_quotes(text))};
}

void add_conditions(std::vector<Clause>& list, const std::vector<std::string>& texts, const expr::Scope& scope,
                    Want want, std::string_view option) {
  for (const std::string& text : texts) {
    const Clause whole = parse_clause(text, scope, want, option);
    for (const expr::Expr& part : expr::conjuncts(whole.tree)) list.push_back({part, whole.source});
  }
}

void add_trackers(RuleBuilder& builder) {
  const std::vector<std::string>& texts = builder.options.track;
  if (texts.size() > kMostTrackers) refuse_limit("--track: there can be at most ", kMostTrackers, " trackers");
  // All are named before any is parsed, since they may read each other.
  std::vector<std::pair<size_t, expr::TrackerText>> trackers;
  for (const std::string& text : texts) {
    const expr::TrackerText parts = expr::split_tracker(text);
    const std::string& name = parts.name;
    if (!expr::is_free_name(name) || builder.in_a_move.names.contains(name) ||
        builder.in_a_move.functions.contains(name))
      refuse_usage("--track: the name ", in_quotes(name), " is taken; pick another");
    const size_t index = builder.declare(name);
    Register& entry = builder.rules.registers[index];
    entry.is_tracker = true;
    builder.name(name, expr::variable(entry.before), expr::variable(entry.after()));
    builder.at_start.names.erase(name);
    builder.at_start.barred[name] = "has no value yet at the start";
    trackers.emplace_back(index, parts);
  }
  for (const auto& [index, parts] : trackers) {
    const std::string option = "--track " + parts.name;
    // Parsing may add registers, so the tracker is looked up afterwards.
    Clause first = parse_clause(parts.first, builder.at_start, Want::whole, option);
    Clause next = parse_clause(parts.next, builder.in_a_move, Want::whole, option);
    builder.rules.registers[index].first = std::move(first);
    builder.rules.registers[index].next = std::move(next);
  }
}

}  // namespace

void add_expressions(RuleBuilder& builder) {
  const RuleOptions& options = builder.options;
  PathRules& rules = builder.rules;
  if (options.tally && options.total) refuse_usage("--tally and --total exclude each other; keep one");
  add_trackers(builder);
  add_conditions(rules.allow, options.allow, builder.in_a_move, Want::condition, "--allow");
  add_conditions(rules.within, options.within, builder.on_arrival, Want::conditions, "--within");
  add_conditions(rules.accept, options.accept, builder.at_end, Want::condition, "--accept");
  if (options.weight) rules.weight = parse_clause(*options.weight, builder.in_a_move, Want::number, "--weight");
  if (options.cost) rules.cost = parse_clause(*options.cost, builder.in_a_move, Want::number, "--cost");
  if (options.tally) rules.sum = parse_clause(*options.tally, builder.in_a_move, Want::whole, "--tally");
  if (options.total) rules.sum = parse_clause(*options.total, builder.in_a_move, Want::whole, "--total");
}

}  // namespace gridpaths
