#include "expr/column_code.hpp"

#include <bit>
#include <map>
#include <tuple>
#include <utility>

namespace gridpaths::expr {
namespace {

using Step = ColumnCode::Step;

constexpr size_t kMostRuns = 12;

/// Widens `range` to every number that the steps for `node` hold. False if there is a fraction.
bool survey(const Node& node, Interval& range) {
  range = range.hull(node.range);
  if (node.op == Op::lookup) range = range.hull({0, 2 * std::ssize(*node.table)});
  return node.type != Type::fraction &&
         std::ranges::all_of(node.args, [&](const Expr& arg) { return survey(*arg, range); });
}

/// While the code is written, each value is known by the number of its step. Step 0 is the constant 0.
class Writer {
 public:
  struct Columns {
    uint32_t value = 0;
    uint32_t fault = 0;
  };

  explicit Writer(ColumnCode& code) : code_(code) { number(0); }

  Columns write(const Node& node) {
    if (node.op == Op::constant) return {number(node.value.numerator)};
    if (node.op == Op::variable) return {shared({.kind = Step::Kind::load, .number = node.id})};
    std::vector<Columns> args;
    args.reserve(node.args.size());
    for (const Expr& arg : node.args) args.push_back(write(*arg));
    if (node.op >= Op::logical_and) return choice(node, args);

    uint32_t fault = 0;
    std::vector<uint32_t> values;
    for (const Columns& arg : args) {
      fault = either(fault, arg.fault);
      values.push_back(arg.value);
    }
    std::optional<Columns> own = values.empty() ? std::nullopt : in_vectors(node, values.front(), values.back());
    if (!own) {
      const uint32_t value = append({.kind = Step::Kind::scalar, .args = values, .node = &node});
      const uint32_t its_fault = append({.kind = Step::Kind::fault, .args = {value}});
      own = {value, its_fault};
    }
    return {own->value, either(fault, node.risky ? own->fault : 0)};
  }

  uint32_t choose(uint32_t condition, uint32_t then, uint32_t otherwise) {
    return then == otherwise ? then : shared({Step::Kind::vector, ColumnOp::choose, {condition, then, otherwise}});
  }

 private:
  uint32_t append(Step step) {
    code_.steps.push_back(std::move(step));
    return static_cast<uint32_t>(code_.steps.size() - 1);
  }

  uint32_t shared(Step step) {
    const auto [known, is_new] = known_.try_emplace({step.kind, step.op, step.args, step.number});
    if (is_new) known->second = append(std::move(step));
    return known->second;
  }

  uint32_t number(int64_t value) { return shared({.kind = Step::Kind::constant, .number = value}); }

  uint32_t apply(ColumnOp op, uint32_t a, uint32_t b) { return shared({Step::Kind::vector, op, {a, b, 0}}); }

  uint32_t either(uint32_t first, uint32_t second) {
    return first == 0 ? second : second == 0 ? first : choose(first, first, second);
  }

  uint32_t fault_if(uint32_t condition, Fault fault) { return choose(condition, number(static_cast<int>(fault)), 0); }

  Columns choice(const Node& node, const std::vector<Columns>& args) {
    const Columns condition = args[0];
    const Columns then = node.op == Op::logical_or ? Columns{condition.value} : args[1];
    const Columns otherwise = node.op == Op::logical_and ? Columns{} : args.back();
    return {choose(condition.value, then.value, otherwise.value),
            either(condition.fault, choose(condition.value, then.fault, otherwise.fault))};
  }

  std::optional<Columns> division(const Node& node, uint32_t a, uint32_t b) {
    const int64_t fixed = is_constant(node.args[1]) ? node.args[1]->value.numerator : 0;
    if (fixed > 0 && std::has_single_bit(static_cast<uint64_t>(fixed))) {
      if (node.op == Op::modulo) return Columns{apply(ColumnOp::bit_and, a, number(fixed - 1))};
      return Columns{apply(ColumnOp::shift_right_by, a, number(std::countr_zero(static_cast<uint64_t>(fixed))))};
    }
    if (code_.lane_bytes == 8) return std::nullopt;
    uint32_t value = apply(fixed > 0 ? ColumnOp::divide_by : ColumnOp::floor_divide, a, b);
    if (node.op == Op::modulo) value = apply(ColumnOp::subtract, a, apply(ColumnOp::multiply, value, b));
    return Columns{value, fault_if(apply(ColumnOp::equal, b, 0), Fault::division_by_zero)};
  }

  Columns lookup(const Node& node, uint32_t index) {
    const int64_t size = std::ssize(*node.table);
    const int64_t first = node.args[0]->range.least < 0 ? -size : 0;
    std::vector<int64_t> table;
    for (int64_t at = first; at < size; ++at) table.push_back((*node.table)[(at + size) % size].numerator);
    const uint32_t place = first == 0 ? index : apply(ColumnOp::add, index, number(size));
    const uint32_t last = number(std::ssize(table) - 1);
    const uint32_t outside = apply(ColumnOp::bit_or, apply(ColumnOp::less, index, number(-size)),
                                   apply(ColumnOp::less_equal, number(size), index));
    return {append({.kind = Step::Kind::vector, .op = ColumnOp::lookup, .args = {place, last, 0}, .table = table}),
            fault_if(outside, Fault::index)};
  }

  std::optional<Columns> membership(const Node& node, uint32_t item) {
    std::vector<Interval> runs;
    for (const Value& value : *node.table) {
      if (!node.args[0]->range.contains(value.numerator)) continue;
      if (runs.empty() || runs.back().most + 1 != value.numerator) runs.push_back({value.numerator});
      runs.back().most = value.numerator;
    }
    if (runs.size() > kMostRuns) return std::nullopt;
    uint32_t found = 0;
    for (const Interval run : runs) {
      const uint32_t nearest =
          run.least == run.most ? number(run.least)
                                : apply(ColumnOp::min, apply(ColumnOp::max, item, number(run.least)), number(run.most));
      const uint32_t inside = apply(ColumnOp::equal, item, nearest);
      found = found == 0 ? inside : apply(ColumnOp::bit_or, found, inside);
    }
    return Columns{found};
  }

  uint32_t raised(uint32_t base, int64_t exponent) {
    if (exponent < 2) return exponent == 0 ? number(1) : base;
    const uint32_t half = raised(base, exponent / 2);
    const uint32_t square = apply(ColumnOp::multiply, half, half);
    return exponent % 2 == 0 ? square : apply(ColumnOp::multiply, square, base);
  }

  /// The value, and the operation's own fault; nothing if no vector steps can give them.
  std::optional<Columns> in_vectors(const Node& node, uint32_t a, uint32_t b) {
    switch (node.op) {
      case Op::floor_divide:
      case Op::modulo:
        return division(node, a, b);
      case Op::lookup:
        return lookup(node, a);
      case Op::member:
        return membership(node, a);
      case Op::guard:
        return Columns{b, a};
      case Op::ord:
        return Columns{a, fault_if(apply(ColumnOp::less_equal, a, 0), Fault::not_a_character)};
      case Op::shift_right: {
        const bool fixed = is_constant(node.args[1]) && node.args[1]->range.within({0, 15});
        return Columns{apply(fixed ? ColumnOp::shift_right_by : ColumnOp::shift_right, a, b),
                       fault_if(apply(ColumnOp::less, b, 0), Fault::negative_shift)};
      }
      default: {
        const std::optional<uint32_t> value = node.risky ? std::nullopt : without_fault(node, a, b);
        return value ? std::optional(Columns{*value}) : std::nullopt;
      }
    }
  }

  std::optional<uint32_t> without_fault(const Node& node, uint32_t a, uint32_t b) {
    // clang-format off
    constexpr std::pair<Op, ColumnOp> kDirect[] = {
        {Op::add, ColumnOp::add}, {Op::subtract, ColumnOp::subtract}, {Op::multiply, ColumnOp::multiply},
        {Op::min, ColumnOp::min}, {Op::max, ColumnOp::max}, {Op::shift_left, ColumnOp::shift_left},
        {Op::bit_and, ColumnOp::bit_and}, {Op::bit_or, ColumnOp::bit_or}, {Op::bit_xor, ColumnOp::bit_xor},
        {Op::less, ColumnOp::less}, {Op::less_equal, ColumnOp::less_equal},
        {Op::equal, ColumnOp::equal}, {Op::not_equal, ColumnOp::not_equal}};
    // clang-format on
    for (const auto& [op, column_op] : kDirect) {
      if (node.op == op) return apply(column_op, a, b);
    }
    switch (node.op) {
      case Op::negate:
        return apply(ColumnOp::subtract, 0, a);
      case Op::invert:
        return apply(ColumnOp::bit_xor, a, number(-1));
      case Op::abs:
        return apply(ColumnOp::max, a, apply(ColumnOp::subtract, 0, a));
      case Op::sign:
        return apply(ColumnOp::min, apply(ColumnOp::max, a, number(-1)), number(1));
      case Op::logical_not:
        return apply(ColumnOp::equal, a, 0);
      case Op::power:
        return is_constant(node.args[1]) ? std::optional(raised(a, node.args[1]->value.numerator)) : std::nullopt;
      default:
        return std::nullopt;
    }
  }

  ColumnCode& code_;
  std::map<std::tuple<Step::Kind, ColumnOp, std::vector<uint32_t>, int64_t>, uint32_t> known_;
};

/// Drops the steps that nothing reads, and gives the others registers, which are used again once they have been read.
void assign_registers(ColumnCode& code) {
  std::vector<Step> steps = std::exchange(code.steps, {});
  std::vector<size_t> last_reader(steps.size());
  last_reader[code.value] = last_reader[code.fault.value_or(code.value)] = steps.size();
  for (size_t at = steps.size(); at-- > 0;) {
    if (last_reader[at] == 0) continue;
    for (const uint32_t arg : steps[at].args) last_reader[arg] = std::max(last_reader[arg], at);
  }
  std::vector<uint32_t> spare;
  const auto take = [&] {
    if (spare.empty()) return code.registers++;
    const uint32_t taken = spare.back();
    spare.pop_back();
    return taken;
  };
  for (size_t at = 0; at < steps.size(); ++at) {
    if (last_reader[at] == 0) continue;
    Step step = steps[at];
    if (step.kind == Step::Kind::fault) {
      steps[at].out = steps[at - 1].fault;
    } else {
      steps[at].out = step.out = step.kind == Step::Kind::constant ? code.registers++ : take();
    }
    if (step.kind == Step::Kind::scalar) {
      steps[at].fault = step.fault = take();
      if (last_reader[at + 1] == 0) spare.push_back(step.fault);
    }
    for (uint32_t& arg : step.args) {
      if (last_reader[arg] == at && steps[arg].kind != Step::Kind::constant) {
        spare.push_back(steps[arg].out);
        last_reader[arg] = 0;
      }
      arg = steps[arg].out;
    }
    if (step.kind != Step::Kind::fault) code.steps.push_back(std::move(step));
  }
  code.value = steps[code.value].out;
  if (code.fault) code.fault = steps[*code.fault].out;
}

}  // namespace

std::optional<ColumnCode> column_code(const Expr& tree) {
  Interval range{0, 0};
  if (!survey(*tree, range)) return std::nullopt;
  ColumnCode code;
  code.lane_bytes = range.within({INT16_MIN, INT16_MAX}) ? 2 : range.within({INT32_MIN, INT32_MAX}) ? 4 : 8;
  Writer writer(code);
  const Writer::Columns result = writer.write(*tree);
  code.value = result.value;
  if (result.fault != 0) code.fault = result.fault;
  assign_registers(code);
  return code;
}

}  // namespace gridpaths::expr
