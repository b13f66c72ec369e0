// The typed tree of an expression. Nodes never change, and making one folds what is already known.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

namespace gridpaths::expr {

/// A text is held as one whole number; see Texts.
enum class Type : uint8_t { whole, fraction, text };

/// In lowest terms, with a positive denominator.
struct Value {
  int64_t numerator = 0;
  int64_t denominator = 1;
  friend bool operator==(const Value&, const Value&) = default;
};

/// Why an expression has no value.
enum class Fault : uint8_t {
  none,
  overflow,
  division_by_zero,
  index,
  negative_shift,
  not_whole,
  not_a_character,
  off_the_grid,  ///< this and the next are for host functions
  no_data,
};

/// Such as "divides by zero", to follow the expression in a message.
std::string_view describe(Fault fault);

struct Result {
  Value value;
  Fault fault = Fault::none;
};

/// Both ends are included. A fraction lies between them too.
struct Interval {
  int64_t least = std::numeric_limits<int64_t>::min();
  int64_t most = std::numeric_limits<int64_t>::max();

  [[nodiscard]] bool contains(int64_t value) const { return least <= value && value <= most; }
  [[nodiscard]] bool within(Interval other) const { return other.least <= least && most <= other.most; }
  [[nodiscard]] Interval hull(Interval other) const {
    return {std::min(least, other.least), std::max(most, other.most)};
  }
  friend bool operator==(const Interval&, const Interval&) = default;
};

/// The range of a text that is known to be one character.
inline constexpr Interval kCharacters{1, 0x10FFFF};

// clang-format off
enum class Op : uint8_t {
  constant, variable,
  call,    ///< of the host function `id`
  // One argument.
  negate, invert, abs, sign, logical_not, ord,
  whole,   ///< a fraction that must be whole
  lookup,  ///< table[argument], from the end if that is negative
  member,  ///< whether the argument is in the table, which is sorted and whole
  // Two arguments. `a > b` is made as `b < a`.
  add, subtract, multiply, divide, floor_divide, modulo, power, min, max, gcd,
  bit_and, bit_or, bit_xor, shift_left, shift_right,
  less, less_equal, equal, not_equal,
  guard,   ///< the second, unless the first is the number of a Fault
  // These evaluate later arguments only if they need them.
  logical_and, logical_or,
  choose,  ///< the second if the first holds, else the third
};
// clang-format on

struct Node;
using Expr = std::shared_ptr<const Node>;

struct Node {
  Op op = Op::constant;
  Type type = Type::whole;
  std::vector<Expr> args;
  Value value;  ///< of a constant
  int id = 0;   ///< a variable's slot, or a host function's number
  std::shared_ptr<const std::vector<Value>> table;

  Interval range;          ///< holds every value, if the variables keep to their own ranges
  bool risky = false;      ///< whether this operation itself can fault
  bool may_fault = false;  ///< whether it or anything under it can
  uint32_t size = 1;       ///< in nodes, counting a shared one each time
  uint32_t depth = 1;
};

/// Making a larger tree is refused, so walking one by recursion is safe.
inline constexpr uint32_t kMostNodes = 50'000;
inline constexpr uint32_t kMostDepth = 500;

Expr constant(int64_t value, Type type = Type::whole);
Expr constant(Value value);

/// Reads slots[slot]; a fraction has its denominator in the next slot. The range is a promise, on which folding and
/// the width of vector lanes rest. A range of one value gives a constant.
Expr variable(int slot, Type type = Type::whole, Interval range = {});

/// A call of Host::call, with up to four whole arguments. `range` is a promise too.
Expr call(int function, std::vector<Expr> args, Type type, Interval range = {}, bool can_fault = true);

/// Any operation from `negate` on, but for the two with tables. Whole numbers and fractions mix freely.
Expr make(Op op, std::vector<Expr> args);
Expr lookup(std::vector<Value> table, Type type, Expr index);
Expr member(Expr item, std::vector<int64_t> set);

/// The operation of `node` on other arguments.
Expr remake(const Expr& node, std::vector<Expr> args);

/// 1 where `e` holds, and else 0.
Expr truth(const Expr& e);

inline bool is_constant(const Expr& e) { return e->op == Op::constant; }

/// A number as a whole expression over a fixed, positive denominator.
struct Quotient {
  Expr numerator;
  int64_t denominator = 1;
};

/// Arithmetic on decimals and fixed divisors keeps this form, wherever the ranges show that the numerator fits. So
/// give cells with two decimals as make(Op::divide, {hundredths, constant(100)}), and all runs on whole numbers.
std::optional<Quotient> as_quotient(const Expr& e);

/// Answers the calls in an expression. The arguments may be any numbers at all.
class Host {
 public:
  virtual ~Host() = default;
  [[nodiscard]] virtual Result call(int function, const int64_t* args) const = 0;
};

}  // namespace gridpaths::expr
