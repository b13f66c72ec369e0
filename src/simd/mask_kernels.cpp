#include "simd/mask_kernels.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "simd/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/mask_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/bytes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridpaths::HWY_NAMESPACE {
namespace {

using Bytes = hn::Vec<decltype(kBytes)>;

uint8_t translate(std::span<const uint8_t* const> rows, size_t cols, const ByteTable& table, uint8_t* out) {
  const unsigned blocks = table.blocks;
  Bytes shared = Set(kBytes, 0xFF);
  for (const uint8_t* const row : rows) {
    for (size_t at = 0; at < cols; at += kLanes) {
      const Bytes cells = LoadU(kBytes, row + at);
      const Bytes low = And(cells, Set(kBytes, 15)), high = Xor(cells, low);
      Bytes found = Zero(kBytes);
      for (unsigned left = blocks; left != 0; left &= left - 1) {
        const auto block = static_cast<uint8_t>(16 * std::countr_zero(left));
        const Bytes values = TableLookupBytes(LoadDup128(kBytes, &table.values[block]), low);
        found = IfThenElse(Eq(high, Set(kBytes, block)), values, found);
      }
      StoreU(found, kBytes, out + at);
      shared = And(shared, at + kLanes <= cols ? found : IfThenElse(FirstN(kBytes, cols - at), found, shared));
    }
    out += cols;
  }
  uint8_t bits = 0;
  for (unsigned bit = 1; bit < 256; bit *= 2) bits |= AllTrue(kBytes, TestBit(shared, Set(kBytes, bit))) ? bit : 0;
  return bits;
}

/// Replaces each cell by change(cell, whether `other` is set there).
template <class Change>
HWY_INLINE void update(uint8_t* plane, Bits other, size_t size, Change change) {
  for (size_t at = 0; at < size; at += kLanes) {
    const Bytes cells = LoadU(kBytes, plane + at);
    const Bytes changed = change(cells, TestBit(LoadU(kBytes, other.plane + at), Set(kBytes, other.bit)));
    StoreU(at + kLanes <= size ? changed : IfThenElse(FirstN(kBytes, size - at), changed, cells), kBytes, plane + at);
  }
}

void require(uint8_t* plane, uint8_t bits, Bits other, bool wanted, size_t size) {
  const Bytes where_set = Set(kBytes, wanted ? 0 : bits), elsewhere = Set(kBytes, wanted ? bits : 0);
  update(plane, other, size,
         [&](Bytes cells, auto set) HWY_ATTR { return AndNot(IfThenElse(set, where_set, elsewhere), cells); });
}

void mark(uint8_t* plane, uint8_t bit, Bits other, size_t size) {
  update(plane, other, size,
         [&](Bytes cells, auto set) HWY_ATTR { return Or(cells, IfThenElseZero(set, Set(kBytes, bit))); });
}

template <class Height>
HWY_INLINE bool differ_by(Height high, Height low, const Descent<Height>& descent) {
  if constexpr (std::is_integral_v<Height>) {
    return static_cast<uint32_t>(high) - static_cast<uint32_t>(low) == static_cast<uint32_t>(descent.by);
  } else if constexpr (std::is_same_v<Height, Real>) {
    const std::optional<Int128> upper = high.whole(), lower = low.whole();
    if (upper && lower) return *upper - *lower == descent.by.whole();
    return differ_by<double>(high.rounded, low.rounded, {nullptr, nullptr, descent.by.rounded, descent.rounding});
  } else {
    // Decimals were rounded when read, so 0.3 - 0.2 must pass for 0.1. Whole numbers were not.
    const bool whole = high == std::floor(high) && low == std::floor(low);
    const Height rounding = descent.rounding * (std::abs(high) + std::abs(low));
    return std::abs(high - low - descent.by) <= (whole ? 0 : rounding);
  }
}

// Plain loops, which the compiler turns into this target's vectors for every type that has any.
template <class Height>
void require_descent(uint8_t* HWY_RESTRICT plane, uint8_t bit, Descent<Height> descent, size_t size) {
  const Height *const high = descent.high, *const low = descent.low;
  const auto others = static_cast<uint8_t>(~bit);
  if (descent.by == 0) {
    for (size_t i = 0; i < size; ++i) plane[i] &= high[i] > low[i] ? 0xFF : others;
  } else {
    for (size_t i = 0; i < size; ++i)
      plane[i] &= ((high[i] > low[i]) & differ_by(high[i], low[i], descent)) ? 0xFF : others;
  }
}

/// Bit k of each byte comes from lane `first` + k.
template <bool kInside>
HWY_INLINE Bytes eight_lanes(const Skew& skew, int64_t first, int64_t column) {
  const Bytes bit = Set(kBytes, skew.bits.bit);
  Bytes gathered = Zero(kBytes);
  int64_t row = skew.row + first * skew.row_step, col = skew.col + first * skew.col_step + column;
  int64_t at = row * skew.cols + col;
  const int64_t stride = skew.row_step * skew.cols + skew.col_step;
#pragma GCC unroll 8
  for (int lane = 0; lane < 8; ++lane, row += skew.row_step, col += skew.col_step, at += stride) {
    constexpr auto kWidth = static_cast<int64_t>(kLanes);
    if (!kInside && (row < 0 || row >= skew.rows || col <= -kWidth || col >= skew.cols)) continue;
    auto set = TestBit(LoadU(kBytes, skew.bits.plane + at), bit);
    if (!kInside) {
      set = And(set, FirstN(kBytes, std::min(kWidth, skew.cols - col)));
      set = AndNot(FirstN(kBytes, std::max<int64_t>(0, -col)), set);
    }
    gathered = IfThenElse(set, Add(gathered, Set(kBytes, 1U << lane)), gathered);
  }
  return gathered;
}

template <bool kInside>
HWY_INLINE void sixteen_lanes(const Skew skew, uint16_t* out) {
  for (int64_t column = 0; column < 64; column += kLanes) {
    StoreInterleaved2(eight_lanes<kInside>(skew, 0, column), eight_lanes<kInside>(skew, 8, column), kBytes,
                      reinterpret_cast<uint8_t*>(out + column));
  }
}

void transpose(const Skew& skew, uint16_t* out) {
  const auto inside = [&](int64_t lane) {
    const int64_t row = skew.row + lane * skew.row_step, col = skew.col + lane * skew.col_step;
    return row >= 0 && row < skew.rows && col >= 0 && col + 64 <= skew.cols;
  };
  inside(0) && inside(15) ? sixteen_lanes<true>(skew, out) : sixteen_lanes<false>(skew, out);
}

void pack(Bits cells, int64_t begin, int64_t end, uint16_t* out) {
  for (int64_t at = begin / 16 * 16; at < end; at += 64) {
    uint64_t bits = 0;
    for (size_t lane = 0; lane < 64; lane += kLanes)
      bits |= bits_of(TestBit(LoadU(kBytes, cells.plane + at + lane), Set(kBytes, cells.bit))) << lane;
    bits &= ~uint64_t{0} << std::max<int64_t>(0, begin - at) & ~uint64_t{0} >> std::max<int64_t>(0, at + 64 - end);
    std::memcpy(out + at / 16, &bits, sizeof bits);
  }
}

}  // namespace

constexpr MaskKernels kMaskKernels{
    translate, require, mark, {require_descent<int32_t>, require_descent<double>, require_descent<Real>},
    transpose, pack};

}  // namespace gridpaths::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
const gridpaths::MaskKernels& gridpaths::mask_kernels(Isa isa) { return GRIDPATHS_FOR_ISA(isa, kMaskKernels); }
#endif
