// Vectors of bytes. Included once for each instruction set.
#if defined(GRIDPATHS_BYTES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDPATHS_BYTES_INL
#undef GRIDPATHS_BYTES_INL
#else
#define GRIDPATHS_BYTES_INL
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gridpaths::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::ScalableTag<uint8_t> kBytes;
constexpr size_t kLanes = hn::MaxLanes(kBytes);

/// A bit for each lane.
HWY_INLINE uint64_t bits_of(hn::Mask<decltype(kBytes)> mask) {
  uint64_t bits = 0;
  StoreMaskBits(kBytes, mask, reinterpret_cast<uint8_t*>(&bits));
  return bits;
}

}  // namespace gridpaths::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
