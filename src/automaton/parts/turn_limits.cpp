// --turn-gap, --max-turns and --max-run.
#include <algorithm>

#include "automaton/parts.hpp"

namespace gridpaths {

using expr::constant;
using expr::Expr;
using expr::make;
using expr::Op;

void add_turn_limits(RuleBuilder& builder) {
  // No automaton has this many states, so a higher limit is never met.
  constexpr uint64_t kNeverMet = uint64_t{1} << 40;
  const RuleOptions& options = builder.options;
  // A heading adds a move, so a limit is idle only if it is above the longest run.
  const uint64_t longest_run = std::min({options.longest_run, options.longest_path, kNeverMet});
  Turns turns = options.turns;
  if (turns.max_run > longest_run) turns.max_run.reset();
  if (turns.max_turns >= std::min(options.longest_path, kNeverMet)) turns.max_turns.reset();
  if (turns.gap > longest_run) {
    turns.gap = 0;
    turns.max_turns = std::min<uint64_t>(1, turns.max_turns.value_or(1));
  }

  const Expr& turn = builder.turn;
  const auto at_most = [&](const std::string& option, uint64_t limit, const std::function<Expr(const Expr&)>& next) {
    const auto most = static_cast<int64_t>(limit);
    builder.require(
        make(Op::less_equal, {builder.follow_moves(option, 0, {0, most + 1}, next).next.tree, constant(most)}));
  };
  if (turns.max_turns)
    at_most("--max-turns", *turns.max_turns, [&](const Expr& made) { return make(Op::add, {made, turn}); });
  if (turns.max_run) {
    at_most("--max-run", *turns.max_run, [&](const Expr& run) {
      return make(Op::choose, {turn, constant(1), make(Op::add, {run, constant(1)})});
    });
  }
  if (turns.gap <= 1) return;
  // The straight moves that are owed before the next turn.
  const auto most = static_cast<int64_t>(turns.gap) - 1;
  Expr owed;
  builder.follow_moves("--turn-gap", 0, {0, most}, [&](const Expr& before) {
    owed = before;
    return make(Op::choose,
                {turn, constant(most), make(Op::max, {constant(0), make(Op::subtract, {owed, constant(1)})})});
  });
  builder.require(make(Op::logical_not, {make(Op::logical_and, {turn, owed})}));
}

}  // namespace gridpaths
