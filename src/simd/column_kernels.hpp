// Kernels on columns of whole numbers, from which expressions are put together. Sums and products wrap.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <tuple>

#include "base/isa.hpp"

namespace gridpaths {

/// Operations work on whole blocks of this many lanes.
inline constexpr size_t kColumnBlock = 32;

/// Each is safe on any values. Comparisons give 1 or 0.
// clang-format off
enum class ColumnOp : uint8_t {
  add, subtract, multiply, min, max, bit_and, bit_or, bit_xor, less, less_equal, equal, not_equal,
  choose,          ///< b where a is not 0, else c
  shift_left, shift_right,
  shift_right_by,  ///< b is the same in every lane, and less than a lane's bits
  floor_divide,    ///< for lanes of up to 32 bits; a divisor of 0 acts as 1
  divide_by,       ///< the same, where b is positive and the same in every lane
  lookup,          ///< table[a], with a held between 0 and b
};
// clang-format on

template <class Lane>
struct ColumnArgs {
  std::array<const Lane*, 3> columns;
  /// All ones, or 0 for a column that is the same in every lane, of which only the first block is read.
  std::array<size_t, 3> masks;
  const int64_t* table;
};

template <class Lane>
struct ColumnKernels {
  /// `out` is none of the arguments.
  void (*operate)(ColumnOp op, const ColumnArgs<Lane>& args, Lane* out, size_t lanes);

  // These touch exactly `lanes` lanes.
  template <class From>
  using Load = void (*)(const From* in, Lane* out, size_t lanes);
  template <class To>
  using Store = void (*)(const Lane* in, To* out, size_t lanes);
  std::tuple<Load<uint8_t>, Load<int16_t>, Load<int32_t>, Load<int64_t>> load;
  std::tuple<Store<int32_t>, Store<int64_t>> store;
  void (*ramp)(Lane first, Lane* out, size_t lanes);
  /// Keeps the bits `kept` of each byte of `plane`, and all its bits where `in` is not 0.
  void (*require)(const Lane* in, uint8_t* plane, uint8_t kept, size_t lanes);
  bool (*any)(const Lane* in, size_t lanes);
  /// The least and the greatest of the lanes that hold `floor` or more. Without any, the second is `floor`.
  std::array<Lane, 2> (*extremes)(const Lane* in, size_t lanes, Lane floor);
};

using AllColumnKernels = std::tuple<ColumnKernels<int16_t>, ColumnKernels<int32_t>, ColumnKernels<int64_t>>;

const AllColumnKernels& column_kernels(Isa isa);

}  // namespace gridpaths
