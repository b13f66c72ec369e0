#include "expr/batch.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "expr/arithmetic.hpp"
#include "expr/column_code.hpp"
#include "expr/program.hpp"

namespace gridpaths::expr {
namespace {

using Step = ColumnCode::Step;

// The registers of one pass should stay in the first-level cache.
constexpr size_t kCacheBytes = 20'000;
constexpr size_t kAlignment = 64;

size_t whole_blocks(size_t lanes) { return (lanes + kColumnBlock - 1) / kColumnBlock * kColumnBlock; }

template <class Use>
void with_data(const Column& column, Use use) {
  switch (column.kind) {
    case Column::Kind::bytes:
      return use(static_cast<const uint8_t*>(column.data));
    case Column::Kind::int16:
      return use(static_cast<const int16_t*>(column.data));
    case Column::Kind::int32:
      return use(static_cast<const int32_t*>(column.data));
    default:
      return use(static_cast<const int64_t*>(column.data));
  }
}

int64_t value_at(const Column& column, size_t lane) {
  if (column.kind == Column::Kind::same) return column.first;
  if (column.kind == Column::Kind::ramp) return column.first + static_cast<int64_t>(lane);
  int64_t value = 0;
  with_data(column, [&](const auto* data) { value = data[lane]; });
  return value;
}

}  // namespace

struct Batch::Plan {
  Program program;
  std::optional<ColumnCode> code;
};

struct Batch::Output {
  uint8_t* plane = nullptr;
  uint8_t kept = 0;
  int32_t* narrow = nullptr;
  int64_t* wide = nullptr;
  int64_t* denominators = nullptr;
  Fault* faults = nullptr;

  /// Records a lane's fault. The first one clears the list, and sets `found`.
  void report(Fault fault, size_t lane, size_t lanes, bool& found) const {
    if (fault == Fault::none) return;
    if (faults != nullptr && !found) std::fill_n(faults, lanes, Fault::none);
    if (faults != nullptr) faults[lane] = fault;
    found = true;
  }
};

Batch::Batch(const Expr& tree, Isa isa, const Host* host)
    : plan_(std::make_shared<const Plan>(Plan{Program(tree), column_code(tree)})), isa_(isa), host_(host) {}

bool Batch::test(std::span<const Column> columns, size_t lanes, uint8_t* out, Fault* faults) {
  std::fill_n(out, lanes, 1);
  return require(columns, lanes, out, 1, faults);
}

bool Batch::require(std::span<const Column> columns, size_t lanes, uint8_t* plane, uint8_t bits, Fault* faults) {
  return run(columns, lanes, {.plane = plane, .kept = static_cast<uint8_t>(~bits), .faults = faults});
}

bool Batch::evaluate(std::span<const Column> columns, size_t lanes, int32_t* out, Fault* faults) {
  return run(columns, lanes, {.narrow = out, .faults = faults});
}

bool Batch::evaluate(std::span<const Column> columns, size_t lanes, int64_t* out, Fault* faults,
                     int64_t* denominators) {
  if (denominators != nullptr) std::fill_n(denominators, lanes, 1);
  return run(columns, lanes, {.wide = out, .denominators = denominators, .faults = faults});
}

bool Batch::run(std::span<const Column> columns, size_t lanes, const Output& output) {
  const std::optional<ColumnCode>& code = plan_->code;
  if (!code) return run_one_by_one(columns, lanes, output);
  if (code->lane_bytes == 2) return run_in<int16_t>(*code, columns, lanes, output);
  if (code->lane_bytes == 4) return run_in<int32_t>(*code, columns, lanes, output);
  return run_in<int64_t>(*code, columns, lanes, output);
}

bool Batch::run_one_by_one(std::span<const Column> columns, size_t lanes, const Output& output) {
  std::vector<int64_t> slots(columns.size());
  bool found = false;
  for (size_t lane = 0; lane < lanes; ++lane) {
    for (size_t slot = 0; slot < slots.size(); ++slot) slots[slot] = value_at(columns[slot], lane);
    const Result result = plan_->program.run(slots.data(), host_);
    output.report(result.fault, lane, lanes, found);
    if (output.plane != nullptr && result.value.numerator == 0) output.plane[lane] &= output.kept;
    if (output.narrow != nullptr) output.narrow[lane] = static_cast<int32_t>(result.value.numerator);
    if (output.wide != nullptr) output.wide[lane] = result.value.numerator;
    if (output.denominators != nullptr) output.denominators[lane] = result.value.denominator;
  }
  return found;
}

template <class Lane>
bool Batch::run_in(const ColumnCode& code, std::span<const Column> columns, size_t lanes, const Output& output) {
  using Kernels = ColumnKernels<Lane>;
  const auto& kernels = std::get<Kernels>(column_kernels(isa_));
  // One more register takes a result that must be changed on its way out.
  const size_t registers = code.registers + 1;
  const size_t chunk = whole_blocks(std::clamp<size_t>(kCacheBytes / sizeof(Lane) / registers, 128, 2048));
  if (memory_.empty()) {
    memory_.resize(registers * chunk * sizeof(Lane) + kAlignment);
    uniform_.resize(registers);
  }
  Lane* const first =
      reinterpret_cast<Lane*>(memory_.data() + (0 - reinterpret_cast<uintptr_t>(memory_.data())) % kAlignment);
  const auto column = [&](size_t index) { return first + index * chunk; };
  const auto fill = [&](size_t index, int64_t value) {
    std::fill_n(column(index), kColumnBlock, static_cast<Lane>(value));
    uniform_[index] = 1;
  };
  const auto lane_of = [&](size_t index, size_t lane) { return column(index)[uniform_[index] != 0 ? 0 : lane]; };

  const auto load = [&](const Step& step, size_t begin, size_t count) {
    const Column& source = columns[step.number];
    if (source.kind == Column::Kind::same) return fill(step.out, source.first);
    uniform_[step.out] = 0;
    if (source.kind == Column::Kind::ramp)
      return kernels.ramp(static_cast<Lane>(value_at(source, begin)), column(step.out), count);
    with_data(source, [&]<class From>(const From* data) {
      std::get<typename Kernels::template Load<From>>(kernels.load)(data + begin, column(step.out), count);
    });
  };
  const auto one_by_one = [&](const Step& step, size_t count) {
    std::array<int64_t, 4> args{};
    for (size_t lane = 0; lane < count; ++lane) {
      for (size_t i = 0; i < step.args.size(); ++i) args[i] = lane_of(step.args[i], lane);
      Result result;
      if (step.node->op == Op::call) {
        result = host_->call(step.node->id, args.data());
      } else {
        result.fault = apply_whole(step.node->op, *step.node, args[0], args[1], result.value.numerator);
      }
      column(step.out)[lane] = static_cast<Lane>(result.value.numerator);
      column(step.fault)[lane] = static_cast<Lane>(result.fault);
    }
  };
  const auto operate = [&](const Step& step, size_t count) {
    const bool uniform = std::ranges::all_of(step.args, [&](uint32_t arg) { return uniform_[arg] != 0; });
    uniform_[step.out] = uniform;
    if (step.kind == Step::Kind::scalar) {
      uniform_[step.fault] = uniform;
      return one_by_one(step, uniform ? kColumnBlock : count);
    }
    ColumnArgs<Lane> args{.table = step.table.data()};
    for (size_t i = 0; i < 3; ++i) {
      args.columns[i] = column(step.args[i]);
      args.masks[i] = uniform_[step.args[i]] != 0 ? 0 : ~size_t{0};
    }
    kernels.operate(step.op, args, column(step.out), uniform ? kColumnBlock : whole_blocks(count));
  };

  bool found = false;
  for (size_t begin = 0; begin < lanes; begin += chunk) {
    const size_t count = std::min(chunk, lanes - begin);
    for (const Step& step : code.steps) {
      if (step.kind == Step::Kind::load) {
        load(step, begin, count);
      } else if (step.kind != Step::Kind::constant) {
        operate(step, count);
      } else if (begin == 0) {
        fill(step.out, step.number);
      }
    }
    Lane* values = column(code.value);
    if (uniform_[code.value] != 0) values = std::fill_n(column(code.registers), count, *values) - count;
    if (code.fault && kernels.any(column(*code.fault), uniform_[*code.fault] != 0 ? 1 : count)) {
      for (size_t lane = 0; lane < count; ++lane) {
        const auto fault = static_cast<Fault>(lane_of(*code.fault, lane));
        output.report(fault, begin + lane, lanes, found);
        if (fault != Fault::none) values[lane] = 0;
      }
    }
    if (output.plane != nullptr) kernels.require(values, output.plane + begin, output.kept, count);
    if (output.narrow != nullptr) std::get<0>(kernels.store)(values, output.narrow + begin, count);
    if (output.wide != nullptr) std::get<1>(kernels.store)(values, output.wide + begin, count);
  }
  return found;
}

}  // namespace gridpaths::expr
