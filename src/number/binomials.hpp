// Binomial coefficients in each ring.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/budget.hpp"
#include "base/job.hpp"
#include "number/logarithms.hpp"
#include "number/rings.hpp"

namespace gridpaths {

/// How many binomials a formula takes, and how large they get.
struct BinomialUse {
  uint64_t n = 0, k = 0;  ///< the largest n, and the largest of the lesser of k and n - k
  double calls = 1;
  bool neighbours = false;  ///< each is a small step from a recent one

  /// Of the largest, roughly.
  [[nodiscard]] double bits() const;
};

Cost cost_of_binomials(const BinomialUse& use, const Arithmetic& arithmetic);

/// Each has `Value operator()(n, k)`, for 0 <= k <= n.
template <class Ring>
class Binomials;

template <>
class Binomials<Exact> {
 public:
  Binomials(Exact /*ring*/, const BinomialUse& /*use*/, Job& /*job*/) {}
  mpz_class operator()(uint64_t n, uint64_t k);

 private:
  struct Known {
    uint64_t n = 0, k = 0;
    mpz_class value = 1;
  };
  std::array<Known, 4> recent_;
  size_t oldest_ = 0;
};

/// For a ring that has no quicker way.
template <class Ring>
class Binomials {
 public:
  Binomials(Ring ring, const BinomialUse& use, Job& job) : ring_(ring), exact_({}, use, job) {}
  typename Ring::Value operator()(uint64_t n, uint64_t k) { return ring_.of_whole(exact_(n, k)); }

 private:
  Ring ring_;
  Binomials<Exact> exact_;
};

template <>
class Binomials<Approximate> {
 public:
  Binomials(Approximate /*ring*/, const BinomialUse& use, Job& job);
  Approx operator()(uint64_t n, uint64_t k) const;

 private:
  std::vector<Approx> factorials_;
};

/// For any modulus. A factorial is a unit times powers of the modulus's primes, and only the unit is divided by.
template <>
class Binomials<Modular> {
 public:
  Binomials(Modular ring, const BinomialUse& use, Job& job);
  uint64_t operator()(uint64_t n, uint64_t k) const;

 private:
  struct Prime {
    uint64_t prime, power;           ///< the highest power that divides the modulus, or 0 for 2^64
    std::vector<uint64_t> powers;    ///< modulo the modulus, up to the highest that can divide a binomial
    std::vector<uint32_t> in_table;  ///< its exponent in each factorial
  };

  void tabulate(uint64_t largest);
  [[nodiscard]] uint64_t modulo_power(const Prime& prime, uint64_t n, uint64_t k) const;

  Modular ring_;
  Job& job_;
  std::vector<Prime> primes_;
  std::vector<uint64_t> units_, inverses_;
};

}  // namespace gridpaths
