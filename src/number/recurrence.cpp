#include "number/recurrence.hpp"

#include <algorithm>
#include <bit>

namespace gridpaths {

uint64_t dot_product(Modular ring, const uint64_t* a, const uint64_t* b, size_t size) {
  Uint128 low = 0;
  uint64_t high = 0;
  for (size_t i = 0; i < size; ++i) high += __builtin_add_overflow(low, Uint128{a[i]} * b[i], &low) ? 1 : 0;
  const uint64_t upper = ring.reduce(Uint128{high} << 64 | low >> 64);
  return ring.reduce(Uint128{upper} << 64 | static_cast<uint64_t>(low));
}

// Berlekamp and Massey's algorithm.
Recurrence::Recurrence(Modular ring, std::vector<uint64_t> terms, Job& job) : ring_(ring), job_(job), below_{1} {
  const Polynomial reversed(terms.rbegin(), terms.rend());
  Polynomial fallback{1};
  uint64_t fallback_inverse = 1;
  size_t order = 0;
  for (size_t at = 0, since = 1; at < terms.size(); ++at, ++since) {
    job.tick(static_cast<double>(at) / static_cast<double>(terms.size()));
    const uint64_t error =
        dot_product(ring, below_.data(), &reversed[terms.size() - 1 - at], std::min(below_.size(), at + 1));
    if (error == 0) continue;
    Polynomial mended = below_;
    mended.resize(std::max(mended.size(), fallback.size() + since));
    const uint64_t factor = ring.multiply(error, fallback_inverse);
    for (size_t i = 0; i < fallback.size(); ++i) ring.subtract(mended[i + since], ring.multiply(factor, fallback[i]));
    if (2 * order <= at) {
      order = at + 1 - order;
      fallback = below_;
      fallback_inverse = inverse(error, ring.modulus);
      since = 0;
    }
    below_ = std::move(mended);
  }
  below_.resize(order + 1);
  above_ = product(below_, std::move(terms), 0, 1, order + 1);
}

Recurrence::Polynomial Recurrence::product(const Polynomial& a, Polynomial b, size_t first, size_t stride,
                                           size_t count) const {
  std::ranges::reverse(b);
  Polynomial result(count);
  for (size_t i = 0, degree = first; i < count && degree + 1 < a.size() + b.size(); ++i, degree += stride) {
    const size_t begin = degree < b.size() ? 0 : degree + 1 - b.size(), end = std::min(a.size(), degree + 1);
    result[i] = dot_product(ring_, &a[begin], &b[b.size() - 1 + begin - degree], end - begin);
  }
  return result;
}

// Bostan and Mori's algorithm: multiplying by Q(-x) makes the denominator Q even, which halves the index.
uint64_t Recurrence::term(uint64_t index) const {
  Polynomial above = above_, below = below_;
  for (; index != 0; index /= 2) {
    job_.tick(1 - std::log2(index) / 64);
    Polynomial mirrored = below;
    for (size_t i = 1; i < mirrored.size(); i += 2) mirrored[i] = mirrored[i] == 0 ? 0 : ring_.modulus - mirrored[i];
    above = product(above, mirrored, index % 2, 2, below.size());
    below = product(below, mirrored, 0, 2, below.size());
  }
  return above[0];
}

// Fiduccia's algorithm: x^index modulo the characteristic polynomial, by squaring.
std::vector<uint64_t> Recurrence::factors(uint64_t index) const {
  const size_t order = below_.size() - 1;
  if (order == 0) return {};
  Polynomial power{ring_.one()};
  for (int bit = std::bit_width(index); bit-- > 0;) {
    job_.tick(1 - bit / 64.0);
    power = product(power, power, 0, 1, 2 * order);
    if ((index >> bit & 1) != 0) std::rotate(power.begin(), power.end() - 1, power.end());
    // Long division, from the top. Each digit of the quotient replaces the coefficient that it cancels.
    for (size_t at = 2 * order; at-- > 0;) {
      const size_t first = std::max(at + 1, order);
      const size_t count = std::min(2 * order, at + order + 1) - first;
      ring_.subtract(power[at], dot_product(ring_, power.data() + first, below_.data() + (first - at), count));
    }
    power.resize(order);
  }
  power.resize(order);
  return power;
}

}  // namespace gridpaths
