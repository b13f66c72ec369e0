#include "simd/sum_kernels.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "simd/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/sum_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/weighted_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridpaths::HWY_NAMESPACE {
namespace {

bool sum(const Packing& packing, const Sum& sum, const Groups& groups, size_t width) {
  return with_lanes(packing,
                    [&]<class Lanes>(Lanes) HWY_ATTR { return sum_groups<Lanes>(packing, sum, groups, width); });
}

void clear(std::byte* first, size_t bytes, size_t plane, size_t planes) {
  const hn::ScalableTag<uint32_t> tag;
  const size_t words = bytes / sizeof(uint32_t), whole = words / Lanes(tag) * Lanes(tag);
  const auto rest = FirstN(tag, words - whole);
  for (; planes > 0; --planes, first += plane) {
    auto* const out = reinterpret_cast<uint32_t*>(first);
    for (size_t at = 0; at < whole; at += Lanes(tag)) StoreU(Zero(tag), tag, out + at);
    if (whole != words) BlendedStore(Zero(tag), rest, tag, out + whole);
  }
}

/// Of more than two words, may copy a vector too much, which the next step overwrites.
template <size_t kWord>
HWY_INLINE void copy_planes(std::byte* to, size_t to_plane, const std::byte* from, size_t from_plane, size_t bytes,
                            size_t width) {
  const hn::ScalableTag<uint8_t> tag;
  const auto copy_words = [&](auto count) HWY_ATTR {
    for (size_t plane = 0; plane < width; ++plane)
      std::memcpy(to + plane * to_plane, from + plane * from_plane, count * kWord);
  };
  if (bytes == kWord) return copy_words(std::integral_constant<size_t, 1>());
  if (bytes == 2 * kWord) return copy_words(std::integral_constant<size_t, 2>());
  for (size_t plane = 0; plane < width; ++plane, to += to_plane, from += from_plane) {
    for (size_t at = 0; at < bytes; at += Lanes(tag)) {
      StoreU(LoadU(tag, reinterpret_cast<const uint8_t*>(from) + at), tag, reinterpret_cast<uint8_t*>(to) + at);
    }
  }
}

template <size_t kWord, bool kIntoRing>
HWY_INLINE void exchange(const Tap& tap, std::byte* slot, size_t plane, int64_t step, size_t width) {
  if (tap.record == nullptr) return;
  std::byte* record = tap.record + step * tap.offsets.size() * tap.bytes;
  for (const size_t offset : tap.offsets) {
    kIntoRing ? copy_planes<kWord>(slot + offset, plane, record, tap.plane, tap.bytes, width)
              : copy_planes<kWord>(record, tap.plane, slot + offset, plane, tap.bytes, width);
    record += tap.bytes;
  }
}

template <class Lanes>
HWY_NOINLINE void advance_in(Wavefront& state) {
  constexpr size_t kWord = sizeof(typename Lanes::V::Vector) / Lanes::V::kLanes;
  constexpr bool kWidens = std::is_same_v<Lanes, Limbs>;
  const Wavefront wave = state;
  int64_t step = wave.step;
  size_t slot = wave.slot, width = kWidens ? wave.width : std::is_same_v<typename Lanes::V, Floats::V> ? 2 : 1;
  for (; step < wave.end && (!kWidens || width == wave.width); ++step, slot = slot + 1 == wave.slots ? 0 : slot + 1) {
    std::byte* const filled = wave.ring + slot * wave.slot_bytes;
    exchange<kWord, true>(wave.in, filled, wave.plane, step, width);
    const int64_t first = std::max<int64_t>(0, ((wave.col + step - wave.cols) >> wave.skew_bits) + 1);
    const int64_t end = std::min(wave.lanes, ((wave.col + step) >> wave.skew_bits) + 1);
    const Groups groups{first / kGroup, (end + kGroup - 1) / kGroup,
                        wave.masks_reversed ? Wavefront::kSteps - 1 - step : step, Wavefront::kSteps, true};
    for (Sum sum : wave.sums.subspan(slot * wave.sums_per_slot, wave.sums_used)) {
      width += sum_groups<Lanes>(wave.packing, sum, groups, width) && kWidens ? 1 : 0;
    }
    exchange<kWord, false>(wave.out, filled, wave.plane, step, width);
    exchange<kWord, false>(wave.history, filled, wave.plane, step, width);
  }
  state.step = step;
  state.slot = slot;
  state.width = width;
}

void advance(Wavefront& wavefront) {
  if (wavefront.packing.weighted)
    return wavefront.packing.kind == Packing::Kind::floats ? advance_in<WeightedFloats>(wavefront)
                                                           : advance_in<WeightedResidues>(wavefront);
  with_lanes(wavefront.packing, [&]<class Lanes>(Lanes) HWY_ATTR { advance_in<Lanes>(wavefront); });
}

}  // namespace

constexpr SumKernels kSumKernels{sum, clear, advance};

}  // namespace gridpaths::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
const gridpaths::SumKernels& gridpaths::sum_kernels(Isa isa) { return GRIDPATHS_FOR_ISA(isa, kSumKernels); }
#endif
