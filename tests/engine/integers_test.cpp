// The conversions to and from GMP, which matter most where `long` has 32 bits.
#include "base/integers.hpp"

#include <gtest/gtest.h>

namespace gridpaths {
namespace {

TEST(Integers, KeepAllTheirBits) {
  EXPECT_EQ(to_mpz(UINT64_MAX).get_str(), "18446744073709551615");
  EXPECT_EQ(to_mpz(INT64_MIN).get_str(), "-9223372036854775808");
  EXPECT_EQ(to_mpz(-(Int128{3} << 100)), mpz_class(-3) << 100);
  for (const int64_t value : {INT64_MIN, int64_t{-5'000'000'000}, int64_t{0}, int64_t{1} << 32, INT64_MAX}) {
    EXPECT_TRUE(fits_int64(to_mpz(value)));
    EXPECT_EQ(fits_uint64(to_mpz(value)), value >= 0);
    EXPECT_EQ(to_int64(to_mpz(value)), value);
    EXPECT_TRUE(to_int128(to_mpz(value) * operand(INT64_MAX)) == Int128{value} * INT64_MAX);
  }
  EXPECT_FALSE(fits_int64(to_mpz(INT64_MAX) + 1));
  EXPECT_FALSE(fits_int64(to_mpz(INT64_MIN) - 1));
  EXPECT_FALSE(fits_uint64(to_mpz(UINT64_MAX) + 1));
}

TEST(Integers, TakeOperandsOf64Bits) {
  constexpr uint64_t kPrime = UINT64_MAX - 58;
  EXPECT_TRUE(is_prime(kPrime));
  EXPECT_EQ(residue_of(mpz_class(1) << 64, kPrime), 59);
  EXPECT_EQ(residue_of(-1, kPrime), kPrime - 1);
  mpz_class total = 0;
  add_multiple(total, mpz_class(7) << 90, kPrime);
  divide_exactly(total, kPrime);
  EXPECT_EQ(total, mpz_class(7) << 90);
}

}  // namespace
}  // namespace gridpaths
