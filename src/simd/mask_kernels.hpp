// Kernels on planes of mask bits, a byte a cell. All may read a vector past either end of a plane.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <tuple>

#include "base/isa.hpp"
#include "base/real.hpp"

namespace gridpaths {

/// A function on bytes that is 0 outside a few blocks of sixteen.
struct ByteTable {
  std::array<uint8_t, 256> values{};
  uint16_t blocks = 0;  ///< a bit for each block in use

  void set(uint8_t byte, uint8_t value) {
    values[byte] = value;
    blocks |= 1U << (byte >> 4);
  }
};

/// One bit of each of many cells.
struct Bits {
  const uint8_t* plane;
  uint8_t bit;
};

/// A parallelogram of mask bits: 64 cells from each of sixteen rows.
struct Skew {
  Bits bits;                   ///< at column 0 of row 0
  int64_t rows, cols;          ///< bits outside these read as 0
  int64_t row, col;            ///< the first cell of lane 0
  int64_t row_step, col_step;  ///< from one lane to the next
};

/// Holds at a cell if `high` exceeds `low` there: by exactly `by`, if that is not 0.
template <class Height>
struct Descent {
  const Height *high, *low;
  Height by;
  double rounding;  ///< relative, of the decimals as they were stored
};

/// Clears `bit` of each cell where it does not hold.
template <class Height>
using RequireDescent = void (*)(uint8_t* plane, uint8_t bit, Descent<Height> descent, size_t size);

struct MaskKernels {
  /// Looks up the bytes of each row, and writes the rows end to end, and a vector further.
  /// Returns the bits that all results share.
  uint8_t (*translate)(std::span<const uint8_t* const> rows, size_t cols, const ByteTable& table, uint8_t* out);
  /// Clears `bits` of each cell where `other` is not as `wanted`.
  void (*require)(uint8_t* plane, uint8_t bits, Bits other, bool wanted, size_t size);
  /// Sets `bit` of each cell where `other` is set.
  void (*mark)(uint8_t* plane, uint8_t bit, Bits other, size_t size);
  std::tuple<RequireDescent<int32_t>, RequireDescent<double>, RequireDescent<Real>> require_descent;
  /// Writes 64 words, one for each column of the parallelogram, with a bit for each lane.
  void (*transpose)(const Skew& skew, uint16_t* out);

  /// Writes the bits of the cells from `begin` up to `end`, sixteen to a word, with cell 0 in word 0. May zero
  /// three words more.
  void (*pack)(Bits cells, int64_t begin, int64_t end, uint16_t* out);
};

const MaskKernels& mask_kernels(Isa isa);

}  // namespace gridpaths
