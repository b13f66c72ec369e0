// The names `move`, `last` and `turn`.
#include "automaton/parts.hpp"

namespace gridpaths {

using expr::Expr;
using expr::Op;

void add_last_move(RuleBuilder& builder) {
  const MoveSet& moves = builder.options.moves;
  const auto none = static_cast<int64_t>(moves.none());
  std::vector<expr::Value> names;
  names.reserve(moves.names.size() + 1);
  for (const std::string& name : moves.names) names.push_back({builder.in_a_move.texts->number(name)});
  names.push_back({0});
  const auto name_of = [&](const Expr& symbol) { return expr::lookup(names, expr::Type::text, symbol); };

  const Register& last =
      builder.follow_moves("last", none, {0, none}, [&](const Expr& /*before*/) { return builder.symbol; });
  const Expr before = expr::variable(last.before, expr::Type::whole, {0, none});
  builder.turn = expr::make(Op::logical_and, {expr::make(Op::not_equal, {before, expr::constant(none)}),
                                              expr::make(Op::not_equal, {before, builder.symbol})});
  builder.name("last", name_of(before), nullptr);
  builder.name("turn", builder.turn, nullptr);
  builder.name("move", name_of(builder.symbol), name_of(builder.symbol));
  // Only a condition on the end needs a state for the move that led here.
  builder.at_end.names["move"] = name_of(expr::variable(last.after(), expr::Type::whole, {0, none}));
}

}  // namespace gridpaths
