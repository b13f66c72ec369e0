#include "engine/shortest/weights.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <set>

#include "base/budget.hpp"
#include "base/message.hpp"
#include "base/text.hpp"
#include "model/moves.hpp"

namespace gridpaths {
namespace {

constexpr double kMostBits = 1 << 16;

/// square = outside^2 * inside, with `inside` free of squares.
struct Radical {
  uint64_t outside = 1, inside = 1;

  explicit Radical(uint64_t square) {
    for (uint64_t prime = 2; prime * prime * prime <= square; ++prime) {
      for (; square % (prime * prime) == 0; square /= prime * prime) outside *= prime;
      if (square % prime == 0) inside *= prime, square /= prime;
    }
    // At most two primes are left.
    const uint64_t root = mpz_class(sqrt(mpz_class(square))).get_ui();
    (root * root == square ? outside : inside) *= root * root == square ? root : square;
  }
};

/// The degree of the field that these square roots generate.
double field_degree(const std::set<uint64_t>& insides) {
  std::set<mpz_class> products{1};
  for (const uint64_t inside : insides) {
    if (products.contains(inside) || static_cast<double>(products.size()) > kMostBits) continue;
    for (const mpz_class& product : std::vector(products.begin(), products.end())) {
      const mpz_class common = gcd(product, mpz_class(inside));
      products.insert(product * inside / (common * common));
    }
  }
  return static_cast<double>(products.size());
}

/// The shortest decimal that reads back as `real`.
template <class Real>
std::pair<uint64_t, int> decimal_of(Real real) {
  std::array<char, 48> text{};
  const char* const end =
      std::to_chars(text.data(), text.data() + text.size() - 1, real, std::chars_format::scientific).ptr;
  uint64_t digits = 0;
  int places = -1;
  const char* at = text.data();
  for (; at != end && *at != 'e'; ++at) {
    if (is_digit(*at)) digits = 10 * digits + (*at - '0'), ++places;
  }
  return {digits, static_cast<int>(std::strtol(at + 1, nullptr, 10)) - places};
}

}  // namespace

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
  if (degree > 1) unit <<= static_cast<mp_bitcnt_t>(std::max(bits + 1, least_bits));
  for (const Radical& radical : radicals) values.emplace_back(sqrt(unit * unit * radical.inside) * radical.outside);
}

Weights::Weights(const Model& model) : metric(model.problem.metric.value_or(Metric::length)) {
  for (const Step& step : model.steps) squares.push_back(model.fits(step.offset) ? dot(step.offset, step.offset) : 0);
  if (metric != Metric::cost) return;
  const Shape& shape = model.shape();
  afford({0, 10 * shape.cells()}, model.job.runtime(), "use a smaller grid");
  digits.resize(shape.rows * shape.cols), tens.resize(digits.size());
  Buffer<uint8_t> walled;
  long double highest = 1;
  for_each_band(*model.source, shape.rows, model.job, [&](const Band& band) {
    walled.clear(), walled.extend(band.rows * band.cols);
    model.walls.mark(band, walled.data(), 1);
    for (int64_t row = 0; row < band.rows; ++row) {
      for (int64_t col = 0, cell = (band.first + row) * band.cols; col < band.cols; ++col, ++cell) {
        const Symbol symbol = band.at(row, col);
        if (!symbol.is_number() || walled[row * band.cols + col] != 0 ||
            (model.problem.threshold && symbol.number < *model.problem.threshold))
          continue;
        if (!(symbol.number > 0) || std::isinf(symbol.number)) {
          refuse_input(band.where(row, col), ": ", symbol.text(),
                       " is no cost: --metric cost needs positive numbers; to wall such cells off, use --wall value:",
                       symbol.text());
        }
        highest = std::max(highest, symbol.number);
        const auto real = static_cast<double>(symbol.number);
        if (band.type != Band::Type::real && symbol.number < 0x1p64L &&
            (band.type != Band::Type::wide || symbol.number == std::floor(symbol.number))) {
          digits[cell] = real < 0x1p53 ? static_cast<int64_t>(real) : static_cast<uint64_t>(symbol.number);
          continue;
        }
        const auto [whole, power] = band.single_precision ? decimal_of(static_cast<float>(real)) : decimal_of(real);
        digits[cell] = whole, tens[cell] = static_cast<int16_t>(power);
        least_tens = std::min(least_tens, power);
      }
    }
  });
  largest = static_cast<double>(std::log2(highest)) - least_tens * std::log2(10.0) + 1;
}

}  // namespace gridpaths
