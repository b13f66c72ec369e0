#pragma once

#include <vector>

#include "base/job.hpp"
#include "number/rings.hpp"

namespace gridpaths {

/// The sum of a[i] * b[i], with one reduction at the end.
uint64_t dot_product(Modular ring, const uint64_t* a, const uint64_t* b, size_t size);

/// Continues a sequence modulo a prime.
class Recurrence {
 public:
  /// `terms` must be at least twice as many as the order of a linear recurrence that they obey.
  Recurrence(Modular ring, std::vector<uint64_t> terms, Job& job);

  /// Takes the square of the order for each bit of the index.
  [[nodiscard]] uint64_t term(uint64_t index) const;
  /// Times these, any run of terms sums to zero.
  [[nodiscard]] std::vector<uint64_t> characteristic() const { return {below_.rbegin(), below_.rend()}; }
  /// Times these, the first terms sum to that one, in any sequence that obeys the recurrence.
  [[nodiscard]] std::vector<uint64_t> factors(uint64_t index) const;

 private:
  using Polynomial = std::vector<uint64_t>;

  /// The coefficients `first`, `first + stride`, and so on, of a * b.
  [[nodiscard]] Polynomial product(const Polynomial& a, Polynomial b, size_t first, size_t stride, size_t count) const;

  Modular ring_;
  Job& job_;
  Polynomial above_, below_;  ///< the generating function is their quotient
};

}  // namespace gridpaths
