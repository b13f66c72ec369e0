// Between GMP's integers and those of 64 or 128 bits. GMP's own functions take a `long`, which may have only 32 bits.
// Where it has 64, each function here is the one call to GMP that it stands for.
#pragma once

#include <gmpxx.h>

#include <concepts>
#include <cstdint>

#include "base/platform.hpp"
#include "base/wide.hpp"

namespace gridpaths {

static_assert(GMP_NAIL_BITS == 0 && (GMP_LIMB_BITS == 32 || GMP_LIMB_BITS == 64));

constexpr int kLimbsPerWord = 64 / GMP_LIMB_BITS;  // NOLINT(misc-redundant-expression)

inline mpz_class to_mpz(Uint128 value) {
  mpz_class whole;
  mpz_import(whole.get_mpz_t(), 1, -1, sizeof value, 0, 0, &value);
  return whole;
}

inline mpz_class to_mpz(Int128 value) {
  return value < 0 ? mpz_class(-to_mpz(-static_cast<Uint128>(value))) : to_mpz(static_cast<Uint128>(value));
}

/// The value in a form that GMP's operators take, as in `total *= operand(factor)`. It allocates only if it must.
template <std::integral Integer>
requires(sizeof(Integer) <= sizeof(uint64_t)) auto operand(Integer value) {
  if constexpr (sizeof(Integer) <= sizeof(long)) {
    return static_cast<std::conditional_t<std::is_signed_v<Integer>, long, unsigned long>>(value);
  } else {
    return to_mpz(static_cast<Int128>(value));
  }
}

template <std::integral Integer>
requires(sizeof(Integer) <= sizeof(uint64_t)) mpz_class to_mpz(Integer value) { return operand(value); }

/// The 64 bits of the absolute value that start at bit 64 * index.
inline uint64_t word_of(const mpz_class& whole, mp_size_t index) {
  uint64_t word = 0;
  for (int limb = 0; limb < kLimbsPerWord; ++limb)
    word |= uint64_t{mpz_getlimbn(whole.get_mpz_t(), kLimbsPerWord * index + limb)} << GMP_LIMB_BITS * limb;
  return word;
}

/// Writes 64 bits as limbs, and returns the place after them.
inline mp_limb_t* put_word(mp_limb_t* limbs, uint64_t word) {
  for (int limb = 0; limb < kLimbsPerWord; ++limb) *limbs++ = static_cast<mp_limb_t>(word >> GMP_LIMB_BITS * limb);
  return limbs;
}

/// The low bits of the absolute value.
inline uint64_t to_uint64(const mpz_class& whole) { return word_of(whole, 0); }
inline Uint128 to_uint128(const mpz_class& whole) { return Uint128{word_of(whole, 1)} << 64 | word_of(whole, 0); }

/// Of an integer that fits.
inline int64_t to_int64(const mpz_class& whole) {
  return static_cast<int64_t>(sgn(whole) < 0 ? -to_uint64(whole) : to_uint64(whole));
}
inline Int128 to_int128(const mpz_class& whole) {
  return static_cast<Int128>(sgn(whole) < 0 ? -to_uint128(whole) : to_uint128(whole));
}

inline bool fits_uint64(const mpz_class& whole) {
  return sgn(whole) >= 0 && mpz_size(whole.get_mpz_t()) <= kLimbsPerWord;
}
inline bool fits_int64(const mpz_class& whole) {
  return mpz_size(whole.get_mpz_t()) <= kLimbsPerWord &&
         to_uint64(whole) <= uint64_t{INT64_MAX} + (sgn(whole) < 0 ? 1 : 0);
}

/// The remainder from 0 to modulus - 1, of a negative integer too. The modulus is not 0.
inline uint64_t residue_of(const mpz_class& whole, uint64_t modulus) {
  if (modulus <= std::numeric_limits<unsigned long>::max()) return mpz_fdiv_ui(whole.get_mpz_t(), modulus);
  mpz_class rest;
  mpz_fdiv_r(rest.get_mpz_t(), whole.get_mpz_t(), to_mpz(modulus).get_mpz_t());
  return to_uint64(rest);
}

/// total += whole * factor
inline void add_multiple(mpz_class& total, const mpz_class& whole, uint64_t factor) {
  if (factor <= std::numeric_limits<unsigned long>::max())
    return mpz_addmul_ui(total.get_mpz_t(), whole.get_mpz_t(), factor);
  mpz_addmul(total.get_mpz_t(), whole.get_mpz_t(), to_mpz(factor).get_mpz_t());
}

/// By a divisor that leaves no remainder.
inline void divide_exactly(mpz_class& whole, uint64_t divisor) {
  if (divisor <= std::numeric_limits<unsigned long>::max())
    return mpz_divexact_ui(whole.get_mpz_t(), whole.get_mpz_t(), divisor);
  mpz_divexact(whole.get_mpz_t(), whole.get_mpz_t(), to_mpz(divisor).get_mpz_t());
}

/// GMP's test is certain below 2^64.
inline bool is_prime(uint64_t number) { return mpz_probab_prime_p(to_mpz(number).get_mpz_t(), 24) != 0; }

}  // namespace gridpaths
