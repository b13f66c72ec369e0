// Runs one list of additions on four sets of counts at once, a lane for each set.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "base/isa.hpp"

namespace gridpaths {

/// A slot holds one count of each set.
constexpr size_t kBatchLanes = 4;
/// An exact count has a digit of this many bits in each plane.
constexpr int kBatchDigitBits = 63;

/// Two indices, each within its own range of slots.
struct IndexPair {
  uint32_t from, to;
};

/// Changes the `size` slots from `to` on. The mapped kinds add along `size` pairs instead.
struct Instruction {
  enum class Kind : uint8_t { clear, copy, add, add_mapped, add_mapped_backward };

  Kind kind;
  uint32_t to, from, size;
  const IndexPair* pairs = nullptr;
};

/// A range of slots, and where each lane's counts lie in a plane.
struct Transfer {
  uint32_t slot, size;
  std::array<size_t, kBatchLanes> at;
};

struct Batch {
  enum class Kind { residues, doubles, digits };

  Kind kind;
  uint64_t modulus;  ///< of residues; 0 stands for 2^64
  uint64_t* words;   ///< the slots, one plane after another
  size_t stride;     ///< words from one plane to the next
  size_t width;      ///< how many planes; only digits have several
};

struct BatchKernels {
  void (*gather)(std::span<const Transfer> transfers, const uint64_t* plane, uint64_t* slots);
  /// Returns false, and leaves the slots unspecified, if a count needs one more digit.
  bool (*run)(std::span<const Instruction> program, const Batch& batch);
  void (*scatter)(std::span<const Transfer> transfers, const uint64_t* slots, uint64_t* plane);
};

const BatchKernels& batch_kernels(Isa isa);

}  // namespace gridpaths
