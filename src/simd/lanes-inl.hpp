// A Sum in each Packing. Included once for each instruction set.
#if defined(GRIDPATHS_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDPATHS_LANES_INL
#undef GRIDPATHS_LANES_INL
#else
#define GRIDPATHS_LANES_INL
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>

#include "simd/sum_kernels.hpp"

// Accumulators stay in registers only if the loops over them are unrolled. They are plain arrays, since
// std::array is not compiled for the target.
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define GRIDPATHS_EACH(i, count) _Pragma("GCC unroll 16") for (size_t i = 0; i < (count); ++i)

HWY_BEFORE_NAMESPACE();
namespace gridpaths::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// The vectors that cover some groups, from `group` on.
template <class Word>
struct Vectors {
  static constexpr hn::ScalableTag<Word> kTag{};
  static constexpr size_t kLanes = hn::MaxLanes(kTag), kPerGroup = kGroup / kLanes;
  using Vector = hn::Vec<decltype(kTag)>;

  int64_t group, mask_shift, mask_stride;
  bool planes_alike;

  HWY_INLINE auto mask(const uint16_t* words, size_t vector) const {
    const uint16_t* const word = words + mask_shift + (group + static_cast<int64_t>(vector / kPerGroup)) * mask_stride;
    const size_t lane = vector % kPerGroup * kLanes;
    if constexpr (sizeof(Vector) == 64) {
      return LoadMaskBits(kTag, reinterpret_cast<const uint8_t*>(word) + lane / 8);
    } else {
      const hn::RebindToUnsigned<decltype(kTag)> bits;
      HWY_ALIGN static constexpr std::array<hn::TFromD<decltype(bits)>, kGroup> kBits = {
          1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
      const hn::Repartition<uint16_t, decltype(kTag)> copies;
      return RebindMask(kTag, TestBit(BitCast(bits, Set(copies, *word)), Load(bits, &kBits[lane])));
    }
  }
  HWY_INLINE auto lanes_of(const Term& term, size_t vector) const {
    return term.mask == nullptr ? FirstN(kTag, kLanes) : mask(term.mask, vector);
  }

  HWY_INLINE Vector load(const Term& term, size_t vector, size_t plane = 0) const {
    return LoadU(kTag,
                 reinterpret_cast<const Word*>(term.values + plane * term.plane) + group * kGroup + vector * kLanes);
  }
  HWY_INLINE Vector factor(const Term& term, size_t vector) const {
    return Load(kTag, reinterpret_cast<const Word*>(term.factors + mask_shift * term.factor_stride) + group * kGroup +
                          vector * kLanes);
  }
  HWY_INLINE void store(Vector value, const Sum& sum, size_t vector, size_t plane = 0) const {
    StoreU(value, kTag, reinterpret_cast<Word*>(sum.out + plane * sum.plane) + group * kGroup + vector * kLanes);
  }
  /// Calls take(vector, select), where select(changed, unchanged) picks by the term's mask.
  template <size_t kCount, class Take>
  HWY_INLINE void each(const Term& term, Take take) const {
    if (term.mask == nullptr) {
      GRIDPATHS_EACH(v, kCount) take(v, [](Vector changed, Vector) HWY_ATTR { return changed; });
      return;
    }
    GRIDPATHS_EACH(v, kCount) {
      const auto lanes = mask(term.mask, v);
      take(v, [&](Vector value, Vector total) HWY_ATTR { return IfThenElse(lanes, value, total); });
    }
  }
  /// total + value, in the lanes that `select` takes: one instruction with mask registers, and two without.
  template <class Select>
  static HWY_INLINE Vector add(Vector total, Vector value, Select select) {
    if constexpr (sizeof(Vector) == 64) return select(Add(total, value), total);
    return Add(total, select(value, Zero(kTag)));
  }

  HWY_INLINE Vector seed(const Sum& sum, size_t vector, Word one) const {
    return sum.seed == nullptr ? Zero(kTag) : IfThenElseZero(mask(sum.seed, vector), Set(kTag, one));
  }
};

/// Of 32 bits, with a modulus up to 2^31, or of 64.
template <class Vector>
HWY_INLINE Vector add_residues(Vector total, Vector term, Vector modulus) {
  if constexpr (sizeof(hn::TFromV<Vector>) == 4) {
    const Vector plain = Add(total, term);
    return Min(plain, Sub(plain, modulus));
  } else {
    // A sum can pass 2^64, so subtract what the term lacks of the modulus instead.
    const Vector lack = Sub(modulus, term);
    const Vector rest = Sub(total, lack);
    return IfThenElse(Lt(total, lack), Add(rest, modulus), rest);
  }
}

template <class Word>
struct Residues {
  using V = Vectors<Word>;
  static constexpr int64_t kGroupsAtOnce = std::max<size_t>(1, 8 / V::kPerGroup);

  template <int64_t kGroups>
  static HWY_INLINE bool sum(const Packing& packing, const Sum& sum, const V at, size_t /*width*/) {
    constexpr size_t kCount = kGroups * V::kPerGroup;
    const auto modulus = Set(V::kTag, static_cast<Word>(packing.modulus));
    typename V::Vector total[kCount];
    auto term = sum.terms.begin();
    if (sum.seed != nullptr || sum.terms.empty()) {
      GRIDPATHS_EACH(v, kCount) total[v] = at.seed(sum, v, packing.modulus == 1 ? 0 : 1);
    } else {
      at.template each<kCount>(
          *term, [&](size_t v, auto select) HWY_ATTR { total[v] = select(at.load(*term, v), Zero(V::kTag)); });
      ++term;
    }
    for (; term != sum.terms.end(); ++term) {
      at.template each<kCount>(*term, [&](size_t v, auto select) HWY_ATTR {
        total[v] = add_residues(total[v], select(at.load(*term, v), Zero(V::kTag)), modulus);
      });
    }
    GRIDPATHS_EACH(v, kCount) at.store(total[v], sum, v);
    return false;
  }
};

/// 2^(own - exponent), or 0 if that underflows. Adding 2^52 puts a whole number in the low bits of a double.
template <class Vector>
HWY_INLINE Vector scale(Vector own, Vector exponent) {
  const hn::ScalableTag<double> tag;
  const auto biased = Max(Add(own, Sub(Set(tag, 0x1p52 + 1023), exponent)), Set(tag, 0x1p52));
  return BitCast(tag, hn::ShiftLeft<52>(BitCast(hn::ScalableTag<uint64_t>(), biased)));
}

/// A mantissa is 0, with exponent 0, or lies between 1 and 2^64.
struct Floats {
  using V = Vectors<double>;
  static constexpr int64_t kGroupsAtOnce = std::max<size_t>(1, 4 / V::kPerGroup);

  template <int64_t kGroups>
  static HWY_INLINE bool sum(const Packing& /*packing*/, const Sum& sum, const V at, size_t /*width*/) {
    constexpr size_t kCount = kGroups * V::kPerGroup;
    const auto zero = Zero(V::kTag);
    if (sum.terms.size() == 1 && sum.seed == nullptr) {
      const Term term = sum.terms[0];
      at.each<kCount>(term, [&](size_t v, auto select) HWY_ATTR {
        GRIDPATHS_EACH(plane, 2) at.store(select(at.load(term, v, plane), zero), sum, v, plane);
      });
      return false;
    }
    const auto finish = [&](V::Vector total, V::Vector exponent, size_t v) HWY_ATTR {
      const auto large = Ge(total, Set(V::kTag, 0x1p64));
      at.store(IfThenElse(large, Mul(total, Set(V::kTag, 0x1p-64)), total), sum, v);
      at.store(Add(exponent, IfThenElseZero(large, Set(V::kTag, 64))), sum, v, 1);
    };
    V::Vector exponent[kCount], total[kCount];
    GRIDPATHS_EACH(v, kCount) exponent[v] = zero;
    for (const Term term : sum.terms) {
      GRIDPATHS_EACH(v, kCount)
      exponent[v] = IfThenElse(at.lanes_of(term, v), Max(exponent[v], at.load(term, v, 1)), exponent[v]);
    }
    GRIDPATHS_EACH(v, kCount) total[v] = sum.seed == nullptr ? zero : Mul(at.seed(sum, v, 1), scale(zero, exponent[v]));
    for (const Term term : sum.terms) {
      GRIDPATHS_EACH(v, kCount)
      total[v] = IfThenElse(at.lanes_of(term, v),
                            MulAdd(at.load(term, v), scale(at.load(term, v, 1), exponent[v]), total[v]), total[v]);
    }
    GRIDPATHS_EACH(v, kCount) finish(total[v], exponent[v], v);
    return false;
  }
};

/// A carry moves up one limb and stops there, so no limb waits for another. The radix leaves room for that.
struct Limbs {
  using V = Vectors<uint64_t>;
  static constexpr int64_t kGroupsAtOnce = 1;
  // A block of sums fills the registers. It is tall rather than wide, so that each mask serves many limbs.
  static constexpr size_t kWide = 2, kTall = sizeof(V::Vector) == 64 ? 8 : 4;
  using Carries = V::Vector[kWide];

  /// Hides the stride from the compiler, which would otherwise spill an offset for each limb.
  template <class Byte>
  static HWY_INLINE void next_plane(Byte*& at, size_t plane) {
    at += plane;
    asm("" : "+r"(at));
  }

  template <size_t kLimbs>
  static HWY_INLINE void add_limbs(int radix, const Sum& sum, const V at, size_t vector, size_t first,
                                   Carries& carries) {
    const auto digit = Set(V::kTag, (uint64_t{1} << radix) - 1), shift = Set(V::kTag, radix);
    const size_t lane = (at.group * kGroup + vector * V::kLanes) * sizeof(uint64_t);
    Carries total[kLimbs];
    GRIDPATHS_EACH(limb, kLimbs) GRIDPATHS_EACH(v, kWide) total[limb][v] = Zero(V::kTag);
    for (const Term term : sum.terms) {
      const size_t plane = at.planes_alike ? sum.plane : term.plane;
      const std::byte* from = term.values + first * plane + lane;
      decltype(at.lanes_of(term, 0)) lanes[kWide];
      GRIDPATHS_EACH(v, kWide)
      lanes[v] = at.lanes_of(term, vector + v);
      GRIDPATHS_EACH(limb, kLimbs) {
        GRIDPATHS_EACH(v, kWide) {
          const auto select = [&](V::Vector changed, V::Vector unchanged)
                                  HWY_ATTR { return IfThenElse(lanes[v], changed, unchanged); };
          total[limb][v] =
              V::add(total[limb][v], LoadU(V::kTag, reinterpret_cast<const uint64_t*>(from) + v * V::kLanes), select);
        }
        next_plane(from, plane);
      }
    }
    std::byte* out = sum.out + first * sum.plane + lane;
    GRIDPATHS_EACH(limb, kLimbs) {
      GRIDPATHS_EACH(v, kWide) {
        StoreU(Add(And(total[limb][v], digit), carries[v]), V::kTag, reinterpret_cast<uint64_t*>(out) + v * V::kLanes);
        carries[v] = Shr(total[limb][v], shift);
      }
      next_plane(out, sum.plane);
    }
  }

  /// The last `count` limbs, which are at most kMost, in one pass over the terms.
  template <size_t kMost>
  static HWY_INLINE void add_rest(int radix, const Sum& sum, const V at, size_t vector, size_t first, size_t count,
                                  Carries& carries) {
    if constexpr (kMost > 0)
      count == kMost ? add_limbs<kMost>(radix, sum, at, vector, first, carries)
                     : add_rest<kMost - 1>(radix, sum, at, vector, first, count, carries);
  }

  template <int64_t kGroups>
  static HWY_INLINE bool sum(const Packing& packing, const Sum& sum, const V at, size_t width) {
    auto any = Zero(V::kTag);
    for (size_t vector = 0; vector < V::kPerGroup; vector += kWide) {
      Carries carries;
      GRIDPATHS_EACH(v, kWide) carries[v] = at.seed(sum, vector + v, 1);
      size_t limb = 0;
      for (; limb + kTall <= width; limb += kTall) add_limbs<kTall>(packing.radix, sum, at, vector, limb, carries);
      add_rest<kTall - 1>(packing.radix, sum, at, vector, limb, width - limb, carries);
      GRIDPATHS_EACH(v, kWide) {
        at.store(carries[v], sum, vector + v, width);
        any = Or(any, carries[v]);
      }
    }
    return !AllTrue(V::kTag, Eq(any, Zero(V::kTag)));
  }
};

/// The arguments are copies, so that the compiler knows that no store changes them.
template <class Lanes>
HWY_INLINE bool sum_groups(const Packing packing, const Sum sum, const Groups groups, size_t width) {
  bool carried = false;
  typename Lanes::V at{groups.first, groups.mask_shift, groups.mask_stride, groups.planes_alike};
  for (; at.group + Lanes::kGroupsAtOnce <= groups.end; at.group += Lanes::kGroupsAtOnce) {
    carried |= Lanes::template sum<Lanes::kGroupsAtOnce>(packing, sum, at, width);
  }
  if constexpr (Lanes::kGroupsAtOnce > 4) {
    if (at.group + 4 <= groups.end) Lanes::template sum<4>(packing, sum, at, width), at.group += 4;
  }
  if constexpr (Lanes::kGroupsAtOnce > 1) {
    for (; at.group < groups.end; ++at.group) carried |= Lanes::template sum<1>(packing, sum, at, width);
  }
  return carried;
}

/// Calls `use` with the type that adds in this packing.
template <class Use>
HWY_INLINE auto with_lanes(const Packing& packing, Use use) {
  if (packing.kind == Packing::Kind::residue32) return use(Residues<uint32_t>());
  if (packing.kind == Packing::Kind::residue64) return use(Residues<uint64_t>());
  if (packing.kind == Packing::Kind::floats) return use(Floats());
  return use(Limbs());
}

}  // namespace gridpaths::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
