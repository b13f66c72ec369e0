#include "simd/text_kernels.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "simd/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/text_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/bytes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridpaths::HWY_NAMESPACE {
namespace {

bool single_characters(std::string_view line, char separator, size_t cells, uint8_t* out) {
  if (line.size() != 2 * cells - 1) return false;
  const hn::RebindToSigned<decltype(kBytes)> signed_bytes;
  const auto* const text = reinterpret_cast<const uint8_t*>(line.data());
  const auto between = Set(kBytes, static_cast<uint8_t>(separator));
  auto good = FirstN(kBytes, kLanes);
  for (size_t at = 0; at < cells; at += kLanes) {
    const auto low = LoadU(kBytes, text + 2 * at);
    const auto high = LoadU(kBytes, text + 2 * at + (at + kLanes / 2 < cells ? kLanes : 0));
    const auto cell = ConcatEven(kBytes, high, low);
    auto printable = RebindMask(kBytes, Gt(BitCast(signed_bytes, cell), Set(signed_bytes, ' ')));
    printable = AndNot(Eq(cell, between), printable);
    auto separated = Eq(ConcatOdd(kBytes, high, low), between);
    if (at + kLanes >= cells) {
      printable = Or(printable, Not(FirstN(kBytes, cells - at)));
      separated = Or(separated, Not(FirstN(kBytes, cells - at - 1)));
    }
    good = And(good, And(printable, separated));
    StoreU(cell, kBytes, out + at);
  }
  return AllTrue(kBytes, good);
}

/// A bit for each of 64 bytes.
struct Classes {
  uint64_t digits = 0, separators = 0, spaces = 0;
};

HWY_INLINE Classes classify(const char* text, char separator) {
  Classes classes;
  for (size_t at = 0; at < 64; at += kLanes) {
    const auto bytes = LoadU(kBytes, reinterpret_cast<const uint8_t*>(text) + at);
    const auto digit = Sub(bytes, Set(kBytes, '0'));
    classes.digits |= bits_of(Eq(Min(digit, Set(kBytes, 9)), digit)) << at;
    classes.separators |= bits_of(Eq(bytes, Set(kBytes, static_cast<uint8_t>(separator)))) << at;
    classes.spaces |= bits_of(Eq(bytes, Set(kBytes, ' '))) << at;
  }
  return classes;
}

/// Each word holds the eight bytes that end with a number's last digit.
HWY_INLINE void convert(const uint64_t* words, size_t count, int32_t* out) {
  const hn::ScalableTag<uint64_t> d64;
  const hn::ScalableTag<uint32_t> d32;
  const hn::ScalableTag<uint16_t> d16;
  const auto halves = [&](const uint64_t* from) HWY_ATTR {
    const auto digits = Sub(BitCast(kBytes, Load(d64, from)), Set(kBytes, '0'));
    auto before = BitCast(d64, VecFromMask(kBytes, Ne(Min(digits, Set(kBytes, 9)), digits)));
    before = Or(before, hn::ShiftRight<8>(before));
    before = Or(before, hn::ShiftRight<16>(before));
    before = Or(before, hn::ShiftRight<32>(before));
    const auto clean = BitCast(d16, AndNot(before, BitCast(d64, digits)));
    const auto pairs = BitCast(d32, hn::ShiftRight<8>(Mul(clean, Set(d16, 10 * 256 + 1))));
    return hn::ShiftRight<16>(Mul(pairs, Set(d32, 100 * 65536 + 1)));
  };
  for (size_t at = 0; at < count; at += Lanes(d32)) {
    const auto low = halves(words + at), high = halves(words + at + Lanes(d64));
    const auto numbers = Add(Mul(ConcatEven(d32, high, low), Set(d32, 10000)), ConcatOdd(d32, high, low));
    StoreU(numbers, d32, reinterpret_cast<uint32_t*>(out) + at);
  }
}

bool whole_numbers(std::string_view line, char separator, size_t cells, int32_t* out) {
  constexpr size_t kBatch = 256, kUnrolled = 4;
  HWY_ALIGN std::array<uint64_t, kBatch + 64> words;
  const uint64_t strict = separator == ' ' ? 0 : ~uint64_t{0};
  size_t pending = 0, found = 0, separators = 0;
  uint64_t previous = 0, bad = 0;
  for (size_t at = 0; at <= line.size(); at += 64) {
    const size_t left = line.size() - at;
    const uint64_t inside = left >= 64 ? ~uint64_t{0} : (uint64_t{1} << left) - 1;
    const Classes classes = classify(line.data() + at, separator);
    const uint64_t digits = classes.digits & inside;
    uint64_t ends = (digits << 1 | previous >> 63) & ~digits;
    bad |= inside & ~(digits | classes.separators | classes.spaces);
    bad |= strict & inside & classes.separators & ~ends;
    separators += hwy::PopCount(inside & classes.separators);
    // Nine digits in a row, within this block or across its start.
    uint64_t run = digits & digits >> 1;
    run &= run >> 2;
    bad |= run & run >> 4 & digits >> 8;
    bad |= static_cast<uint64_t>(std::countl_one(previous) + std::countr_one(digits) > 8);
    previous = digits;

    const size_t count = hwy::PopCount(ends);
    for (size_t i = 0; i < count; i += kUnrolled) {
      for (size_t j = 0; j < kUnrolled; ++j, ends &= ends - 1) {
        std::memcpy(&words[pending + i + j], line.data() + at + std::countr_zero(ends) - 8, 8);
      }
    }
    pending += count;
    if (pending >= kBatch || left < 64) {
      if (bad != 0 || found + pending > cells) return false;
      std::fill_n(words.data() + pending, 16, 0);
      convert(words.data(), pending, out + found);
      found += std::exchange(pending, 0);
    }
  }
  // Every separator follows a number, so this many leave no two numbers in one cell.
  return found == cells && (strict == 0 || (separators + 1 == cells && line.back() != separator));
}

}  // namespace

constexpr TextKernels kTextKernels{single_characters, whole_numbers};

}  // namespace gridpaths::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
const gridpaths::TextKernels& gridpaths::text_kernels(Isa isa) { return GRIDPATHS_FOR_ISA(isa, kTextKernels); }
#endif
