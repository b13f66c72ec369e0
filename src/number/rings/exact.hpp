// Whole numbers of any size.
#pragma once

#include <algorithm>
#include <bit>

#include "base/integers.hpp"
#include "gridpaths/number.hpp"
#include "number/packed.hpp"

namespace gridpaths {

struct Exact {
  using Value = mpz_class;

  static Value one() { return 1; }
  static void add(Value& total, const Value& term) { total += term; }
  static void subtract(Value& total, const Value& term) { total -= term; }
  static Value multiply(const Value& a, const Value& b) { return a * b; }
  static void add_product(Value& total, const Value& a, const Value& b) {
    mpz_addmul(total.get_mpz_t(), a.get_mpz_t(), b.get_mpz_t());
  }
  static bool is_zero(const Value& value) { return sgn(value) == 0; }

  static Number number(Value value) { return value; }
  static Value of_whole(const mpz_class& whole) { return whole; }
  static double words(double bits) { return 2 + bits / 128; }

  /// A limb is at most 2^radix - 1 plus a carry of at most `terms`, and `terms` of them must fit in 64 bits.
  static Packing packing(size_t terms) {
    return {Packing::Kind::limbs, 0, 64 - static_cast<int>(std::bit_width(std::max<size_t>(terms, 2)))};
  }
  static void unpack(const Packing& packing, Packed lane, Value& value) {
    mp_limb_t* const limbs = mpz_limbs_write(value.get_mpz_t(), static_cast<mp_size_t>(lane.width + 2) * kLimbsPerWord);
    mp_limb_t* end = limbs;
    Uint128 pending = 0;
    int shift = 0;
    for (size_t limb = 0; limb < lane.width; ++limb) {
      pending += Uint128{lane.word<uint64_t>(limb)} << shift;
      shift += packing.radix;
      if (shift < 64) continue;
      end = put_word(end, static_cast<uint64_t>(pending));
      pending >>= 64;
      shift -= 64;
    }
    for (; pending != 0; pending >>= 64) end = put_word(end, static_cast<uint64_t>(pending));
    mpz_limbs_finish(value.get_mpz_t(), end - limbs);
  }
};

}  // namespace gridpaths
