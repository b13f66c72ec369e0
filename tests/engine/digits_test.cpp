// The quick ways to print numbers, against the libraries' own.
#include "base/digits.hpp"

#include <array>
#include <cmath>

#include "cases.hpp"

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
    ASSERT_EQ(text, printed("%.*Le", decimals, std::ldexp(static_cast<long double>(value), exponent)));
  }
  EXPECT_LT(declined, tries / 10);
  for (const double real : {0.0, -1.0, -HUGE_VAL, 1e12, 999'999'999'999.5})
    EXPECT_EQ(written([&](char* out) { return put_general(out, real); }), printed("%.12g", real));
}

}  // namespace
}  // namespace gridpaths::testing
