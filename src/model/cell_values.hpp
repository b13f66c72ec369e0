// What every cell of a grid holds, for costs and expressions.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <mutex>

#include "read/source.hpp"
#include "simd/mask_kernels.hpp"

namespace gridpaths {

/// The number digits * 10^tens, with its sign.
struct Decimal {
  uint64_t digits = 0;
  int tens = 0;
  bool negative = false;
};

/// The shortest decimal that reads back as a finite number.
Decimal shortest_decimal(double number);

/// A double for each cell, row by row. A cell's exact number is the shortest decimal that reads back as it was stored,
/// so a single-precision 0.1 is a tenth, and its double is the one nearest to that. A character or no data is NaN.
class GridValues {
 public:
  static constexpr int kMostPlaces = 9;

  GridValues() = default;
  explicit GridValues(size_t cells) : numbers(cells) {}

  /// Stores the rows of a band from `first` up to `end`, where `free` is of the band's first cell. Threads may store
  /// different rows at once, under one `mutex`.
  void store(const Band& band, int64_t first, int64_t end, Bits free, Isa isa, std::mutex& mutex);

  [[nodiscard]] bool empty() const { return numbers.empty(); }
  [[nodiscard]] bool is_number(size_t cell) const { return !std::isnan(numbers[cell]); }
  /// 0 for a number, and for no data.
  [[nodiscard]] char32_t character(size_t cell) const {
    return is_number(cell) ? 0 : static_cast<char32_t>(std::bit_cast<uint64_t>(numbers[cell]));
  }
  /// The exact value of a finite number. Whole numbers are exact up to 2^64, though their doubles are not.
  [[nodiscard]] Decimal decimal(size_t cell) const;
  /// Whether every free cell's number times 10^places is a whole number that a double holds exactly.
  [[nodiscard]] bool has_fixed_point() const;

  Buffer<double> numbers;
  double lowest = HUGE_VAL, highest = -HUGE_VAL;  ///< of the numbers in free cells
  int places = 0;  ///< after the point, in the free cell that has most; kMostPlaces + 1 stands for any more

 private:
  void store_wide(const Band& band, int64_t first, int64_t end, std::mutex& mutex);

  Buffer<int16_t> excess_;  ///< if not empty, by how much each cell's digits exceed those of its double
};

}  // namespace gridpaths
