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

/// Limbs without masks or seeds, one plane after another. That reads memory in order, and keeps the terms' addresses
/// in registers, which doubles the speed.
template <size_t kTerms>
HWY_NOINLINE bool sum_plane_by_plane(int radix, const Sum sum, const Groups groups, size_t width) {
  using V = Limbs::V;
  constexpr int64_t kPiece = 512;
  const auto digit = Set(V::kTag, (uint64_t{1} << radix) - 1);
  const auto shift = Set(V::kTag, radix);
  auto any = Zero(V::kTag);
  HWY_ALIGN uint64_t carries[kPiece];
  for (int64_t first = groups.first * kGroup; first < groups.end * kGroup; first += kPiece) {
    const int64_t lanes = std::min(kPiece, groups.end * kGroup - first);
    std::fill_n(carries, lanes, 0);
    for (size_t limb = 0; limb < width; ++limb) {
      const uint64_t* from[kTerms];
      GRIDPATHS_EACH(term, kTerms)
      from[term] = reinterpret_cast<const uint64_t*>(sum.terms[term].values + limb * sum.terms[term].plane) + first;
      uint64_t* const out = reinterpret_cast<uint64_t*>(sum.out + limb * sum.plane) + first;
      for (int64_t group = 0; group < lanes; group += kGroup) {
        GRIDPATHS_EACH(vector, V::kPerGroup) {
          const int64_t at = group + static_cast<int64_t>(vector * V::kLanes);
          auto total = LoadU(V::kTag, from[0] + at);
          for (size_t term = 1; term < kTerms; ++term) total = Add(total, LoadU(V::kTag, from[term] + at));
          StoreU(Add(And(total, digit), Load(V::kTag, carries + at)), V::kTag, out + at);
          Store(Shr(total, shift), V::kTag, carries + at);
        }
      }
    }
    uint64_t* const spare = reinterpret_cast<uint64_t*>(sum.out + width * sum.plane) + first;
    for (int64_t at = 0; at < lanes; at += V::kLanes) {
      StoreU(Load(V::kTag, carries + at), V::kTag, spare + at);
      any = Or(any, Load(V::kTag, carries + at));
    }
  }
  return !AllTrue(V::kTag, Eq(any, Zero(V::kTag)));
}

/// The same for small residues.
template <size_t kTerms>
HWY_NOINLINE void sum_small_residues(uint32_t modulus, const Sum sum, const Groups groups) {
  using V = Vectors<uint32_t>;
  Term terms[kTerms];
  GRIDPATHS_EACH(term, kTerms) terms[term] = sum.terms[term];
  for (V at{groups.first}; at.group < groups.end; ++at.group) {
    GRIDPATHS_EACH(vector, V::kPerGroup) {
      auto total = at.load(terms[0], vector);
      for (size_t term = 1; term < kTerms; ++term)
        total = add_residues(total, at.load(terms[term], vector), Set(V::kTag, modulus));
      at.store(total, sum, vector);
    }
  }
}

constexpr size_t kMostUnrolled = 8;

/// With the number of terms as a constant.
template <size_t kTerms = 1>
HWY_INLINE bool sum_unmasked(const Packing& packing, const Sum& sum, const Groups& groups, size_t width) {
  if constexpr (kTerms < kMostUnrolled) {
    if (sum.terms.size() > kTerms) return sum_unmasked<kTerms + 1>(packing, sum, groups, width);
  }
  if (packing.kind == Packing::Kind::limbs) return sum_plane_by_plane<kTerms>(packing.radix, sum, groups, width);
  sum_small_residues<kTerms>(static_cast<uint32_t>(packing.modulus), sum, groups);
  return false;
}

HWY_NOINLINE bool sum_any(const Packing& packing, const Sum& sum, const Groups& groups, size_t width) {
  return with_lanes(packing,
                    [&]<class Lanes>(Lanes) HWY_ATTR { return sum_groups<Lanes>(packing, sum, groups, width); });
}

bool sum(const Packing& packing, const Sum& sum, const Groups& groups, size_t width) {
  const bool has_limbs = packing.kind == Packing::Kind::limbs;
  const bool has_masks = std::ranges::any_of(sum.terms, [](const Term& term) { return term.mask != nullptr; });
  // Looking through the masks for runs that take every lane pays only where a lane has many words.
  const bool may_unroll = has_masks ? has_limbs && width > 4 : has_limbs || packing.kind == Packing::Kind::residue32;
  if (!may_unroll || sum.seed != nullptr || sum.terms.empty() || sum.terms.size() > kMostUnrolled)
    return sum_any(packing, sum, groups, width);
  const auto is_masked = [&](int64_t group) {
    return std::ranges::any_of(sum.terms, [&](const Term& term) {
      return term.mask != nullptr && term.mask[groups.mask_shift + group * groups.mask_stride] != 0xFFFF;
    });
  };
  bool carried = false;
  for (Groups run = groups; run.first < groups.end; run.first = run.end) {
    const bool masked = has_masks && is_masked(run.first);
    run.end = has_masks ? run.first + 1 : groups.end;
    while (run.end < groups.end && is_masked(run.end) == masked) ++run.end;
    carried |= masked ? sum_any(packing, sum, run, width) : sum_unmasked(packing, sum, run, width);
  }
  return carried;
}

// Stores that overlap are far quicker than a masked one, on some processors.
template <size_t kStore>
HWY_INLINE void clear_by(std::byte* first, size_t bytes, size_t plane, size_t planes) {
  if constexpr (kStore > sizeof(uint32_t)) {
    if (bytes < kStore) return clear_by<kStore / 2>(first, bytes, plane, planes);
  }
  const hn::CappedTag<uint8_t, kStore> tag;
  for (; planes > 0; --planes, first += plane) {
    auto* const out = reinterpret_cast<uint8_t*>(first);
    for (size_t at = 0; at + kStore < bytes; at += kStore) StoreU(Zero(tag), tag, out + at);
    StoreU(Zero(tag), tag, out + bytes - kStore);
  }
}

void clear(std::byte* first, size_t bytes, size_t plane, size_t planes) {
  clear_by<Limbs::V::kLanes * sizeof(uint64_t)>(first, bytes, plane, planes);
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
