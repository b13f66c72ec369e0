// The order and degree are found modulo one prime. Only that system is lifted to the integers, and then checked on
// the exact terms.
#include "gridpaths/guess.hpp"

#include <algorithm>

#include "base/message.hpp"
#include "guess/modular_system.hpp"
#include "guess/polynomials.hpp"
#include "number/rings/exact.hpp"

namespace gridpaths {
namespace {

constexpr int64_t kSpare = 10, kLargestN = 1'000'000'000'000;
// These keep a search that finds nothing to a few seconds. Above kHighestOrder, the coefficients are constants.
constexpr int64_t kMostTermsSearched = 2500, kHighestOrder = 100;
constexpr int kMostPrimes = 1000;

using Polynomials = std::vector<std::vector<mpz_class>>;

uint64_t prime_before(uint64_t number) {
  while (!is_prime(--number)) continue;
  return number;
}

/// The denominator of the fraction with that residue whose two parts are at most `bound`, by Euclid's algorithm.
std::optional<mpz_class> denominator_of(mpz_class residue, mpz_class modulus, const mpz_class& bound) {
  mpz_class denominator = 1;
  for (mpz_class before = 0; residue > bound; std::swap(before, denominator)) {
    before -= modulus / residue * denominator;
    modulus %= residue;
    std::swap(modulus, residue);
  }
  return abs(denominator) <= bound ? std::optional<mpz_class>(abs(denominator)) : std::nullopt;
}

/// The smallest multiple of the residues that is clearly of whole numbers, if the modulus is large enough to tell.
std::optional<Polynomials> reconstruct(Polynomials residues, const mpz_class& modulus) {
  const mpz_class bound = sqrt(modulus >> 12);
  mpz_class common = 1;
  for (const std::vector<mpz_class>& polynomial : residues) {
    for (const mpz_class& residue : polynomial) {
      const std::optional<mpz_class> more = denominator_of(residue * common % modulus, modulus, bound);
      if (!more) return std::nullopt;
      common *= *more;
      if (common > bound) return std::nullopt;
    }
  }
  for (std::vector<mpz_class>& polynomial : residues) {
    for (mpz_class& residue : polynomial) {
      residue = residue * common % modulus;
      if (2 * residue > modulus) residue -= modulus;
    }
  }
  return residues;
}

class Search {
 public:
  Search(const Terms& terms, Job& job)
      : terms_(terms.values),
        offset_(terms.offset),
        searched_(std::min<int64_t>(std::ssize(terms_), kMostTermsSearched)),
        job_(job) {}

  Guess run() {
    if (const std::optional<Guess> zeros = zeros_at_the_end()) return *zeros;
    const ModularSystem first = system(first_prime_);
    // A recurrence also fits all higher bounds, so only the highest order of each degree needs a try.
    for (int64_t low = 1, high = 1; highest_degree(low) >= 0; low = ++high) {
      const int64_t degree = highest_degree(low);
      while (highest_degree(high + 1) == degree) ++high;
      if (!first.has_solution(high, degree)) continue;
      for (int64_t fits = high; low < fits;) {
        const int64_t middle = (low + fits) / 2;
        first.has_solution(middle, degree) ? fits = middle : low = middle + 1;
      }
      for (int64_t order = low; order <= std::min(high, std::max(low, kHighestOrder)); ++order) {
        if (std::optional<Guess> found = lift(first, order, degree)) return std::move(*found);
      }
    }
    refuse();
  }

 private:
  /// It takes the last terms, since the first ones often break the rule.
  [[nodiscard]] ModularSystem system(uint64_t prime) const {
    return {std::span(terms_).last(searched_), offset_ + std::ssize(terms_) - searched_, prime, job_};
  }

  /// The highest that leaves enough spare equations, or -1.
  [[nodiscard]] int64_t highest_degree(int64_t order) const {
    const int64_t unknowns = std::max<int64_t>(0, searched_ - order - kSpare + 1);
    return std::min(unknowns / (order + 1) - 1, order > kHighestOrder ? 0 : unknowns);
  }

  /// Zeros are spare only beyond the longest run of them that ended.
  [[nodiscard]] std::optional<Guess> zeros_at_the_end() const {
    int64_t run = 0;
    int64_t longest = 0;
    for (const mpz_class& term : terms_) {
      longest = term == 0 ? longest : std::max(longest, run);
      run = term == 0 ? run + 1 : 0;
    }
    if (run - longest < kSpare) return std::nullopt;
    return Guess{{{1}}, offset_ + std::ssize(terms_) - run, static_cast<uint64_t>(run - longest)};
  }

  /// The equations from terms_[first] on, less those that determine polynomials of these sizes. An equation in which
  /// every term is 0 confirms nothing.
  template <class Polynomial>
  [[nodiscard]] int64_t spare(const std::vector<Polynomial>& polynomials, size_t first) const {
    std::vector<size_t> used;
    size_t size = 0;
    for (size_t i = 0; i < polynomials.size(); ++i) {
      if (!polynomials[i].empty()) used.push_back(i);
      size = std::max(size, polynomials[i].size());
    }
    int64_t equations = 0;
    for (size_t at = first; at < terms_.size(); ++at)
      equations += std::ranges::any_of(used, [&](size_t i) { return terms_[at - i] != 0; }) ? 1 : 0;
    return equations - static_cast<int64_t>(used.size() * size - 1);
  }

  /// The index from which every term obeys the recurrence.
  [[nodiscard]] size_t first_obeying(const Polynomials& polynomials) const {
    std::vector<mpz_class> factors;
    size_t first = terms_.size();
    for (mpz_class sum; first >= polynomials.size(); --first) {
      job_.tick_rarely(first, terms_.size());
      evaluate_all(polynomials, offset_ + static_cast<int64_t>(first) - 1, factors);
      for (size_t i = 0; i < factors.size(); ++i) Exact::add_product(sum, factors[i], terms_[first - 1 - i]);
      if (sum != 0) break;
    }
    return first;
  }

  /// Where p[0] vanishes any term fits, a mistyped one too. All that follow would rest on it.
  [[nodiscard]] bool gives_last_terms(const Polynomials& polynomials) const {
    std::vector<mpz_class> factors;
    for (int64_t back = 1; back <= kSpare; ++back) {
      evaluate_all(polynomials, offset_ + std::ssize(terms_) - back, factors);
      if (factors[0] == 0) return false;
    }
    return true;
  }

  /// Adds primes, by the Chinese remainder theorem, until the coefficients show.
  [[nodiscard]] std::optional<Guess> lift(const ModularSystem& first, size_t order, size_t degree) const {
    std::optional<ModularSystem::Solution> image = first.solve(order, degree);
    if (!image || spare(*image, image->size() - 1) < kSpare) return std::nullopt;
    Polynomials residues;
    for (const ModularSystem::Polynomial& polynomial : *image) residues.emplace_back(polynomial.size());
    const auto size_of = [](const auto& polynomial) { return polynomial.size(); };
    mpz_class modulus = 1;
    std::optional<Polynomials> before;
    uint64_t prime = first_prime_;
    for (int tried = 0; image && tried < kMostPrimes; ++tried) {
      // A prime that divides a leading coefficient gives another shape, and is passed over.
      if (std::ranges::equal(*image, residues, {}, size_of, size_of)) {
        combine(residues, modulus, *image, prime);
        std::optional<Polynomials> whole = reconstruct(residues, modulus);
        if (whole && whole == before) break;
        if (whole) {
          const size_t from = first_obeying(*whole);
          if (const int64_t count = spare(*whole, from); count >= kSpare && gives_last_terms(*whole))
            return Guess{std::move(*whole), offset_ + static_cast<int64_t>(from), static_cast<uint64_t>(count)};
        }
        before = std::move(whole);
      }
      prime = prime_before(prime);
      image = system(prime).solve(order, degree);
    }
    return std::nullopt;
  }

  static void combine(Polynomials& residues, mpz_class& modulus, const ModularSystem::Solution& image, uint64_t prime) {
    const Modular field{prime};
    const uint64_t scale = inverse(residue_of(modulus, prime), prime);
    for (size_t i = 0; i < image.size(); ++i) {
      for (size_t j = 0; j < image[i].size(); ++j) {
        uint64_t lack = image[i][j];
        field.subtract(lack, residue_of(residues[i][j], prime));
        add_multiple(residues[i][j], modulus, field.multiply(lack, scale));
      }
    }
    modulus *= operand(prime);
  }

  [[noreturn]] void refuse() const {
    if (highest_degree(1) < 0) {
      refuse_input("a guess needs ", kSpare, " spare terms to confirm it, so at least ", kSpare + 2,
                   " in all, and there are ", terms_.size(), "; give more");
    }
    int64_t highest = 1;
    while (highest_degree(highest + 1) >= 0) ++highest;
    refuse_input("no recurrence leaves ", kSpare, " spare terms to confirm it; on ",
                 searched_ < std::ssize(terms_) ? "the last " : "", searched_,
                 " terms, the search took every order r and degree d with (r + 1)*(d + 2) <= ", searched_ - kSpare + 2,
                 highest > kHighestOrder ? join(", and d = 0 where r > ", kHighestOrder) : "",
                 ", from order 1 and degree ", highest_degree(1), " to order ", highest, " and degree 0",
                 searched_ < kMostTermsSearched ? "; more terms would widen it" : "");
  }

  const std::vector<mpz_class>& terms_;
  int64_t offset_, searched_;
  Job& job_;
  uint64_t first_prime_ = prime_before(ModularSystem::kPrimeBound);
};

/// The polynomial times `sign`, which makes its leading coefficient positive, as a factor that ends in `*`.
std::string factor_text(const std::vector<mpz_class>& polynomial, int sign) {
  std::string text;
  size_t monomials = 0;
  for (size_t power = polynomial.size(); power-- > 0;) {
    const mpz_class& coefficient = polynomial[power];
    if (coefficient == 0) continue;
    if (monomials++ != 0) text += sgn(coefficient) == sign ? " + " : " - ";
    if (abs(coefficient) != 1 || power == 0) text += join(mpz_class(abs(coefficient)).get_str(), power == 0 ? "" : "*");
    if (power != 0) text += power == 1 ? "n" : join("n**", power);
  }
  return monomials > 1 ? join('(', text, ")*") : text == "1" ? "" : text + '*';
}

}  // namespace

Guess guess(const Terms& terms, const Runtime& runtime) {
  if (terms.offset < -kLargestN || terms.offset > kLargestN) refuse_limit("the first n lies between -1e12 and 1e12");
  Job job(runtime);
  return Search(terms, job).run();
}

std::string to_string(const Guess& guess) {
  std::string text;
  for (size_t i = 0; i < guess.polynomials.size(); ++i) {
    if (guess.polynomials[i].empty()) continue;
    const int sign = sgn(guess.polynomials[i].back());
    text += sign < 0 ? " - " : text.empty() ? "" : " + ";
    text += factor_text(guess.polynomials[i], sign) + (i == 0 ? "a(n)" : join("a(n-", i, ')'));
  }
  return text + " = 0";
}

}  // namespace gridpaths
