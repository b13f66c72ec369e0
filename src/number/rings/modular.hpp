// Counts modulo any number up to 2^64.
#pragma once

#include <algorithm>

#include "base/integers.hpp"
#include "gridpaths/number.hpp"
#include "number/packed.hpp"

namespace gridpaths {

struct Modular {
  using Value = uint64_t;
  uint64_t modulus;  ///< 0 stands for 2^64

  [[nodiscard]] Value one() const { return modulus == 1 ? 0 : 1; }
  /// A sum can pass 2^64, so this subtracts what the term lacks of the modulus.
  void add(Value& total, Value term) const {
    const uint64_t lack = modulus - term;
    total = total - lack + (modulus & -static_cast<uint64_t>(total < lack));
  }
  void subtract(Value& total, Value term) const { total = total - term + (total < term ? modulus : 0); }
  [[nodiscard]] Value multiply(Value a, Value b) const { return reduce(Uint128{a} * b); }
  void add_product(Value& total, Value a, Value b) const { total = reduce(Uint128{a} * b + total); }
  static bool is_zero(Value value) { return value == 0; }

  static Number number(Value value) { return to_mpz(value); }
  [[nodiscard]] Value of_whole(const mpz_class& whole) const {
    return modulus == 0 ? to_uint64(whole) : residue_of(whole, modulus);
  }
  /// Refuses a denominator that has no inverse.
  [[nodiscard]] Value of_fraction(const mpq_class& value) const;
  static double words(double /*bits*/) { return 1; }

  [[nodiscard]] Packing packing(size_t /*terms*/) const {
    return {is_small() ? Packing::Kind::residue32 : Packing::Kind::residue64, modulus};
  }
  static void unpack(const Packing& packing, Packed lane, Value& value) {
    value = packing.kind == Packing::Kind::residue32 ? lane.word<uint32_t>(0) : lane.word<uint64_t>(0);
  }

  [[nodiscard]] bool is_small() const { return modulus != 0 && modulus <= uint64_t{1} << 31; }
  [[nodiscard]] Value reduce(Uint128 wide) const { return static_cast<uint64_t>(modulus == 0 ? wide : wide % modulus); }
};

/// The same sums in half the memory, for moduli up to 2^31.
struct SmallModular {
  using Value = uint32_t;
  uint32_t modulus;

  [[nodiscard]] Value one() const { return modulus == 1 ? 0 : 1; }
  void add(Value& total, Value term) const { total = std::min(total + term, total + term - modulus); }
  static Number number(Value value) { return to_mpz(value); }
};

inline mpz_class whole_modulus(uint64_t modulus) {
  return modulus == 0 ? mpz_class(mpz_class(1) << 64) : to_mpz(modulus);
}

/// Of a number that shares no factor with the modulus.
inline uint64_t inverse(uint64_t unit, uint64_t modulus) {
  mpz_class result;
  mpz_invert(result.get_mpz_t(), to_mpz(unit).get_mpz_t(), whole_modulus(modulus).get_mpz_t());
  return to_uint64(result);
}

}  // namespace gridpaths
