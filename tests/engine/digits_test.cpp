// The quick ways to print numbers, against the libraries' own.
#include "base/digits.hpp"

#include <array>
#include <cmath>

#include "cases.hpp"
#include "number/logarithms.hpp"

namespace gridpaths::testing {
namespace {

template <class Put>
std::string written(Put put) {
  std::array<char, 2048> text{};
  char* const end = put(text.data());
  return end == nullptr ? "" : std::string(text.data(), end);
}

template <class... Values>
std::string printed(const char* format, Values... values) {
  return written([&](char* out) { return out + std::snprintf(out, 64, format, values...); });
}

TEST(Digits, WholeNumbersOfEverySize) {
  gmp_randclass random(gmp_randinit_default);
  mpz_class power = 1;
  for (int digits = 0; digits < 1100; ++digits, power *= 10) {
    const mpz_class bit = mpz_class(1) << 3 * digits + digits % 3;
    for (const mpz_class& whole :
         std::vector<mpz_class>{power - 1, power, power + 1, bit - 1, bit, random.get_z_range(power)})
      ASSERT_EQ(written([&](char* out) { return put_whole(out, whole); }), whole.get_str());
  }
}

TEST(Digits, RealsRoundAsPrintfDoes) {
  Dice dice(1);
  int declined = 0;
  const int tries = static_cast<int>(200'000 * test_scale());
  for (int i = 0; i < tries; ++i) {
    const auto power = static_cast<double>(dice.percent(50) ? dice.between(-6, 14) : dice.between(-320, 290));
    const auto some = static_cast<double>(dice.between(1, int64_t{1} << dice.between(1, 53)));
    const double near = 1 + static_cast<double>(dice.between(-9, 9)) * std::pow(10, -dice.between(10, 16));
    const double value = dice.pick<double>({some * std::pow(10, power), near * std::pow(10, power),
                                            std::ldexp(some, static_cast<int>(dice.between(-60, 0)))});
    for (const double real : {value, -value})
      ASSERT_EQ(written([&](char* out) { return put_general(out, real); }), printed("%.12g", real));

    const int exponent = dice.percent(50) ? 0 : static_cast<int>(dice.between(-11'900, 11'900)), decimals = 10 + i % 2;
    if (!std::isnormal(value)) continue;
    const std::string text = written([&](char* out) { return put_scientific(out, value, exponent, decimals); });
    declined += text.empty() ? 1 : 0;
    if (text.empty()) continue;
    ASSERT_EQ(text, scientific({value, exponent}, decimals));
    ASSERT_TRUE(exponent != 0 || text == printed("%.*e", decimals, value));
  }
  EXPECT_LT(declined, tries / 10);
  for (const double real : {0.0, -1.0, -HUGE_VAL, 1e12, 999'999'999'999.5})
    EXPECT_EQ(written([&](char* out) { return put_general(out, real); }), printed("%.12g", real));
}

TEST(Digits, HugeApproximationsAgreeWithExactIntegers) {
  for (const auto& [n, k] : {std::pair(2, 1), {31, 7}, {64, 32}, {5000, 3}, {5000, 2000}, {300'000, 100'001}}) {
    mpz_class exact;
    mpz_bin_uiui(exact.get_mpz_t(), n, k);
    const std::string digits = exact.get_str(), text = scientific(approximate_binomial(n, k), 14);
    EXPECT_EQ(std::stoul(text.substr(17)), digits.size() - 1);
    EXPECT_NEAR(std::stod(text.substr(0, 16)), 10 * std::stod("0." + digits), 1e-13);
  }
  // The central binomial coefficient C(2m, m) is 4^m / sqrt(πm), to within a part in 8m.
  const Approx central = approximate_binomial(uint64_t{1} << 61, uint64_t{1} << 60);
  EXPECT_EQ(central.exponent, (int64_t{1} << 61) - 31);
  EXPECT_NEAR(central.mantissa, 2 / std::sqrt(M_PI), 1e-14);
}

}  // namespace
}  // namespace gridpaths::testing
