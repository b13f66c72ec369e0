#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "base/buffer.hpp"
#include "simd/mask_kernels.hpp"

namespace gridpaths {

/// The mask bits of some rows, in planes of a byte a cell. MaskLayout says what they mean.
struct Masks {
  static constexpr uint64_t kEveryByte = 0x0101010101010101;

  int64_t first = 0, rows = 0, cols = 0;
  std::vector<std::span<uint8_t>> planes;
  Buffer<uint8_t> storage;  ///< one block, since each may cost a huge page

  void reset(int64_t first_row, int64_t row_count, int64_t col_count, size_t plane_count) {
    first = first_row;
    rows = row_count;
    cols = col_count;
    const size_t stride = (size() / Block::kSlack + 2) * Block::kSlack;
    storage.reset(plane_count * stride);
    planes.clear();
    for (size_t plane = 0; plane < plane_count; ++plane) planes.emplace_back(&storage[plane * stride], size());
  }

  static uint8_t in_byte(int bit) { return 1U << (bit % 8); }
  [[nodiscard]] int64_t size() const { return rows * cols; }
  [[nodiscard]] uint8_t* plane_of(int bit) { return planes[bit / 8].data(); }
  /// Cells are numbered row by row, from the first of these rows.
  [[nodiscard]] Bits bits(int bit, int64_t from_cell = 0) const {
    return {planes[bit / 8].data() + from_cell, in_byte(bit)};
  }
  [[nodiscard]] bool has(int64_t cell, int bit) const { return (planes[bit >> 3][cell] >> (bit & 7) & 1) != 0; }
  void set(int64_t cell, int bit) { planes[bit / 8][cell] |= in_byte(bit); }
  void clear(int64_t cell, int bit) { planes[bit / 8][cell] &= ~in_byte(bit); }

  /// Calls `visit` with each cell that has the bit, from `begin` up to `end`.
  template <class Visit>
  void each_with(int bit, int64_t begin, int64_t end, Visit visit) const {
    const uint8_t* const plane = planes[bit / 8].data();
    for (int64_t cell = begin; cell < end; cell += 8) {
      uint64_t word = 0;
      std::memcpy(&word, plane + cell, sizeof word);
      for (word &= kEveryByte * in_byte(bit); word != 0; word &= word - 1) {
        if (const int64_t found = cell + std::countr_zero(word) / 8; found < end) visit(found);
      }
    }
  }

  /// Likewise, calls visit(begin, end) with each longest run of such cells.
  template <class Visit>
  void each_run(int bit, int64_t begin, int64_t end, Visit visit) const {
    const auto next = [&, plane = planes[bit / 8].data()](int64_t cell, uint64_t flip) {
      for (uint64_t word = 0; cell < end; cell += 8) {
        std::memcpy(&word, plane + cell, sizeof word);
        if (word = (word ^ flip) & kEveryByte * in_byte(bit); word != 0)
          return std::min(end, cell + std::countr_zero(word) / 8);
      }
      return end;
    };
    for (int64_t first = next(begin, 0), last = 0; first < end; first = next(last, 0))
      visit(first, last = next(first, ~uint64_t{0}));
  }
};

}  // namespace gridpaths
