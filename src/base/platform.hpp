// What the code assumes of the machine, checked at compile time.
//
// It does not assume that `long`, `size_t` or GMP's limbs have 64 bits: in WebAssembly all three have 32, and on a Mac
// `int64_t` is not `long`. Use base/integers.hpp to pass 64 bits to or from GMP. Nor does it assume that `long double`
// is wider than `double`, which on a Mac it is not. The calls that only Linux has are behind base/system.hpp and
// base/buffer.hpp.
#pragma once

#include <bit>
#include <cfloat>
#include <cstddef>
#include <limits>

#ifndef __SIZEOF_INT128__
#error "gridpaths needs a compiler with 128-bit integers: GCC or clang, for a 64-bit processor or WebAssembly"
#endif
#ifdef __FAST_MATH__
#error "gridpaths marks cells without data by NaN and relies on exact rounding, so it cannot be built with -ffast-math"
#endif

namespace gridpaths {

static_assert(std::endian::native == std::endian::little, "text and masks are read a word at a time, low byte first");
static_assert(std::numeric_limits<double>::is_iec559, "exponents are taken from the bits of doubles");
static_assert(FLT_EVAL_METHOD == 0, "results are the same everywhere only if each operation rounds to its own type");
static_assert(sizeof(int) == 4 && sizeof(size_t) >= 4);

/// Whether a process can start threads. A page from a static host cannot.
#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
constexpr bool kHasThreads = false;
#else
constexpr bool kHasThreads = true;
#endif

}  // namespace gridpaths
