// From the sums of an engine to a Table.
#pragma once

#include "number/counts.hpp"
#include "plan/task.hpp"

namespace gridpaths {

inline bool sums_both_ways(TableOf of) { return of == TableOf::through || of == TableOf::share; }

/// Whether the table holds counts of paths, as opposed to metrics or flows.
inline bool holds_counts(TableOf of) {
  return of == TableOf::from_start || of == TableOf::to_goal || sums_both_ways(of);
}

/// Of the one pass that gives `from_start` or `to_goal`.
inline Direction direction_of(TableOf of) {
  return of == TableOf::from_start ? Direction::forward : Direction::backward;
}

/// The first values of `store`, a Counts or a Buffer, are the cells.
template <class Store>
Table table_of(const Task& task, Store store) {
  const auto owner = std::make_shared<const Store>(std::move(store));
  const Shape& shape = task.model.shape();
  return {task.of, shape.rows, shape.cols, std::span(&(*owner)[0], static_cast<size_t>(shape.rows * shape.cols)),
          owner};
}

/// Of keeping that many values.
Cost cost_of_values(Task& task, double values);

/// One over the count, which turns `through` into `share`. Refuses a count of 0.
Approx share_of_one(const Number& count);

/// What to multiply each cell of `through` by.
template <class Ring>
typename Ring::Value scale_for(const Ring& ring, const Task& task, const Number& count) {
  if constexpr (std::is_same_v<Ring, Approximate>) {
    if (task.of == TableOf::share) return share_of_one(count);
  }
  return ring.one();
}

/// A table that is added up a number at a time. It suits every kind of number, and is not for inner loops.
class CellSums {
 public:
  explicit CellSums(const Task& task);

  void add(size_t cell, const Fraction& term);
  /// `count` matters only for a share.
  Table finish(const Number& count = {});

 private:
  const Task& task_;
  Buffer<uint64_t> residues_;
  Buffer<Approx> approximations_;
  std::vector<mpz_class> numerators_, denominators_;
};

}  // namespace gridpaths
