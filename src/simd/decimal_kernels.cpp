#include "simd/decimal_kernels.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>

#include "simd/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/decimal_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gridpaths::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<double> kReals;
constexpr size_t kRealLanes = hn::MaxLanes(kReals);

// Between these, a single times the powers of ten that bring it to nine digits is exact in a double.
constexpr double kLeastQuick = 1e-4, kMostQuick = 0x1p24;

double widen_through_text(double single) {
  std::array<char, 32> text{};
  std::to_chars(text.data(), text.data() + text.size() - 1, static_cast<float>(single), std::chars_format::scientific);
  // Without its point, the text reads the same in every locale.
  char* const point = std::find(text.data(), &text.back(), '.');
  if (point == &text.back()) return std::strtod(text.data(), nullptr);
  char* const exponent = std::find(point, &text.back(), 'e');
  const long power = std::strtol(exponent + 1, nullptr, 10) - (exponent - point - 1);
  *std::to_chars(std::copy(point + 1, exponent + 1, point), &text.back(), power).ptr = 0;
  return std::strtod(text.data(), nullptr);
}

// Six digits always survive the way to a single and back, and nine always suffice, so four roundings are tried.
void widen_singles(const double* singles, size_t size, double* out) {
  const auto exponent_bits = Set(kReals, HUGE_VAL);
  for (size_t at = 0; at < size; at += kRealLanes) {
    const auto single = LoadU(kReals, singles + at);
    const auto magnitude = Abs(single);
    auto power = Set(kReals, 1);
    for (const double factor : {1e8, 1e4, 1e2, 1e1}) {
      const auto larger = Mul(power, Set(kReals, factor));
      power = IfThenElse(Lt(Mul(magnitude, larger), Set(kReals, 1e6)), larger, power);
    }
    const auto half_gap = Mul(And(single, exponent_bits), Set(kReals, 0x1p-24));
    auto chosen = Mul(power, Set(kReals, 1e3));
    for (const double factor : {1e2, 1e1, 1e0}) {
      const auto tried = Mul(power, Set(kReals, factor));
      const auto scaled = Mul(single, tried);
      chosen = IfThenElse(Lt(Abs(Sub(Round(scaled), scaled)), Mul(half_gap, tried)), tried, chosen);
    }
    const auto widened = IfThenElse(IsNaN(single), Set(kReals, NAN), Div(Round(Mul(single, chosen)), chosen));
    if (size - at >= kRealLanes) {
      StoreU(widened, kReals, out + at);
    } else {
      std::array<double, kRealLanes> last{};
      StoreU(widened, kReals, last.data());
      std::copy_n(last.begin(), size - at, out + at);
    }
    const auto tiny = And(Lt(magnitude, Set(kReals, kLeastQuick)), Gt(magnitude, Zero(kReals)));
    if (AllFalse(kReals, Or(tiny, Ge(magnitude, Set(kReals, kMostQuick))))) continue;
    for (size_t lane = at; lane < std::min(size, at + kRealLanes); ++lane)
      if (std::isfinite(singles[lane])) out[lane] = widen_through_text(singles[lane]);
  }
}

NumberRange range(const double* cells, Bits chosen, size_t size, double power) {
  const hn::Rebind<int32_t, decltype(kReals)> wholes;
  const hn::Rebind<uint8_t, decltype(kReals)> bytes;
  const auto powers = Set(kReals, power);
  auto lowest = Set(kReals, HUGE_VAL);
  auto highest = Set(kReals, -HUGE_VAL);
  auto broken = FirstN(kReals, 0);
  for (size_t at = 0; at < size; at += kRealLanes) {
    // What lies past the end may be another thread's to write.
    std::array<double, kRealLanes> last;
    if (size - at < kRealLanes) std::fill(std::copy(cells + at, cells + size, last.begin()), last.end(), NAN);
    const auto cell = LoadU(kReals, size - at < kRealLanes ? last.data() : cells + at);
    const auto bits = And(PromoteTo(wholes, LoadU(bytes, chosen.plane + at)), Set(wholes, chosen.bit));
    const auto counts = AndNot(IsNaN(cell), Gt(PromoteTo(kReals, bits), Zero(kReals)));
    lowest = Min(lowest, IfThenElse(counts, cell, Set(kReals, HUGE_VAL)));
    highest = Max(highest, IfThenElse(counts, cell, Set(kReals, -HUGE_VAL)));
    const auto rounded = power == 1 ? Round(cell) : Div(Round(Mul(cell, powers)), powers);
    broken = Or(broken, AndNot(Eq(rounded, cell), counts));
  }
  return {GetLane(MinOfLanes(kReals, lowest)), GetLane(MaxOfLanes(kReals, highest)), AllFalse(kReals, broken)};
}

}  // namespace

constexpr DecimalKernels kDecimalKernels{widen_singles, range};

}  // namespace gridpaths::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
const gridpaths::DecimalKernels& gridpaths::decimal_kernels(Isa isa) { return GRIDPATHS_FOR_ISA(isa, kDecimalKernels); }
#endif
