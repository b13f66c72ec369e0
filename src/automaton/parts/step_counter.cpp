// The name `steps`.
#include "automaton/parts.hpp"

namespace gridpaths {

void add_step_counter(RuleBuilder& builder) {
  // States run out long before this.
  constexpr expr::Interval kRange{0, int64_t{1} << 40};
  Register& steps = builder.rules.registers[builder.declare("steps")];
  steps.first = {expr::constant(0)};
  steps.next = {
      expr::make(expr::Op::add, {expr::variable(steps.before, expr::Type::whole, kRange), expr::constant(1)})};
  builder.name("steps", steps.next.tree, expr::variable(steps.after(), expr::Type::whole, kRange));
  builder.at_start.names["steps"] = steps.first.tree;
}

}  // namespace gridpaths
