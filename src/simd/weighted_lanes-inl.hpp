// A Sum whose terms have factors. Included once for each instruction set.
#if defined(GRIDPATHS_WEIGHTED_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDPATHS_WEIGHTED_LANES_INL
#undef GRIDPATHS_WEIGHTED_LANES_INL
#else
#define GRIDPATHS_WEIGHTED_LANES_INL
#endif

#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridpaths::HWY_NAMESPACE {

struct WeightedResidues {
  using V = Vectors<uint32_t>;
  static constexpr int64_t kGroupsAtOnce = std::max<size_t>(1, 4 / V::kPerGroup);

  /// Barrett's reduction of the products in the even lanes, and then the odd ones. Its quotient is at most 2 too low,
  /// so with a modulus below 2^32 / 3, the low half of the remainder is all of it.
  static HWY_INLINE V::Vector multiply(const Packing& packing, V::Vector a, V::Vector b) {
    const hn::ScalableTag<uint64_t> wide;
    const V::Vector modulus = Set(V::kTag, static_cast<uint32_t>(packing.modulus));
    const auto reduced = [&](V::Vector x, V::Vector y) HWY_ATTR {
      const auto product = MulEven(x, y);
      const auto high = BitCast(V::kTag, ShiftRightSame(product, packing.radix - 1));
      const auto quotient = ShiftRightSame(MulEven(high, Set(V::kTag, packing.reciprocal)), packing.radix + 1);
      return BitCast(V::kTag, Sub(product, MulEven(BitCast(V::kTag, quotient), modulus)));
    };
    const auto odd = [&](V::Vector x) HWY_ATTR { return BitCast(V::kTag, hn::ShiftRight<32>(BitCast(wide, x))); };
    V::Vector rest =
        OddEven(BitCast(V::kTag, hn::ShiftLeft<32>(BitCast(wide, reduced(odd(a), odd(b))))), reduced(a, b));
    rest = Min(rest, Sub(rest, modulus));
    return Min(rest, Sub(rest, modulus));
  }

  template <int64_t kGroups>
  static HWY_INLINE bool sum(const Packing& packing, const Sum& sum, const V at, size_t /*width*/) {
    constexpr size_t kCount = kGroups * V::kPerGroup;
    const auto modulus = Set(V::kTag, static_cast<uint32_t>(packing.modulus));
    V::Vector total[kCount];
    GRIDPATHS_EACH(v, kCount) total[v] = at.seed(sum, v, 1);
    for (const Term term : sum.terms) {
      at.each<kCount>(term, [&](size_t v, auto select) HWY_ATTR {
        const V::Vector value =
            term.factors == nullptr ? at.load(term, v) : multiply(packing, at.load(term, v), at.factor(term, v));
        total[v] = add_residues(total[v], select(value, Zero(V::kTag)), modulus);
      });
    }
    GRIDPATHS_EACH(v, kCount) at.store(total[v], sum, v);
    return false;
  }
};

/// A mantissa is 0, with exponent 0, or lies between 1 and 2. Exponents carry a bias, so zero has the lowest.
struct WeightedFloats {
  using V = Vectors<double>;
  static constexpr int64_t kGroupsAtOnce = std::max<size_t>(1, 4 / V::kPerGroup);

  template <int64_t kGroups>
  static HWY_INLINE bool sum(const Packing& /*packing*/, const Sum& sum, const V at, size_t /*width*/) {
    constexpr size_t kCount = kGroups * V::kPerGroup;
    const hn::ScalableTag<uint64_t> bits;
    const auto zero = Zero(V::kTag);
    const auto bias = Set(V::kTag, static_cast<double>(Packing::kBias));
    const auto mantissa_of = [&](const Term& term, size_t v) HWY_ATTR {
      return IfThenElseZero(at.lanes_of(term, v),
                            term.factors == nullptr ? at.load(term, v) : Mul(at.load(term, v), at.factor(term, v)));
    };
    V::Vector exponent[kCount];
    V::Vector total[kCount];
    GRIDPATHS_EACH(v, kCount) exponent[v] = at.seed(sum, v, static_cast<double>(Packing::kBias));
    for (const Term term : sum.terms) {
      GRIDPATHS_EACH(v, kCount)
      exponent[v] = Max(exponent[v], IfThenZeroElse(Eq(mantissa_of(term, v), zero), at.load(term, v, 1)));
    }
    GRIDPATHS_EACH(v, kCount)
    total[v] = sum.seed == nullptr ? zero : Mul(at.seed(sum, v, 1), scale(Min(bias, exponent[v]), exponent[v]));
    for (const Term term : sum.terms) {
      GRIDPATHS_EACH(v, kCount)
      total[v] = Add(total[v], Mul(mantissa_of(term, v), scale(Min(at.load(term, v, 1), exponent[v]), exponent[v])));
    }
    GRIDPATHS_EACH(v, kCount) {
      // The sum's own exponent moves to the other plane, by way of the low bits of 2^52.
      const auto own = Sub(Or(BitCast(V::kTag, hn::ShiftRight<52>(BitCast(bits, total[v]))), Set(V::kTag, 0x1p52)),
                           Set(V::kTag, 0x1p52 + 1023));
      const auto fraction = Or(And(total[v], BitCast(V::kTag, Set(bits, (uint64_t{1} << 52) - 1))), Set(V::kTag, 1));
      const auto is_zero = Eq(total[v], zero);
      at.store(IfThenZeroElse(is_zero, fraction), sum, v);
      at.store(IfThenZeroElse(is_zero, Add(exponent[v], own)), sum, v, 1);
    }
    return false;
  }
};

}  // namespace gridpaths::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
