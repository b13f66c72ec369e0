// The kinds of number. Engines know one only through its ring.
#pragma once

#include <concepts>
#include <vector>

#include "base/buffer.hpp"
#include "number/rings/approximate.hpp"
#include "number/rings/exact.hpp"
#include "number/rings/modular.hpp"

namespace gridpaths {

/// Zero is `Value{}`, and a Value is of a type that a Table can hold. A ring that can also subtract() gets more
/// formulas. One that has no lanes of its own packs as Exact does, and converts when it unpacks.
template <class R>
concept CountingRing = requires(const R ring, typename R::Value value, Packing packing, Packed lane) {
  ring.add(value, ring.one());
  ring.add_product(value, value, ring.multiply(value, value));
  ring.is_zero(value);
  ring.number(ring.of_whole(mpz_class()));
  ring.words(1.0);  // of work in a typical value, where the largest count has so many bits
  ring.unpack(ring.packing(size_t{2}), lane, value);  // for sums of so many terms
};

template <class Use>
decltype(auto) with_ring(const Arithmetic& arithmetic, Use&& use) {
  const auto with = [&](const CountingRing auto& ring) -> decltype(auto) { return use(ring); };
  if (arithmetic.kind == Arithmetic::Kind::modular) return with(Modular{arithmetic.modulus});
  if (arithmetic.kind == Arithmetic::Kind::approximate) return with(Approximate{});
  return with(Exact{});
}

/// For an engine that only adds, and gives one Number.
template <class Use>
Number with_adding_ring(const Arithmetic& arithmetic, Use&& use) {
  const bool small = arithmetic.kind == Arithmetic::Kind::modular && Modular{arithmetic.modulus}.is_small();
  return small ? use(SmallModular{static_cast<uint32_t>(arithmetic.modulus)}) : with_ring(arithmetic, use);
}

/// Values that are overwritten again and again.
template <class Ring>
using Values = std::conditional_t<std::is_trivially_copyable_v<typename Ring::Value>, Buffer<typename Ring::Value>,
                                  std::vector<typename Ring::Value>>;

/// Calls `sum` with a zero, which then replaces `value`. It is in a register, or if it is an integer, in the old
/// memory.
template <class Value, class Sum>
void overwrite(Value& value, Sum sum) {
  if constexpr (std::is_same_v<Value, mpz_class> || std::is_same_v<Value, mpq_class>) {
    sum(value = 0);
  } else {
    Value total{};
    sum(total);
    value = std::move(total);
  }
}

/// For a word, adding zero is quicker than a branch that the processor cannot foresee.
template <class Ring, class Value>
void add_if(const Ring& ring, bool wanted, Value& total, const Value& term) {
  if constexpr (std::is_integral_v<Value>) {
    ring.add(total, term & -static_cast<Value>(wanted));
  } else if (wanted) {
    ring.add(total, term);
  }
}

/// An integer keeps its memory.
template <class Ring, class Value>
void set_product(const Ring& ring, Value& product, const Value& a, const Value& b) {
  if constexpr (std::is_same_v<Value, mpz_class>) {
    product = a * b;
  } else {
    product = ring.multiply(a, b);
  }
}

/// The result that a value stands for.
template <class Ring>
Fraction fraction_of(const Ring& ring, const typename Ring::Value& value) {
  if constexpr (requires { ring.fraction(value); }) {
    return ring.fraction(value);
  } else {
    return {ring.number(value)};
  }
}

inline Number as_number(const mpz_class& whole, const Arithmetic& arithmetic) {
  return with_ring(arithmetic, [&](const auto& ring) { return ring.number(ring.of_whole(whole)); });
}

inline double words_per_value(const Arithmetic& arithmetic, double bits) {
  return with_ring(arithmetic, [&](const auto& ring) { return ring.words(bits); });
}

inline Packing packing_for(const Arithmetic& arithmetic, size_t terms) {
  return with_ring(arithmetic, [&](const auto& ring) { return ring.packing(terms); });
}

inline bool is_zero(const Number& number) {
  const auto* const whole = std::get_if<mpz_class>(&number);
  return whole != nullptr ? sgn(*whole) == 0 : std::get<Approx>(number).mantissa == 0;
}

}  // namespace gridpaths
