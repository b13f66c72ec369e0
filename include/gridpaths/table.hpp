#pragma once

#include <memory>
#include <span>
#include <variant>

#include "gridpaths/grid.hpp"
#include "gridpaths/number.hpp"
#include "gridpaths/problem.hpp"
#include "gridpaths/runtime.hpp"

namespace gridpaths {

enum class TableOf {
  from_start,  ///< the count with the cell as the goal
  to_goal,     ///< the count with the cell as the start
  through,     ///< how often the counted paths stand on the cell
  share,       ///< `through` over the count
  distance,    ///< the best metric from any start, or -1
  flow,        ///< the expected visits, when each start sends one walker along one of its paths
  detour,      ///< how much worse the best path through the cell is than the best of all, or -1
};

/// A value for each cell, row by row. Copies share the values.
struct Table {
  TableOf of = TableOf::from_start;
  int64_t rows = 0, cols = 0;
  /// Exact counts, residues, approximate counts or shares, or distances.
  std::variant<std::span<const mpz_class>, std::span<const uint64_t>, std::span<const Approx>, std::span<const double>>
      values;
  std::shared_ptr<const void> owner;
  /// Empty, unless exact weighted counts are fractions. `values` then holds their numerators.
  std::span<const mpz_class> denominators;

  /// One cell's value, with rows and columns from 0; for a fraction, its numerator. Throws Error outside the table.
  [[nodiscard]] Number at(int64_t row, int64_t col) const;
  [[nodiscard]] Fraction fraction_at(int64_t row, int64_t col) const;
};

/// Cost: one or two passes of count(), and a value for each cell; `through` and `share` keep one for each state too.
/// Throws Error as count() does, and for a `share` of no paths.
Table table(const Grid& grid, const Problem& problem, TableOf of, const Arithmetic& arithmetic = {},
            const Runtime& runtime = {});

}  // namespace gridpaths
