// More terms from a recurrence.
#include <algorithm>
#include <cmath>

#include "base/budget.hpp"
#include "base/job.hpp"
#include "base/message.hpp"
#include "gridpaths/guess.hpp"
#include "guess/decimal.hpp"
#include "guess/polynomials.hpp"
#include "number/rings/exact.hpp"

namespace gridpaths {
namespace {

/// Works out one term after another, in binary or in decimal, and keeps only the last few.
class Extension {
 public:
  Extension(const Terms& terms, const Guess& guess, uint64_t count, Job& job)
      : terms_(terms), guess_(guess), count_(count), job_(job) {
    if (guess.polynomials.empty() || guess.polynomials.size() > terms.values.size() + 1)
      refuse_usage("the recurrence needs a polynomial for a(n), and as many terms as its order");
  }

  /// The bytes of all the terms, if they go on growing as the given ones did.
  [[nodiscard]] double bytes() const {
    const auto given = static_cast<double>(terms_.values.size());
    const auto count = static_cast<double>(count_);
    size_t bits = 0;
    for (const mpz_class& term : terms_.values) bits = std::max(bits, mpz_sizeinbase(term.get_mpz_t(), 2));
    return count * (40 + static_cast<double>(bits) / 16 * count / (given + 1));
  }

  /// Calls take(n, term) for each. `set(n, factors, latest)` sets latest[0] from the terms before it, given the
  /// factors at n, of which the first is not negative and the others have changed sides.
  template <class Integer, class Set, class Take>
  void run(Set set, Take take) const {
    std::vector<Integer> latest(guess_.polynomials.size());
    std::vector<mpz_class> factors;
    for (uint64_t index = 0; index < count_; ++index) {
      if (index % 64 == 63) job_.tick(std::pow(static_cast<double>(index) / static_cast<double>(count_), 2));
      const int64_t n = terms_.offset + static_cast<int64_t>(index);
      std::rotate(latest.begin(), latest.end() - 1, latest.end());
      if (index < terms_.values.size()) {
        latest[0] = Integer(terms_.values[index]);
      } else {
        evaluate_all(guess_.polynomials, n, factors);
        const bool negative = sgn(factors[0]) < 0;
        for (size_t i = negative ? 0 : 1; i < (negative ? 1 : factors.size()); ++i) factors[i] = -factors[i];
        set(n, factors, latest);
      }
      take(n, latest[0]);
    }
  }

  template <class Take>
  void run_checked(Take take) const {
    mpz_class rest;
    const auto set = [&](int64_t n, const std::vector<mpz_class>& factors, std::vector<mpz_class>& latest) {
      if (factors[0] == 0) refuse_at(n, "the factor of a(n) vanishes, so the recurrence does not give that term");
      latest[0] = 0;
      for (size_t i = 1; i < factors.size(); ++i) Exact::add_product(latest[0], factors[i], latest[i]);
      mpz_tdiv_qr(latest[0].get_mpz_t(), rest.get_mpz_t(), latest[0].get_mpz_t(), factors[0].get_mpz_t());
      if (rest != 0) refuse_at(n, "the division is not exact, so the guess is wrong or the term is no whole number");
    };
    run<mpz_class>(set, take);
  }

 private:
  [[noreturn]] void refuse_at(int64_t n, std::string_view cause) const {
    refuse_input("at n = ", n, ' ', cause, "; give the terms up to there, or stop before it with --terms ",
                 n - terms_.offset);
  }

  const Terms& terms_;
  const Guess& guess_;
  uint64_t count_;
  Job& job_;
};

constexpr double kSecondsPerByte = 5e-9;

}  // namespace

std::vector<mpz_class> extend(const Terms& terms, const Guess& guess, uint64_t count, const Runtime& runtime) {
  Job job(runtime);
  const Extension extension(terms, guess, count, job);
  afford({kSecondsPerByte * extension.bytes(), extension.bytes()}, runtime, "ask for fewer --terms");
  std::vector<mpz_class> all;
  extension.run_checked([&](int64_t /*n*/, const mpz_class& term) { all.push_back(term); });
  return all;
}

void extend_as_text(const Terms& terms, const Guess& guess, uint64_t count,
                    const std::function<void(int64_t, std::string_view)>& take, const Runtime& runtime) {
  Job job(runtime);
  const Extension extension(terms, guess, count, job);
  afford({kSecondsPerByte * extension.bytes()}, runtime, "ask for fewer --terms");
  // A pass in binary costs a fraction of the printing, and finds any fault before there is output.
  extension.run_checked([](int64_t /*n*/, const mpz_class& /*term*/) {});
  std::string storage;
  const auto set = [](int64_t /*n*/, const std::vector<mpz_class>& factors, std::vector<DecimalInteger>& latest) {
    latest[0].set_to_zero();
    for (size_t i = 1; i < factors.size(); ++i) latest[0].add_product(factors[i], latest[i]);
    latest[0].divide_exactly(factors[0]);
  };
  extension.run<DecimalInteger>(set, [&](int64_t n, const DecimalInteger& term) { take(n, term.text(storage)); });
}

}  // namespace gridpaths
