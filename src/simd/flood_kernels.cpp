#include "simd/flood_kernels.hpp"

#include <bit>

#include "simd/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/flood_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gridpaths::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<uint32_t> kWords;
constexpr int kWidth = static_cast<int>(MaxLanes(kWords));
constexpr int kVectors = kTileSide / kWidth;
using Words = hn::Vec<decltype(kWords)>;

/// Adds the cells that a group's steps lead to.
HWY_INLINE void follow(const FloodRules::Group& group, ptrdiff_t strip, ptrdiff_t at, const uint32_t* front,
                       uint32_t* next, ptrdiff_t plane) {
  Words landed[kVectors];
  for (Words& words : landed) words = Zero(kWords);
  for (const FloodRules::Step& step : group.steps) {
    const uint32_t* const own = front + at - step.down;
    const auto add = [&](auto shifted) HWY_ATTR {
      for (int i = 0; i < kVectors; ++i)
        landed[i] = Or(landed[i], And(shifted(own + i * kWidth), LoadU(kWords, step.lands + at + i * kWidth)));
    };
    // The bits that a step takes come from two strips side by side.
    const int down_by = -step.right & (kTileSide - 1);
    const ptrdiff_t low = step.right > 0 ? -strip : 0;
    if (step.right == 0) {
      add([](const uint32_t* words) HWY_ATTR { return LoadU(kWords, words); });
    } else {
      add([=](const uint32_t* words) HWY_ATTR {
        return Or(ShiftRightSame(LoadU(kWords, words + low), down_by),
                  ShiftLeftSame(LoadU(kWords, words + low + strip), kTileSide - down_by));
      });
    }
  }
  for (const FloodRules::Target& target : group.targets) {
    uint32_t* const out = next + static_cast<ptrdiff_t>(target.state) * plane + at;
    const uint32_t* const cells = target.cells + at;
    for (int i = 0; i < kVectors; ++i) {
      const Words more = And(landed[i], LoadU(kWords, cells + i * kWidth));
      StoreU(Or(LoadU(kWords, out + i * kWidth), more), kWords, out + i * kWidth);
    }
  }
}

FloodNews spread(const FloodRules& rules, uint64_t states, ptrdiff_t at, const uint32_t* front, uint32_t* next,
                 uint32_t* seen) {
  uint64_t touched = 0;
  for (; states != 0; states &= states - 1) {
    const int state = std::countr_zero(states);
    for (const FloodRules::Group& group : rules.by_state[state]) {
      follow(group, rules.strip, at, front + state * rules.plane, next, rules.plane);
      for (const FloodRules::Target& target : group.targets) touched |= uint64_t{1} << target.state;
    }
  }

  FloodNews news;
  const Words left_edge = Set(kWords, (1U << rules.reach) - 1);
  const Words right_edge = Set(kWords, ~(~0U >> rules.reach));
  for (; touched != 0; touched &= touched - 1) {
    const int state = std::countr_zero(touched);
    uint32_t* const fresh = next + state * rules.plane + at;
    uint32_t* const known = seen + state * rules.plane + at;
    Words all = Zero(kWords);
    for (int i = 0; i < kTileSide; i += kWidth) {
      const Words before = LoadU(kWords, known + i);
      const Words words = AndNot(before, LoadU(kWords, fresh + i));
      StoreU(words, kWords, fresh + i);
      StoreU(Or(before, words), kWords, known + i);
      all = Or(all, words);
    }
    const auto has_bits = [](Words words) HWY_ATTR { return uint64_t{!AllTrue(kWords, Eq(words, Zero(kWords)))}; };
    news.any |= has_bits(all) << state;
    news.left |= has_bits(And(all, left_edge)) << state;
    news.right |= has_bits(And(all, right_edge)) << state;
    for (int row = 0; row < rules.reach; ++row) {
      news.top |= uint64_t{fresh[row] != 0} << state;
      news.bottom |= uint64_t{fresh[kTileSide - 1 - row] != 0} << state;
    }
  }
  return news;
}

}  // namespace

constexpr FloodKernels kFloodKernels{spread};

}  // namespace gridpaths::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
const gridpaths::FloodKernels& gridpaths::flood_kernels(Isa isa) { return GRIDPATHS_FOR_ISA(isa, kFloodKernels); }
#endif
