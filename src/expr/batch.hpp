// Evaluates an expression for many sets of values at once, in vector lanes as narrow as its ranges allow.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/isa.hpp"
#include "expr/tree.hpp"

namespace gridpaths::expr {

struct ColumnCode;

/// The values of one slot, a lane each. Nothing past the last lane is read.
struct Column {
  enum class Kind : uint8_t { same, ramp, bytes, int16, int32, int64 };

  Kind kind = Kind::same;
  const void* data = nullptr;
  int64_t first = 0;

  static Column same(int64_t value) { return {Kind::same, nullptr, value}; }
  /// first, first + 1, and so on.
  static Column ramp(int64_t first) { return {Kind::ramp, nullptr, first}; }
  static Column of(const uint8_t* values) { return {Kind::bytes, values}; }
  static Column of(const int16_t* values) { return {Kind::int16, values}; }
  static Column of(const int32_t* values) { return {Kind::int32, values}; }
  static Column of(const int64_t* values) { return {Kind::int64, values}; }
};

/// Owns its working memory, so each thread needs a copy. Give the variables narrow ranges first: that picks lanes of
/// 16, 32 or 64 bits, and drops the checks for faults. A tree with fractions runs one lane at a time, so pass the
/// numerator of as_quotient() where there is one.
///
/// Each call takes the columns by slot, and any number of lanes. It returns whether any lane has a fault. Only then
/// does it write `faults`, for every lane, if that is not null. A lane with a fault has the value 0.
class Batch {
 public:
  Batch(const Expr& tree, Isa isa, const Host* host = nullptr);

  /// Writes 1 where the expression holds, and 0 elsewhere.
  bool test(std::span<const Column> columns, size_t lanes, uint8_t* out, Fault* faults = nullptr);

  /// Clears `bits` of each byte of `plane` where the expression does not hold.
  bool require(std::span<const Column> columns, size_t lanes, uint8_t* plane, uint8_t bits, Fault* faults = nullptr);

  /// For a tree whose range fits in 32 bits.
  bool evaluate(std::span<const Column> columns, size_t lanes, int32_t* out, Fault* faults = nullptr);

  /// `denominators` is for a tree of fractions.
  bool evaluate(std::span<const Column> columns, size_t lanes, int64_t* out, Fault* faults = nullptr,
                int64_t* denominators = nullptr);

 private:
  struct Plan;
  struct Output;

  bool run(std::span<const Column> columns, size_t lanes, const Output& output);
  bool run_one_by_one(std::span<const Column> columns, size_t lanes, const Output& output);
  template <class Lane>
  bool run_in(const ColumnCode& code, std::span<const Column> columns, size_t lanes, const Output& output);

  std::shared_ptr<const Plan> plan_;
  Isa isa_;
  const Host* host_;
  std::vector<std::byte> memory_;
  std::vector<uint8_t> uniform_;
};

}  // namespace gridpaths::expr
