#pragma once

#include <vector>

#include "model/model.hpp"

namespace gridpaths {

/// What a model's metric charges.
struct Weights {
  /// For costs, reads the grid again, and refuses any that is not positive.
  explicit Weights(const Model& model);

  Metric metric;
  std::vector<uint64_t> squares;  ///< of each step's length
  /// Each cell costs digits * 10^tens.
  Buffer<uint64_t> digits;
  Buffer<int16_t> tens;  ///< empty if all are 0
  int least_tens = 0;
  double lowest = HUGE_VAL, highest = 1;  ///< cost

  [[nodiscard]] int tens_of(size_t cell) const { return tens.empty() ? 0 : tens[cell]; }

 private:
  bool take_whole_costs(const Band& band);
  void take_cost(const Band& band, int64_t row, int64_t col, std::optional<Real> threshold);
};

}  // namespace gridpaths
