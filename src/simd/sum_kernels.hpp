// Adds counts, a lane for each cell. This is all the arithmetic that the sweep and the layers do.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "base/isa.hpp"

namespace gridpaths {

/// How a count lies in its lane: as one word in each of `width` planes.
struct Packing {
  enum class Kind {
    residue32,  ///< for moduli up to 2^31
    residue64,
    floats,  ///< a mantissa and a binary exponent, both double
    limbs,   ///< digits in base 2^radix, which may be a little too large; one spare plane takes the top carry
  };

  Kind kind = Kind::limbs;
  uint64_t modulus = 0;
  int radix = 0;            ///< of limbs; for weighted residues, the bits of the modulus
  bool weighted = false;    ///< terms may have factors; only a Wavefront of `residue32` or `floats` takes those
  uint32_t reciprocal = 0;  ///< for weighted residues: 4^radix over the modulus

  /// What the exponents of weighted floats are too high by.
  static constexpr int64_t kBias = int64_t{1} << 44;
  /// Of weighted residues.
  static constexpr uint64_t kLargestModulus = UINT32_MAX / 3;

  [[nodiscard]] size_t word() const { return kind == Kind::residue32 ? 4 : 8; }
  [[nodiscard]] size_t least_width() const { return kind == Kind::floats ? 2 : 1; }
  [[nodiscard]] size_t spare_planes() const { return kind == Kind::limbs ? 1 : 0; }
};

/// Lanes are masked, and computed, this many at a time.
constexpr int64_t kGroup = 16;

inline int64_t round_up(int64_t value, int64_t unit) { return (value + unit - 1) / unit * unit; }

struct Term {
  const std::byte* values;             ///< at lane 0 of plane 0
  size_t plane;                        ///< bytes from one plane to the next
  const uint16_t* mask;                ///< a word for each group; null takes every lane
  const std::byte* factors = nullptr;  ///< a word for each lane, at the first step of a wavefront
  size_t factor_stride = 0;            ///< bytes from one step to the next, in the order of the masks
};

/// out = the terms, plus one in the lanes of `seed`.
struct Sum {
  std::byte* out;
  size_t plane;
  std::span<const Term> terms;
  const uint16_t* seed = nullptr;
};

/// Which groups to compute. Group g has word `mask_shift + g * mask_stride` of each mask.
struct Groups {
  int64_t first, end;
  int64_t mask_shift = 0, mask_stride = 1;
  bool planes_alike = false;  ///< as far apart in every term as in the sum, which saves address arithmetic
};

/// Copies some lanes of some states between the ring and a record of each step.
struct Tap {
  std::span<const size_t> offsets;  ///< of each state's lanes, within a slot of the ring
  size_t bytes = 0;                 ///< for each state
  std::byte* record = nullptr;
  size_t plane = 0;
};

/// Steps of a wavefront. Each fills one slot of a ring from the slots before it.
struct Wavefront {
  static constexpr int64_t kSteps = 64;

  Packing packing;
  std::span<const Sum> sums;  ///< `sums_per_slot` for each slot
  size_t sums_per_slot = 0, sums_used = 0;
  bool seeded = false;
  std::byte* ring = nullptr;
  size_t slots = 0, slot_bytes = 0, plane = 0;
  Tap in, out, history;
  /// At step s, lane k is at column `col + s - k * 2^skew_bits`.
  int64_t col = 0, cols = 0, lanes = 0;
  int skew_bits = 0;
  bool masks_reversed = false;

  int64_t step = 0, end = kSteps;
  size_t slot = 0, width = 1;
};

struct SumKernels {
  /// Returns whether the spare plane is now needed.
  bool (*sum)(const Packing& packing, const Sum& sum, const Groups& groups, size_t width);
  /// Zeroes the same few bytes of each plane.
  void (*clear)(std::byte* first, size_t bytes, size_t plane, size_t planes);
  /// Advances to `end`, or through the first step that widens the numbers, by one plane.
  void (*advance)(Wavefront& wavefront);
};

const SumKernels& sum_kernels(Isa isa);

}  // namespace gridpaths
