// Where engines put the terms of a series.
#pragma once

#include "gridpaths/series.hpp"
#include "walks/series_model.hpp"

namespace gridpaths {

/// Adds zeros up to that size. A copy of GMP's zero would allocate, and a new one does not.
inline void fill_up(std::vector<Number>& numbers, size_t size, const Number& zero) {
  std::holds_alternative<Approx>(zero) ? numbers.resize(size, zero) : numbers.resize(size);
}

/// Every term starts as 0. It takes no memory before the first is asked for.
class TermTable {
 public:
  TermTable(const SeriesModel& model, const Arithmetic& arithmetic, const Runtime& runtime);

  /// How many terms there are, as far as that is known beforehand.
  [[nodiscard]] double size() const;

  /// For a sum that add_lanes() or add_number() leave unreduced.
  Number& term(const Target& target) { return *place(target.n, target.k); }
  void set(const Target& target, Fraction value);
  /// Under a tally: sets the count of the target's walks with that sum, which some walk has, if it is asked for.
  void set(const Target& target, int64_t sum, Number count, const mpz_class* denominator = nullptr);

  /// Says how far a row will grow. If that comes for all the rows before any set(), they are never moved.
  void expect(const Target& target, int64_t greatest_sum);

  Sequence finish();

 private:
  void check_sums(double count) const;
  void allocate();
  Number* place(int64_t n, int64_t k, const mpz_class* denominator = nullptr);

  const SeriesModel& model_;
  Arithmetic arithmetic_;
  const Runtime& runtime_;
  Number zero_;
  bool rows_grow_;  ///< to the greatest sum of a tally
  bool is_allocated_ = false;
  std::vector<int64_t> expected_;  ///< the greatest sum of each row
  Sequence sequence_;
  std::vector<Sequence> growing_;  ///< a row each
};

}  // namespace gridpaths
