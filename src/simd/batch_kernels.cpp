#include "simd/batch_kernels.hpp"

#include <cstring>

#include "simd/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/batch_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gridpaths::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<uint64_t, kBatchLanes> kTag;
constexpr hn::RebindToFloat<decltype(kTag)> kDoubles;
constexpr size_t kStep = hn::MaxLanes(kTag);
using Vector = hn::Vec<decltype(kTag)>;

/// Most ranges are too short for the processor to see a stream in them.
HWY_INLINE void prefetch(const Transfer& transfer, const uint64_t* plane) {
  constexpr size_t kWordsInLine = 8, kMostWords = 256;
  for (size_t word = 0; word < HWY_MIN(size_t{transfer.size}, kMostWords); word += kWordsInLine) {
    for (const size_t at : transfer.at) __builtin_prefetch(plane + at + word);
  }
}

void gather(std::span<const Transfer> transfers, const uint64_t* plane, uint64_t* slots) {
  constexpr size_t kAhead = 3;
  for (size_t index = 0; index < transfers.size(); ++index) {
    if (index + kAhead < transfers.size()) prefetch(transfers[index + kAhead], plane);
    const Transfer transfer = transfers[index];
    uint64_t* const out = slots + transfer.slot * kBatchLanes;
    const auto lane = [&](size_t which) HWY_ATTR { return plane + transfer.at[which]; };
    size_t i = 0;
    for (; i + kStep <= transfer.size; i += kStep) {
      StoreInterleaved4(LoadU(kTag, lane(0) + i), LoadU(kTag, lane(1) + i), LoadU(kTag, lane(2) + i),
                        LoadU(kTag, lane(3) + i), kTag, out + i * kBatchLanes);
    }
    for (; i < transfer.size; ++i) {
      for (size_t which = 0; which < kBatchLanes; ++which) out[i * kBatchLanes + which] = lane(which)[i];
    }
  }
}

void scatter(std::span<const Transfer> transfers, const uint64_t* slots, uint64_t* plane) {
  for (const Transfer transfer : transfers) {
    const uint64_t* const in = slots + transfer.slot * kBatchLanes;
    const auto lane = [&](size_t which) HWY_ATTR { return plane + transfer.at[which]; };
    size_t i = 0;
    for (; i + kStep <= transfer.size; i += kStep) {
      Vector first, second, third, fourth;
      LoadInterleaved4(kTag, in + i * kBatchLanes, first, second, third, fourth);
      StoreU(first, kTag, lane(0) + i);
      StoreU(second, kTag, lane(1) + i);
      StoreU(third, kTag, lane(2) + i);
      StoreU(fourth, kTag, lane(3) + i);
    }
    for (; i < transfer.size; ++i) {
      for (size_t which = 0; which < kBatchLanes; ++which) lane(which)[i] = in[i * kBatchLanes + which];
    }
  }
}

// Each of these adds one vector of counts to another, and gathers in `tops` the bits that tell of an overflow.

/// For moduli up to 2^63, where the sign tells whether a sum has reached the modulus.
struct NarrowResidues {
  static HWY_INLINE void add(const Batch& batch, uint64_t* to, const uint64_t* from, Vector& /*tops*/) {
    const Vector sum = Add(Load(kTag, to), Load(kTag, from));
    const hn::RebindToSigned<decltype(kTag)> with_sign;
    const auto reduced = BitCast(with_sign, Sub(sum, Set(kTag, batch.modulus)));
    Store(BitCast(kTag, IfNegativeThenElse(reduced, BitCast(with_sign, sum), reduced)), kTag, to);
  }
};

/// A sum can pass 2^64, so this subtracts what the term lacks of the modulus.
struct WideResidues {
  static HWY_INLINE void add(const Batch& batch, uint64_t* to, const uint64_t* from, Vector& /*tops*/) {
    const Vector modulus = Set(kTag, batch.modulus);
    const Vector total = Load(kTag, to);
    const Vector lack = Sub(modulus, Load(kTag, from));
    Store(Add(Sub(total, lack), IfThenElseZero(Lt(total, lack), modulus)), kTag, to);
  }
};

struct Doubles {
  static HWY_INLINE void add(const Batch& /*batch*/, uint64_t* to, const uint64_t* from, Vector& /*tops*/) {
    Store(BitCast(kTag, Add(BitCast(kDoubles, Load(kTag, to)), BitCast(kDoubles, Load(kTag, from)))), kTag, to);
  }
};

/// A width of 0 stands for the batch's own.
template <size_t kWidth>
struct Digits {
  static HWY_INLINE void add(const Batch& batch, uint64_t* to, const uint64_t* from, Vector& tops) {
    Vector sum = Add(Load(kTag, to), Load(kTag, from));
    for (size_t plane = 1; plane < (kWidth == 0 ? batch.width : kWidth); ++plane) {
      Store(And(sum, Set(kTag, (uint64_t{1} << kBatchDigitBits) - 1)), kTag, to);
      to += batch.stride;
      from += batch.stride;
      sum = Add(Add(Load(kTag, to), Load(kTag, from)), hn::ShiftRight<kBatchDigitBits>(sum));
    }
    Store(sum, kTag, to);
    tops = Or(tops, sum);
  }
};

/// The arguments are copies, so that the compiler knows that no store changes them.
template <class Numbers>
HWY_NOINLINE bool run_with(std::span<const Instruction> program, const Batch batch) {
  Vector tops = Zero(kTag);
  for (const Instruction instruction : program) {
    uint64_t* const to = batch.words + instruction.to * kBatchLanes;
    const uint64_t* const from = batch.words + instruction.from * kBatchLanes;
    const size_t bytes = instruction.size * kBatchLanes * sizeof(uint64_t);
    const auto add = [&](size_t to_slot, size_t from_slot) HWY_ATTR {
      for (size_t lane = 0; lane < kBatchLanes; lane += kStep)
        Numbers::add(batch, to + to_slot * kBatchLanes + lane, from + from_slot * kBatchLanes + lane, tops);
    };
    switch (instruction.kind) {
      case Instruction::Kind::clear:
        for (size_t plane = 0; plane < batch.width; ++plane) std::memset(to + plane * batch.stride, 0, bytes);
        break;
      case Instruction::Kind::copy:
        for (size_t plane = 0; plane < batch.width; ++plane)
          std::memcpy(to + plane * batch.stride, from + plane * batch.stride, bytes);
        break;
      case Instruction::Kind::add:
        for (size_t slot = 0; slot < instruction.size; ++slot) add(slot, slot);
        break;
      case Instruction::Kind::add_mapped:
        for (const IndexPair pair : std::span(instruction.pairs, instruction.size)) add(pair.to, pair.from);
        break;
      case Instruction::Kind::add_mapped_backward:
        for (const IndexPair pair : std::span(instruction.pairs, instruction.size)) add(pair.from, pair.to);
        break;
    }
  }
  return AllTrue(kTag, Eq(hn::ShiftRight<kBatchDigitBits>(tops), Zero(kTag)));
}

bool run(std::span<const Instruction> program, const Batch& batch) {
  if (batch.kind == Batch::Kind::doubles) return run_with<Doubles>(program, batch);
  if (batch.kind == Batch::Kind::residues) {
    const bool narrow = batch.modulus != 0 && batch.modulus <= uint64_t{1} << 63;
    return narrow ? run_with<NarrowResidues>(program, batch) : run_with<WideResidues>(program, batch);
  }
  if (batch.width == 1) return run_with<Digits<1>>(program, batch);
  if (batch.width == 2) return run_with<Digits<2>>(program, batch);
  return batch.width == 3 ? run_with<Digits<3>>(program, batch) : run_with<Digits<0>>(program, batch);
}

}  // namespace

constexpr BatchKernels kBatchKernels{gather, run, scatter};

}  // namespace gridpaths::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
const gridpaths::BatchKernels& gridpaths::batch_kernels(Isa isa) { return GRIDPATHS_FOR_ISA(isa, kBatchKernels); }
#endif
