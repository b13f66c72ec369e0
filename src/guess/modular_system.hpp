// The linear equations that a recurrence must satisfy, solved modulo one prime.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/job.hpp"
#include "gridpaths/guess.hpp"
#include "number/rings/modular.hpp"

namespace gridpaths {

class ModularSystem {
 public:
  /// From the constant up, with no zero at the end.
  using Polynomial = std::vector<uint64_t>;
  using Solution = std::vector<Polynomial>;

  /// Primes lie below this.
  static constexpr uint64_t kPrimeBound = uint64_t{1} << 27;

  /// The first of the terms is a(first_n).
  ModularSystem(std::span<const mpz_class> terms, int64_t first_n, uint64_t prime, Job& job);

  /// Whether some recurrence within these bounds fits the terms. Cost: the order times the square of their number.
  [[nodiscard]] bool has_solution(size_t order, size_t degree) const;

  /// The one of lowest degree, and then of lowest order, without its common factor, and with a monic p[0]. That makes
  /// it the image of one rational solution for nearly all primes. Nothing if there is none, or if p[0] is 0.
  [[nodiscard]] std::optional<Solution> solve(size_t order, size_t degree) const;

 private:
  /// A candidate recurrence.
  struct Row {
    std::vector<double> errors;        ///< what it leaves of each equation
    std::vector<double> coefficients;  ///< of n^j a(n-i) at j * (order + 1) + i; none if they are not wanted
    size_t degree = 0;
  };

  [[nodiscard]] std::vector<Row> minimal_basis(size_t order, size_t degree, bool with_coefficients) const;
  [[nodiscard]] std::vector<uint64_t> lowest_order(const std::vector<Row>& basis, size_t order) const;
  [[nodiscard]] double centred(uint64_t residue) const;
  [[nodiscard]] uint64_t residue(double centred) const;

  Modular field_;
  uint64_t first_n_;
  std::vector<double> terms_;
  Job& job_;
};

}  // namespace gridpaths
