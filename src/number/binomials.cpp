#include "number/binomials.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "base/integers.hpp"

namespace gridpaths {
namespace {

constexpr double kMultiplySeconds = 4e-9;
constexpr uint64_t kLargestTable = uint64_t{1} << 26;

/// Pollard's rho method.
uint64_t a_factor_of(uint64_t composite) {
  const Modular ring{composite};
  for (uint64_t shift = 1;; ++shift) {
    const auto step = [&](uint64_t x) { return ring.reduce(Uint128{x} * x + shift); };
    uint64_t factor = 1;
    for (uint64_t slow = 2, fast = 2; factor == 1;) {
      slow = step(slow);
      fast = step(step(fast));
      factor = std::gcd(std::max(slow, fast) - std::min(slow, fast), composite);
    }
    if (factor != composite) return factor;
  }
}

/// The primes up to `largest` that divide the modulus.
std::set<uint64_t> primes_of(uint64_t modulus, uint64_t largest) {
  constexpr uint64_t kTrials = 1000;
  if (modulus == 0) modulus = 2;
  std::set<uint64_t> primes;
  for (uint64_t trial = 2; trial <= std::min({kTrials, largest, modulus}); ++trial) {
    for (; modulus % trial == 0; modulus /= trial) primes.insert(trial);
  }
  for (std::vector<uint64_t> parts{modulus}; largest > kTrials && !parts.empty();) {
    const uint64_t part = parts.back();
    parts.pop_back();
    if (part == 1) continue;
    if (!is_prime(part)) {
      parts.push_back(a_factor_of(part));
      parts.push_back(part / parts.back());
    } else if (part <= largest) {
      primes.insert(part);
    }
  }
  return primes;
}

uint64_t power_in(uint64_t modulus, uint64_t prime) {
  if (modulus == 0) return 0;
  uint64_t power = 1;
  for (; modulus % prime == 0; modulus /= prime) power *= prime;
  return power;
}

/// The multiplications for one binomial without a table.
double direct_work(const BinomialUse& use, uint64_t modulus) {
  double work = 300;
  uint64_t rest = modulus;
  for (const uint64_t prime : primes_of(modulus, use.n)) {
    const uint64_t power = power_in(modulus, prime);
    rest = power == 0 ? 1 : rest / power;
    for (uint64_t k = use.k; k != 0; k /= prime) work += 4.0 * static_cast<double>(power == 0 ? k : std::min(k, power));
  }
  return work + (rest == 1 ? 0 : 2 * static_cast<double>(use.k));
}

double table_work(const BinomialUse& use) { return 4 * static_cast<double>(use.n) + 4 * use.calls; }

bool table_pays(const BinomialUse& use, double direct) {
  return use.n <= kLargestTable && table_work(use) < use.calls * direct;
}

constexpr double kStirlingWork = 5e3;

mpz_class exact_binomial(uint64_t n, uint64_t k) {
  mpz_class value;
  if (n <= std::numeric_limits<unsigned long>::max()) {
    mpz_bin_uiui(value.get_mpz_t(), n, k);
  } else {
    // The smaller part fits, or the result would not.
    mpz_bin_ui(value.get_mpz_t(), to_mpz(n).get_mpz_t(), std::min(k, n - k));
  }
  return value;
}

}  // namespace

double BinomialUse::bits() const {
  const auto all = static_cast<double>(n), some = static_cast<double>(std::min(k, n / 2));
  return some == 0 ? 1 : some * std::log2(all / some) - (all - some) * std::log1p(-some / all) / M_LN2;
}

Cost cost_of_binomials(const BinomialUse& use, const Arithmetic& arithmetic) {
  if (arithmetic.kind != Arithmetic::Kind::modular && arithmetic.kind != Arithmetic::Kind::approximate) {
    const double bits = use.bits() + 64, product = 2e-11 * bits * std::min(std::sqrt(bits) / 4, 8 * std::log2(bits));
    return {(use.neighbours ? 3 + use.calls : 3 * use.calls) * (product + 5e-8), 2 * bits};
  }
  const double direct =
      arithmetic.kind == Arithmetic::Kind::modular ? direct_work(use, arithmetic.modulus) : kStirlingWork;
  if (table_pays(use, direct)) return {kMultiplySeconds * table_work(use), 24 * static_cast<double>(use.n)};
  return {kMultiplySeconds * use.calls * direct, 0};
}

mpz_class Binomials<Exact>::operator()(uint64_t n, uint64_t k) {
  constexpr uint64_t kNear = 32, kWorthStepping = 64;
  const auto distance = [&](const Known& known) {
    return std::max(known.k, k) - std::min(known.k, k) + std::max(known.n - known.k, n - k) -
           std::min(known.n - known.k, n - k);
  };
  Known* known = &*std::ranges::min_element(recent_, {}, distance);
  if (std::min(k, n - k) < kWorthStepping || distance(*known) > kNear) {
    known = &recent_[oldest_++ % recent_.size()];
    known->n = n;
    known->k = k;
    known->value = exact_binomial(n, k);
  }
  // C(a + b, a) grows by (a + b + 1) / (a + 1) with a, and likewise with b.
  const auto step = [&](uint64_t part, uint64_t target) {
    for (; part != target; part < target ? ++part : --part) {
      known->value *= operand(part < target ? ++known->n : part);
      divide_exactly(known->value, part < target ? part + 1 : known->n--);
    }
  };
  const uint64_t rest = known->n - known->k;
  step(std::exchange(known->k, k), k);
  step(rest, n - k);
  return known->value;
}

Binomials<Approximate>::Binomials(Approximate /*ring*/, const BinomialUse& use, Job& job) {
  if (!table_pays(use, kStirlingWork)) return;
  factorials_.assign(use.n + 1, Approximate::one());
  for (uint64_t i = 1; i <= use.n; ++i) {
    job.tick_rarely(i, use.n);
    factorials_[i] = Approximate::multiply(factorials_[i - 1], {static_cast<double>(i), 0});
  }
}

Approx Binomials<Approximate>::operator()(uint64_t n, uint64_t k) const {
  if (factorials_.empty()) return approximate_binomial(n, k);
  const Approx below = Approximate::multiply(factorials_[k], factorials_[n - k]);
  int shift = 0;
  const double mantissa = 2 * std::frexp(factorials_[n].mantissa / below.mantissa, &shift);
  return {mantissa, factorials_[n].exponent - below.exponent + shift - 1};
}

Binomials<Modular>::Binomials(Modular ring, const BinomialUse& use, Job& job) : ring_(ring), job_(job) {
  for (const uint64_t prime : primes_of(ring.modulus, use.n)) {
    std::vector<uint64_t> powers{ring.one()};
    while (powers.size() <= 64) powers.push_back(ring.multiply(powers.back(), prime));
    primes_.push_back({prime, power_in(ring.modulus, prime), std::move(powers)});
  }
  if (table_pays(use, direct_work(use, ring.modulus))) tabulate(use.n);
}

void Binomials<Modular>::tabulate(uint64_t largest) {
  // `inverses_` first holds each number without the modulus's primes.
  inverses_.resize(largest + 1);
  std::iota(inverses_.begin(), inverses_.end(), 0);
  for (Prime& prime : primes_) {
    prime.in_table.assign(largest + 1, 0);
    for (uint64_t i = prime.prime, part = 1; i <= largest; i += prime.prime, ++part) {
      prime.in_table[i] = prime.in_table[part] + 1;
      inverses_[i] = inverses_[part];
    }
    std::partial_sum(prime.in_table.begin(), prime.in_table.end(), prime.in_table.begin());
  }
  units_.assign(largest + 1, ring_.one());
  for (uint64_t i = 1; i <= largest; ++i) {
    job_.tick_rarely(i, 2 * largest);
    units_[i] = ring_.multiply(units_[i - 1], inverses_[i]);
  }
  uint64_t running = inverse(units_[largest], ring_.modulus);
  for (uint64_t i = largest + 1; i-- > 0;) {
    job_.tick_rarely(2 * largest - i, 2 * largest);
    running = ring_.multiply(running, std::exchange(inverses_[i], running));
  }
}

// n! is p^(n/p) times (n/p)! times the numbers up to n that p does not divide. Those repeat with the period of the
// prime power, and a whole period multiplies to 1 or -1, so two of them drop out.
uint64_t Binomials<Modular>::modulo_power(const Prime& prime, uint64_t n, uint64_t k) const {
  const Modular ring{prime.power};
  const auto multiply_range = [&](uint64_t& product, uint64_t after, uint64_t last) {
    const uint64_t count =
        prime.power == 0 || prime.power > UINT64_MAX / 2 ? last - after : (last - after) % (2 * prime.power);
    for (uint64_t i = 1, phase = after % prime.prime; i <= count; ++i) {
      job_.tick_rarely(i, count);
      phase = phase + 1 == prime.prime ? 0 : phase + 1;
      if (phase != 0) product = ring.multiply(product, after + i);
    }
  };
  uint64_t above = ring.one(), below = ring.one();
  for (uint64_t rest = n - k; n != 0;) {
    multiply_range(above, rest, n);
    multiply_range(below, 0, k);
    n /= prime.prime;
    k /= prime.prime;
    rest /= prime.prime;
    if (n != k + rest) above = ring.multiply(above, prime.prime);
  }
  return ring.multiply(above, inverse(below, prime.power));
}

uint64_t Binomials<Modular>::operator()(uint64_t n, uint64_t k) const {
  if (!units_.empty()) {
    uint64_t value = ring_.multiply(ring_.multiply(units_[n], inverses_[k]), inverses_[n - k]);
    for (const Prime& prime : primes_) {
      value = ring_.multiply(value, prime.powers[prime.in_table[n] - prime.in_table[k] - prime.in_table[n - k]]);
    }
    return value;
  }
  // The Chinese remainder theorem, over the prime powers and the rest, which shares no factor with n!.
  const mpz_class modulus = whole_modulus(ring_.modulus);
  mpz_class rest = modulus, total = 0;
  const auto include = [&](const Prime& prime) {
    const mpz_class others = modulus / whole_modulus(prime.power);
    total +=
        others * operand(inverse(to_uint64(others), prime.power)) * operand(modulo_power(prime, n, std::min(k, n - k)));
  };
  for (const Prime& prime : primes_) {
    include(prime);
    rest /= whole_modulus(prime.power);
  }
  if (rest != 1) include({UINT64_MAX, to_uint64(rest)});
  return to_uint64(total % modulus);
}

}  // namespace gridpaths
