#include "simd/best_kernels.hpp"

#include <algorithm>

#include "simd/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/best_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gridpaths::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// The plain loops are left to the compiler, which turns them into this target's vectors.
template <class Value>
void bar(const Value* HWY_RESTRICT costs, Bits exists, Value* HWY_RESTRICT out, size_t size) {
  const uint8_t* HWY_RESTRICT const plane = exists.plane;
  for (size_t i = 0; i < size; ++i) {
    const Value cost = costs[i];
    out[i] = (plane[i] & exists.bit) != 0 ? cost : kNoPath<Value>;
  }
}

template <class Value, bool kBottleneck>
void across(Value* HWY_RESTRICT row, const Value* HWY_RESTRICT from, const Value* HWY_RESTRICT costs, size_t size) {
  for (size_t i = 0; i < size; ++i) {
    const Value known = row[i];
    const Value offered = kBottleneck ? std::max(from[i], costs[i]) : from[i] + costs[i];
    row[i] = offered < known ? offered : known;
  }
}

/// A prefix scan within each vector, so that only one value passes from one vector to the next. Vectors have 128 bits,
/// since wider shuffles take longer than they save.
template <class Value, bool kBottleneck>
void along(Value* row, const Value* costs, size_t size, bool rightward) {
  constexpr int kWidth = 16 / sizeof(Value);
  const hn::FixedTag<Value, kWidth> d;
  const auto none = Set(d, kNoPath<Value>);
  const auto joined = [](auto a, auto b) HWY_ATTR { return kBottleneck ? Max(a, b) : Add(a, b); };
  // Lanes that lie so far back along the row, or the vector's first if that is nearer.
  const auto back_by = [&](int distance) HWY_ATTR {
    std::array<Value, kWidth> lanes{};
    for (int lane = 0; lane < kWidth; ++lane)
      lanes[lane] = std::clamp(rightward ? lane - distance : lane + distance, 0, kWidth - 1);
    return SetTableIndices(d, lanes.data());
  };
  const auto one_back = back_by(1);
  const auto two_back = back_by(2);
  const auto first = back_by(kWidth);
  const auto last = back_by(-kWidth);
  const auto is_first = Eq(Iota(d, 0), Set(d, rightward ? 0 : kWidth - 1));
  const auto free_move = Set(d, kBottleneck ? -kNoPath<Value> : 0);
  auto carried = none;
  for (size_t done = 0; done < size; done += kWidth) {
    const size_t at = rightward ? done : size - kWidth - done;
    const auto own = LoadU(d, costs + at);
    auto values = LoadU(d, row + at);
    auto sums = IfThenElse(is_first, free_move, own);
    const auto double_reach = [&](auto back) HWY_ATTR {
      values = Min(values, joined(TableLookupLanes(values, back), sums));
      sums = Min(none, joined(TableLookupLanes(sums, back), sums));
    };
    double_reach(one_back);
    if constexpr (kWidth == 4) double_reach(two_back);
    values = Min(values, joined(carried, Min(none, joined(TableLookupLanes(own, first), sums))));
    StoreU(values, d, row + at);
    carried = TableLookupLanes(values, last);
  }
}

template <class Value>
void keep_tight(const Value* row, const Value* from, const Value* costs, uint8_t* HWY_RESTRICT plane, uint8_t bit,
                size_t size) {
  const auto others = static_cast<uint8_t>(~bit);
  for (size_t i = 0; i < size; ++i)
    plane[i] &= ((row[i] == from[i] + costs[i]) & (row[i] < kNoPath<Value> / 2)) ? 0xFF : others;
}

template <class Value>
constexpr BestKernels<Value> kKernelsFor{bar<Value>,
                                         {across<Value, false>, across<Value, true>},
                                         {along<Value, false>, along<Value, true>},
                                         keep_tight<Value>};

}  // namespace

constexpr AllBestKernels kBestKernels{kKernelsFor<int32_t>, kKernelsFor<int64_t>};

}  // namespace gridpaths::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
const gridpaths::AllBestKernels& gridpaths::best_kernels(Isa isa) { return GRIDPATHS_FOR_ISA(isa, kBestKernels); }
#endif
