#include "guess/modular_system.hpp"

#include <algorithm>

#include "base/integers.hpp"
#include "simd/field_kernels.hpp"

namespace gridpaths {
namespace {

using Polynomial = ModularSystem::Polynomial;

void trim(Polynomial& polynomial) {
  while (!polynomial.empty() && polynomial.back() == 0) polynomial.pop_back();
}

/// Returns the quotient, and leaves the remainder in `dividend`.
Polynomial divide(Modular field, Polynomial& dividend, const Polynomial& divisor) {
  Polynomial quotient(dividend.size() + 1 - std::min(dividend.size() + 1, divisor.size()));
  const uint64_t scale = inverse(divisor.back(), field.modulus);
  for (size_t shift = quotient.size(); shift-- > 0;) {
    quotient[shift] = field.multiply(dividend[shift + divisor.size() - 1], scale);
    for (size_t i = 0; i < divisor.size(); ++i)
      field.subtract(dividend[shift + i], field.multiply(quotient[shift], divisor[i]));
  }
  trim(dividend);
  return quotient;
}

/// Divides by the greatest common divisor, scaled so that the first polynomial becomes monic.
void normalise(Modular field, ModularSystem::Solution& solution) {
  Polynomial common;
  for (Polynomial other : solution) {
    for (; !other.empty(); std::swap(common, other)) divide(field, common, other);
  }
  const uint64_t scale = field.multiply(solution[0].back(), inverse(common.back(), field.modulus));
  for (uint64_t& coefficient : common) coefficient = field.multiply(coefficient, scale);
  for (Polynomial& polynomial : solution) polynomial = divide(field, polynomial, common);
  while (solution.back().empty()) solution.pop_back();
}

}  // namespace

ModularSystem::ModularSystem(std::span<const mpz_class> terms, int64_t first_n, uint64_t prime, Job& job)
    : field_{prime}, first_n_(residue_of(to_mpz(first_n), prime)), job_(job) {
  for (const mpz_class& term : terms) terms_.push_back(centred(residue_of(term, prime)));
}

double ModularSystem::centred(uint64_t residue) const {
  return static_cast<double>(residue) - static_cast<double>(residue > field_.modulus / 2 ? field_.modulus : 0);
}

uint64_t ModularSystem::residue(double centred) const {
  return static_cast<uint64_t>(centred < 0 ? centred + static_cast<double>(field_.modulus) : centred);
}

// Rational interpolation, one point at a time. The rows span all the recurrences that satisfy the equations so far.
// Of those that miss the next equation, the one of lowest degree corrects the others, and is then multiplied by a
// factor that vanishes there. A row that passes the degree can correct no lower one, so it is dropped.
std::vector<ModularSystem::Row> ModularSystem::minimal_basis(size_t order, size_t degree,
                                                             bool with_coefficients) const {
  const FieldKernels& kernels = field_kernels(job_.isa());
  const auto prime = static_cast<double>(field_.modulus);
  const size_t equations = terms_.size() - order;
  std::vector<Row> rows(order + 1);
  for (size_t i = 0; i <= order; ++i) {
    rows[i].errors.assign(&terms_[order - i], &terms_[order - i] + equations);
    if (!with_coefficients) continue;
    rows[i].coefficients.resize(order + 1);
    rows[i].coefficients[i] = 1;
  }
  for (size_t at = 0; at < equations && !rows.empty(); ++at) {
    if (at % 64 == 63) job_.tick(static_cast<double>(at) / static_cast<double>(equations));
    const auto pivot =
        std::ranges::min_element(rows, {}, [&](const Row& row) { return row.errors[at] == 0 ? SIZE_MAX : row.degree; });
    if (pivot->errors[at] == 0) continue;
    const uint64_t scale = field_.modulus - inverse(residue(pivot->errors[at]), field_.modulus);
    const size_t left = equations - at - 1;
    for (Row& row : rows) {
      if (&row == &*pivot || row.errors[at] == 0) continue;
      const double factor = centred(residue(row.errors[at]) * scale % field_.modulus);
      kernels.add_multiple(&row.errors[at] + 1, &pivot->errors[at] + 1, factor, left, prime);
      kernels.add_multiple(row.coefficients.data(), pivot->coefficients.data(), factor, pivot->coefficients.size(),
                           prime);
    }
    if (pivot->degree++ == degree) {
      rows.erase(pivot);
      continue;
    }
    kernels.multiply_by_place(&pivot->errors[at] + 1, left, prime);
    if (!with_coefficients) continue;
    const std::vector<double> before = pivot->coefficients;
    pivot->coefficients.insert(pivot->coefficients.begin(), order + 1, 0);
    kernels.add_multiple(pivot->coefficients.data(), before.data(), -centred((first_n_ + order + at) % field_.modulus),
                         before.size(), prime);
  }
  return rows;
}

bool ModularSystem::has_solution(size_t order, size_t degree) const {
  return !minimal_basis(order, degree, false).empty();
}

/// Of all combinations of the rows of lowest degree, the one that ends first, with the polynomials one after another.
std::vector<uint64_t> ModularSystem::lowest_order(const std::vector<Row>& basis, size_t order) const {
  const size_t degree = std::ranges::min_element(basis, {}, &Row::degree)->degree;
  std::vector<std::vector<uint64_t>> vectors;
  for (const Row& row : basis) {
    if (row.degree != degree) continue;
    std::vector<uint64_t>& vector = vectors.emplace_back(row.coefficients.size());
    for (size_t at = 0; at < vector.size(); ++at)
      vector[at % (order + 1) * (degree + 1) + at / (order + 1)] = residue(row.coefficients[at]);
  }
  for (size_t last = vectors[0].size() - 1; vectors.size() > 1; --last) {
    const auto found = std::ranges::find_if(vectors, [&](const auto& vector) { return vector[last] != 0; });
    if (found == vectors.end()) continue;
    const std::vector<uint64_t> pivot = std::move(*found);
    vectors.erase(found);
    const uint64_t scale = inverse(pivot[last], field_.modulus);
    for (std::vector<uint64_t>& vector : vectors) {
      const uint64_t factor = field_.multiply(vector[last], scale);
      for (size_t at = 0; at <= last; ++at) field_.subtract(vector[at], field_.multiply(factor, pivot[at]));
    }
  }
  return vectors[0];
}

std::optional<ModularSystem::Solution> ModularSystem::solve(size_t order, size_t degree) const {
  const std::vector<Row> basis = minimal_basis(order, degree, true);
  if (basis.empty()) return std::nullopt;
  const std::vector<uint64_t> vector = lowest_order(basis, order);
  const size_t size = vector.size() / (order + 1);
  Solution solution;
  for (size_t i = 0; i <= order; ++i) trim(solution.emplace_back(&vector[i * size], &vector[i * size] + size));
  if (solution[0].empty()) return std::nullopt;
  normalise(field_, solution);
  return solution;
}

}  // namespace gridpaths
