#include "expr/program.hpp"

#include "expr/arithmetic.hpp"

namespace gridpaths::expr {
namespace {

// Each level of a tree holds at most four whole arguments, or two fractions.
constexpr size_t kMostRegisters = 4 * kMostDepth + 4;

}  // namespace

Program::Program(const Expr& tree) : tree_(tree) { result_ = compile(*tree, 0); }

/// Returns where the value will be. Registers from `free` on may be used.
Program::Place Program::compile(const Node& node, uint32_t free) {
  const bool fraction = node.type == Type::fraction;
  if (node.op == Op::variable) return {kSlots, fraction, static_cast<uint32_t>(node.id)};
  if (node.op == Op::constant) {
    constants_.insert(constants_.end(), {node.value.numerator, node.value.denominator});
    return {kConstants, fraction, static_cast<uint32_t>(constants_.size() - 2)};
  }
  const Place target{kRegisters, fraction, free};
  const auto land = [this](size_t jump) { code_[jump].target = static_cast<uint32_t>(code_.size()); };
  if (node.op == Op::choose) {
    const size_t to_third = jump_if(false, compile(*node.args[0], free));
    compile_into(*node.args[1], target);
    const size_t to_end = jump_if(false, Place{});
    land(to_third);
    compile_into(*node.args[2], target);
    land(to_end);
  } else if (node.op == Op::logical_and || node.op == Op::logical_or) {
    compile_into(*node.args[0], target);
    const size_t to_end = jump_if(node.op == Op::logical_or, target);
    compile_into(*node.args[1], target);
    land(to_end);
  } else if (node.op == Op::call) {
    for (uint32_t i = 0; i < node.args.size(); ++i) compile_into(*node.args[i], {kRegisters, false, free + i});
    code_.push_back({Op::call, true, {}, {}, free, &node});
  } else {
    const Place a = compile(*node.args[0], free);
    const Place b = node.args.size() > 1 ? compile(*node.args[1], free + 2) : Place{};
    code_.push_back({node.op, fraction || a.fraction || b.fraction, a, b, free, &node});
  }
  return target;
}

void Program::compile_into(const Node& node, Place target) {
  const Place place = compile(node, target.index);
  if (place.bank != kRegisters || place.fraction != target.fraction)
    code_.push_back({Op::variable, target.fraction, place, {}, target.index, &node});
}

size_t Program::jump_if(bool wanted, Place condition) {
  code_.push_back({wanted ? Op::logical_or : Op::logical_and, false, condition, {}, 0, tree_.get()});
  return code_.size() - 1;
}

Result Program::run(const int64_t* slots, const Host* host) const {
  std::array<int64_t, kMostRegisters> registers;
  const std::array<const int64_t*, 3> banks{slots, constants_.data(), registers.data()};
  const auto value_at = [&](Place place) {
    const int64_t* const value = banks[place.bank] + place.index;
    return Value{value[0], place.fraction ? value[1] : 1};
  };
  const Instruction* const first = code_.data();
  const Instruction* const end = first + code_.size();
  for (const Instruction* next = first; next != end;) {
    const Instruction& step = *next++;
    if (step.fractions) {
      const Result result = step.op == Op::variable ? Result{value_at(step.a)}
                            : step.op == Op::call   ? host->call(step.node->id, &registers[step.target])
                                                    : apply(*step.node, value_at(step.a), value_at(step.b));
      if (result.fault != Fault::none) return {.fault = result.fault};
      registers[step.target] = result.value.numerator;
      registers[step.target + 1] = result.value.denominator;
      continue;
    }
    const int64_t a = banks[step.a.bank][step.a.index];
    if (step.op >= Op::logical_and) {
      if ((a != 0) == (step.op == Op::logical_or)) next = first + step.target;
      continue;
    }
    const Fault fault = apply_whole(step.op, *step.node, a, banks[step.b.bank][step.b.index], registers[step.target]);
    if (fault != Fault::none) return {.fault = fault};
  }
  return {value_at(result_)};
}

}  // namespace gridpaths::expr
