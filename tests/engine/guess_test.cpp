#include "gridpaths/guess.hpp"

#include "base/integers.hpp"
#include "cases.hpp"
#include "guess/polynomials.hpp"

namespace gridpaths::testing {
namespace {

using Polynomials = std::vector<std::vector<mpz_class>>;

/// The terms of a recurrence, all multiplied by what makes them whole.
Terms terms_of(const Polynomials& polynomials, int64_t offset, size_t count, Dice& dice) {
  Terms terms{{}, offset};
  std::vector<mpz_class> factors;
  while (terms.values.size() + 1 < polynomials.size()) terms.values.push_back(to_mpz(dice.between(1, 1'000'000)));
  while (terms.values.size() < count) {
    evaluate_all(polynomials, offset + std::ssize(terms.values), factors);
    mpz_class sum;
    for (size_t i = 1; i < factors.size(); ++i) sum -= factors[i] * terms.values[terms.values.size() - i];
    for (mpz_class& term : terms.values) term *= factors[0];
    terms.values.push_back(sum);
  }
  return terms;
}

Terms first(Terms terms, size_t count) {
  terms.values.resize(count);
  return terms;
}

TEST(Guess, RecoversRandomRecurrences) {
  for (int seed = 0; seed < 150 * test_scale() && !HasFailure(); ++seed) {
    Dice dice(seed);
    const size_t order = dice.between(1, 5);
    const size_t degree = dice.between(0, 4);
    const int64_t largest = dice.percent(30) ? 1'000'000'000'000'000 : 1000;
    Polynomials polynomials(order + 1);
    for (size_t i = 0; i <= order; ++i) {
      for (size_t power = 0; power <= degree; ++power)
        polynomials[i].push_back(to_mpz(dice.between(1, largest) * (i == 0 || dice.percent(50) ? 1 : -1)));
    }
    polynomials[0].back() = dice.percent(50) ? 1 : polynomials[0].back();
    polynomials[order].back() = -1;  // so that no number divides them all
    const size_t needed = (order + 1) * (degree + 2) + 8;
    const Terms terms = terms_of(polynomials, dice.between(0, 30), needed + 25, dice);
    const Runtime runtime = dice.runtime({});

    const Guess found = guess(first(terms, needed), runtime);
    EXPECT_EQ(found.polynomials, polynomials) << seed;
    EXPECT_EQ(found.spare, 10) << seed;
    EXPECT_EQ(found.holds_from, terms.offset + static_cast<int64_t>(order));
    EXPECT_NE(refusal_of([&] { guess(first(terms, needed - 1)); }).find("spare"), std::string::npos) << seed;
    EXPECT_EQ(extend(first(terms, needed), found, terms.values.size()), terms.values) << seed;
    size_t printed = 0;
    extend_as_text(first(terms, needed), found, terms.values.size(), [&](int64_t n, std::string_view term) {
      EXPECT_EQ(n, terms.offset + static_cast<int64_t>(printed));
      EXPECT_EQ(term, terms.values[printed++].get_str()) << seed;
    });
    EXPECT_EQ(printed, terms.values.size());
  }
}

Terms listed_by(int64_t count, const std::function<mpz_class(int64_t)>& term) {
  Terms terms;
  for (int64_t n = 0; n < count; ++n) terms.values.push_back(term(n));
  return terms;
}

TEST(Guess, SaysFromWhereItHolds) {
  Terms powers = listed_by(30, [](int64_t n) -> mpz_class { return mpz_class(1) << n; });
  powers.values[0] = 7;
  powers.values[3] = 0;
  const Guess found = guess(powers);
  EXPECT_EQ(to_string(found), "a(n) - 2*a(n-1) = 0");
  EXPECT_EQ(found.holds_from, 5);
  powers.values.back() = 1;
  EXPECT_NE(refusal_of([&] { guess(powers); }).find("spare"), std::string::npos);
}

TEST(Guess, ZerosConfirmNothing) {
  for (const int64_t gap : {2, 3, 7, 20}) {
    Dice dice(gap);
    const Terms sparse = listed_by(150, [&](int64_t n) { return to_mpz(n % gap == 0 ? dice.between(1, 1000) : 0); });
    EXPECT_NE(refusal_of([&] { guess(sparse); }).find("spare"), std::string::npos) << gap;
  }
  EXPECT_EQ(to_string(guess(listed_by(14, [](int64_t n) { return to_mpz(n < 3 ? n + 4 : 0); }))), "a(n) = 0");
}

TEST(Guess, StopsWhereTheRecurrenceGivesNoTerm) {
  const Terms falling = listed_by(20, [](int64_t n) { return to_mpz(30 - n); });
  const Guess found = guess(falling);
  EXPECT_EQ(to_string(found), "(n - 31)*a(n) - (n - 30)*a(n-1) = 0");
  EXPECT_EQ(extend(falling, found, 31).back(), 0);
  EXPECT_NE(refusal_of([&] { extend(falling, found, 32); }).find("n = 31 the factor"), std::string::npos);
  const Terms halving = listed_by(20, [](int64_t n) -> mpz_class { return mpz_class(1) << (25 - n); });
  EXPECT_NE(refusal_of([&] { extend(halving, guess(halving), 40); }).find("n = 26 the division"), std::string::npos);
}

}  // namespace
}  // namespace gridpaths::testing
