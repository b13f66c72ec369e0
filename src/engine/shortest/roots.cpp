#include "engine/shortest/roots.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/integers.hpp"
#include "base/message.hpp"

namespace gridpaths {
namespace {

constexpr double kMostBits = 1 << 16;

/// square = outside^2 * inside, with `inside` free of squares.
struct Radical {
  uint64_t outside = 1, inside = 1;

  explicit Radical(uint64_t square) {
    for (uint64_t prime = 2; prime * prime * prime <= square; ++prime) {
      for (; square % (prime * prime) == 0; square /= prime * prime) outside *= prime;
      if (square % prime != 0) continue;
      inside *= prime;
      square /= prime;
    }
    // At most two primes are left.
    const uint64_t root = to_uint64(sqrt(to_mpz(square)));
    (root * root == square ? outside : inside) *= root * root == square ? root : square;
  }
};

/// The degree of the field that these square roots generate.
double field_degree(const std::set<uint64_t>& insides) {
  std::set<mpz_class> products{1};
  for (const uint64_t inside : insides) {
    if (products.contains(to_mpz(inside)) || static_cast<double>(products.size()) > kMostBits) continue;
    for (const mpz_class& product : std::vector(products.begin(), products.end())) {
      const mpz_class common = gcd(product, to_mpz(inside));
      products.insert(product * operand(inside) / (common * common));
    }
  }
  return static_cast<double>(products.size());
}

/// The first convergent of a square root's continued fraction whose denominator is above `bound`. No fraction with a
/// smaller one lies between it and the root, so with only one root it does as well, in half the bits.
std::pair<mpz_class, mpz_class> convergent(uint64_t square, double bound) {
  const mpz_class floor = sqrt(to_mpz(square));
  mpz_class term = floor, added = 0, divisor = 1, above = floor, below = 1, above_before = 1, below_before = 0;
  while (below <= bound) {
    added = divisor * term - added;
    divisor = (operand(square) - added * added) / divisor;
    term = (floor + added) / divisor;
    above_before += term * above;
    below_before += term * below;
    above.swap(above_before);
    below.swap(below_before);
  }
  return {above, below};
}

}  // namespace

double root_degree(const std::vector<uint64_t>& squares) {
  std::set<uint64_t> insides;
  for (const uint64_t square : std::set(squares.begin(), squares.end())) {
    if (square != 0) insides.insert(Radical(square).inside);
  }
  return field_degree(insides);
}

// Two sums differ by an algebraic integer x, all of whose d conjugates are below some H. If x is not 0, their product
// is at least 1, so |x| > H^(1-d). Rounding each root to 1/unit errs by less than H/unit in all, so a unit of H^d keeps
// the sign of x; and where x is 0, the roots' coefficients agree, and so do the rounded sums.
Roots::Roots(const std::vector<uint64_t>& squares, double terms, double least_bits) {
  std::vector<Radical> radicals;
  std::set<uint64_t> insides;
  double longest = 1;
  for (const uint64_t square : squares) {
    if (const uint64_t inside = radicals.emplace_back(square).inside; square != 0) insides.insert(inside);
    longest = std::max(longest, std::sqrt(static_cast<double>(square)));
  }
  const double degree = field_degree(insides), bits = degree * std::log2(2 * terms * longest + 2);
  if (bits > kMostBits)
    refuse_limit(
        "the lengths of these moves have too many different square roots to compare exactly; use --metric moves");
  if (degree == 2) {
    const auto [above, below] = convergent(*insides.rbegin(), std::max(2 * terms * longest, std::exp2(least_bits / 2)));
    unit = below;
    for (const Radical& radical : radicals)
      values.emplace_back((radical.inside == 1 ? below : above) * operand(radical.outside));
    return;
  }
  if (degree > 1) unit <<= static_cast<mp_bitcnt_t>(std::max(bits + 1, least_bits));
  for (const Radical& radical : radicals)
    values.emplace_back(sqrt(unit * unit * operand(radical.inside)) * operand(radical.outside));
}

}  // namespace gridpaths
