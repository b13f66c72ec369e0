// Kernels for the least metrics of the paths to the cells of a row.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <tuple>

#include "simd/mask_kernels.hpp"

namespace gridpaths {

/// The metric where there is no path, and the cost of a move that does not exist. Two of them add up without overflow.
/// Negative costs wear it down, so anything above half of it means the same.
template <class Value>
inline constexpr Value kNoPath = std::numeric_limits<Value>::max() / 2;

/// Each array of two is for sums, and then for bottlenecks, where a path is as dear as its dearest move.
template <class Value>
struct BestKernels {
  /// Copies costs, with kNoPath for the moves that do not exist.
  void (*bar)(const Value* costs, Bits exists, Value* out, size_t size);
  /// Improves each of `row` by a move from the same place in `from`.
  std::array<void (*)(Value* row, const Value* from, const Value* costs, size_t size), 2> across;
  /// Improves each by a move from its neighbour, going right or else left. The size is a multiple of 4.
  std::array<void (*)(Value* row, const Value* costs, size_t size, bool rightward), 2> along;
  /// Clears `bit` of each cell unless the move gives just the sum that `row` has.
  void (*keep_tight)(const Value* row, const Value* from, const Value* costs, uint8_t* plane, uint8_t bit, size_t size);
};

using AllBestKernels = std::tuple<BestKernels<int32_t>, BestKernels<int64_t>>;

const AllBestKernels& best_kernels(Isa isa);

}  // namespace gridpaths
