#include "model/slide_limits.hpp"

#include <algorithm>

#include "expr/analysis.hpp"
#include "expr/program.hpp"
#include "model/model.hpp"

namespace gridpaths {
namespace {

// Each distance is tried, so the work must stay small.
constexpr double kMostTries = 1e7;

bool reads_only_the_offset(const Clause& clause) {
  const expr::Reads found = expr::reads(clause.tree);
  return found.functions.empty() && std::ranges::all_of(found.slots, [](int slot) {
           return slot == kSymbolSlot || slot == kDrowSlot || slot == kDcolSlot;
         });
}

/// For each move, how far it can go on the grid.
std::vector<int64_t> across(const Model& model) {
  const auto along = [](int64_t side, int64_t part) { return part == 0 ? INT64_MAX : (side - 1) / std::abs(part); };
  std::vector<int64_t> farthest(model.rule->moves.size());
  std::ranges::transform(model.rule->moves, farthest.begin(), [&](Move move) {
    return std::min(along(model.shape().rows, move.down), along(model.shape().cols, move.right));
  });
  return farthest;
}

/// Nothing if the condition holds again beyond a distance at which it fails.
std::optional<std::vector<int64_t>> limits_of(const Clause& clause, const Model& model) {
  const expr::Program program(clause.tree);
  std::vector<int64_t> farthest = across(model);
  std::array<int64_t, kSymbolSlot + 1> slots{};
  for (size_t move = 0; move < farthest.size(); ++move) {
    slots[kSymbolSlot] = static_cast<int64_t>(move);
    const int64_t edge = std::exchange(farthest[move], 0);
    for (int64_t times = 1; times <= edge; ++times) {
      slots[kDrowSlot] = times * model.rule->moves[move].down;
      slots[kDcolSlot] = times * model.rule->moves[move].right;
      if (program.run(slots.data()).value.numerator != 0 && ++farthest[move] != times) return std::nullopt;
    }
  }
  return farthest;
}

}  // namespace

SlideLimits SlideLimits::of(PathRules& rules, const Model& model) {
  const auto side = static_cast<double>(std::max(model.shape().rows, model.shape().cols));
  if (!model.problem.slide || model.problem.wrap != Wrap::none ||
      side * static_cast<double>(model.rule->moves.size() * rules.allow.size()) > kMostTries)
    return {};
  const std::vector<int64_t> edges = across(model);
  SlideLimits limits{edges};
  size_t limiting = 0;
  // A slide that is never tried could hide a fault of an earlier condition.
  for (auto clause = rules.allow.begin(); clause != rules.allow.end() && !clause->tree->may_fault;) {
    const auto own = reads_only_the_offset(*clause) ? limits_of(*clause, model) : std::nullopt;
    if (own == edges) {
      clause = rules.allow.erase(clause);
      continue;
    }
    for (size_t move = 0; own && move < edges.size(); ++move)
      limits.farthest[move] = std::min(limits.farthest[move], (*own)[move]);
    limiting += own ? 1 : 0;
    ++clause;
  }
  limits.are_all_rules = limiting == rules.clauses().size();
  return limits;
}

}  // namespace gridpaths
