#include "simd/field_kernels.hpp"

#include "simd/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/field_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gridpaths::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Replaces each row[j] by the residue of value(tag, j): whole vectors first, and then single lanes.
template <class Value>
HWY_INLINE void reduce_each(double* row, size_t size, double prime, Value value) {
  const double inverse = 1 / prime;
  size_t at = 0;
  const auto go_on = [&](auto tag) HWY_ATTR {
    for (; at + Lanes(tag) <= size; at += Lanes(tag)) {
      const auto wide = value(tag, at);
      StoreU(NegMulAdd(Round(Mul(wide, Set(tag, inverse))), Set(tag, prime), wide), tag, row + at);
    }
  };
  go_on(hn::ScalableTag<double>());
  go_on(hn::CappedTag<double, 1>());
}

void add_multiple(double* row, const double* other, double factor, size_t size, double prime) {
  reduce_each(row, size, prime, [=](auto tag, size_t at) HWY_ATTR {
    return MulAdd(Set(tag, factor), LoadU(tag, other + at), LoadU(tag, row + at));
  });
}

void multiply_by_place(double* row, size_t size, double prime) {
  reduce_each(row, size, prime, [=](auto tag, size_t at) HWY_ATTR {
    return Mul(LoadU(tag, row + at), Add(Iota(tag, 1), Set(tag, static_cast<double>(at))));
  });
}

}  // namespace

constexpr FieldKernels kFieldKernels{add_multiple, multiply_by_place};

}  // namespace gridpaths::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
const gridpaths::FieldKernels& gridpaths::field_kernels(Isa isa) { return GRIDPATHS_FOR_ISA(isa, kFieldKernels); }
#endif
