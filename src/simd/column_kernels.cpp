#include "simd/column_kernels.hpp"

#include <type_traits>

#include "simd/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/column_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gridpaths::HWY_NAMESPACE {
namespace {

// Plain loops, which the compiler turns into this target's vectors. Highway lacks some of these for some widths.
template <class Lane, class Operation>
HWY_INLINE void one_block(const Lane* HWY_RESTRICT a, const Lane* HWY_RESTRICT b, const Lane* HWY_RESTRICT c,
                          Lane* HWY_RESTRICT out, Operation operation) {
  // GCC would otherwise unroll the loop first, and then fail to vectorise some operations.
#if !defined(__clang__)
#pragma GCC unroll 4
#endif
  for (size_t i = 0; i < kColumnBlock; ++i) out[i] = static_cast<Lane>(operation(a[i], b[i], c[i]));
}

template <class Lane>
void operate(ColumnOp op, const ColumnArgs<Lane>& args, Lane* out, size_t lanes) {
  using Wrapping = std::conditional_t<sizeof(Lane) == 8, uint64_t, uint32_t>;
  using Real = std::conditional_t<sizeof(Lane) == 2, float, double>;
  constexpr Lane kTopBit = 8 * sizeof(Lane) - 1;
  const auto each = [args, out, lanes](auto operation) HWY_ATTR {
    for (size_t at = 0; at < lanes; at += kColumnBlock) {
      one_block(args.columns[0] + (at & args.masks[0]), args.columns[1] + (at & args.masks[1]),
                args.columns[2] + (at & args.masks[2]), out + at, operation);
    }
  };
  const auto held = [](Lane value, Lane most) HWY_ATTR { return HWY_MIN(HWY_MAX(value, Lane{0}), most); };
  const Lane fixed = args.columns[1][0];
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define GRIDPATHS_CASE(name, result) \
  case ColumnOp::name:               \
    return each([=](Lane a, [[maybe_unused]] Lane b, [[maybe_unused]] Lane c) HWY_ATTR { return result; })
  switch (op) {
    GRIDPATHS_CASE(add, Wrapping(a) + Wrapping(b));
    GRIDPATHS_CASE(subtract, Wrapping(a) - Wrapping(b));
    GRIDPATHS_CASE(multiply, Wrapping(a) * Wrapping(b));
    GRIDPATHS_CASE(min, HWY_MIN(a, b));
    GRIDPATHS_CASE(max, HWY_MAX(a, b));
    GRIDPATHS_CASE(bit_and, a & b);
    GRIDPATHS_CASE(bit_or, a | b);
    GRIDPATHS_CASE(bit_xor, a ^ b);
    GRIDPATHS_CASE(less, a < b);
    GRIDPATHS_CASE(less_equal, a <= b);
    GRIDPATHS_CASE(equal, a == b);
    GRIDPATHS_CASE(not_equal, a != b);
    GRIDPATHS_CASE(choose, a != 0 ? b : c);
    GRIDPATHS_CASE(shift_left, Wrapping(a) << (b & kTopBit));
    GRIDPATHS_CASE(shift_right, a >> held(b, kTopBit));
    GRIDPATHS_CASE(shift_right_by, a >> (fixed & kTopBit));
    case ColumnOp::lookup:
      return each([=, table = args.table](Lane a, Lane, Lane) HWY_ATTR { return table[held(a, fixed)]; });
    default:
      break;
  }
#undef GRIDPATHS_CASE
  // With a half added, the quotient is so far from a whole number that rounding cannot take it past one.
  if constexpr (sizeof(Lane) < 8) {
    if (op == ColumnOp::divide_by) {
      const Real inverse = 1 / static_cast<Real>(fixed);
      return each([=](Lane a, Lane, Lane)
                      HWY_ATTR { return static_cast<int32_t>((a + Real{0.5}) * inverse) - (a < 0); });
    }
    each([](Lane a, Lane b, Lane) HWY_ATTR {
      const int32_t divisor = b + (b == 0);
      // Only a lane with a fault can hold the least number over -1.
      const int32_t dividend = a + ((a == INT32_MIN) & (b == -1));
      const auto quotient = static_cast<int32_t>(static_cast<Real>(dividend) / static_cast<Real>(divisor));
      return quotient - ((quotient * divisor != dividend) & ((dividend ^ divisor) < 0));
    });
  }
}

template <class From, class To>
void convert(const From* HWY_RESTRICT in, To* HWY_RESTRICT out, size_t lanes) {
  for (size_t i = 0; i < lanes; ++i) out[i] = static_cast<To>(in[i]);
}

template <class Lane>
void ramp(Lane first, Lane* out, size_t lanes) {
  auto value = static_cast<std::make_unsigned_t<Lane>>(first);
  for (size_t i = 0; i < lanes; ++i) out[i] = static_cast<Lane>(value++);
}

template <class Lane>
void require(const Lane* HWY_RESTRICT in, uint8_t* HWY_RESTRICT plane, uint8_t kept, size_t lanes) {
  for (size_t i = 0; i < lanes; ++i) plane[i] &= in[i] != 0 ? 0xFF : kept;
}

template <class Lane>
bool any(const Lane* in, size_t lanes) {
  Lane bits = 0;
  for (size_t i = 0; i < lanes; ++i) bits |= in[i];
  return bits != 0;
}

template <class Lane>
std::array<Lane, 2> extremes(const Lane* in, size_t lanes, Lane floor) {
  // Without a sign, what lies below the floor wraps round to the top.
  using Unsigned = std::make_unsigned_t<Lane>;
  const auto base = static_cast<Unsigned>(floor);
  auto least = static_cast<Unsigned>(static_cast<Unsigned>(hwy::LimitsMax<Lane>()) - base);
  Lane most = floor;
  for (size_t i = 0; i < lanes; ++i) {
    const auto above = static_cast<Unsigned>(static_cast<Unsigned>(in[i]) - base);
    least = HWY_MIN(least, above);
    most = HWY_MAX(most, in[i]);
  }
  return {static_cast<Lane>(least + base), most};
}

template <class Lane>
constexpr ColumnKernels<Lane> kKernelsFor{
    operate<Lane>,
    {convert<uint8_t, Lane>, convert<int16_t, Lane>, convert<int32_t, Lane>, convert<int64_t, Lane>},
    {convert<Lane, int32_t>, convert<Lane, int64_t>},
    ramp<Lane>,
    require<Lane>,
    any<Lane>,
    extremes<Lane>};

}  // namespace

constexpr AllColumnKernels kColumnKernels{kKernelsFor<int16_t>, kKernelsFor<int32_t>, kKernelsFor<int64_t>};

}  // namespace gridpaths::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
const gridpaths::AllColumnKernels& gridpaths::column_kernels(Isa isa) { return GRIDPATHS_FOR_ISA(isa, kColumnKernels); }
#endif
