#pragma once

#include <optional>
#include <vector>

#include "engine/sweep/factors.hpp"
#include "engine/sweep/sweep_plan.hpp"
#include "model/masks.hpp"
#include "number/totals.hpp"

namespace gridpaths {

/// Some lanes of some states, at each step of a chunk.
struct Record {
  Buffer<std::byte> planes;
  size_t width = 0;
  size_t states = 0;     ///< of an edge: how many of those handed down it holds
  bool is_zero = false;  ///< of an edge, whose planes then mean nothing
};

/// The numbers in one thread's front.
class Strip {
 public:
  /// A history holds all lanes of `recorded`.
  Strip(const SweepPlan& plan, Isa isa, const std::vector<uint32_t>& recorded);

  /// Where the plan has factors, they come from here, for the same band as the masks.
  void use_factors(const BandFactors& factors);

  /// `totals` may be false if no cell of the strip needs them, and `seeds` if none of the edge above it does either.
  void start(int64_t strip, const Masks& masks, bool seeds, bool totals);
  /// Any of the records may be null. `in` may be widened.
  void advance(int64_t chunk, Record* in, Record* out, Record* history);
  void add_totals(Number& total) const;

  [[nodiscard]] Packed recorded(const Record& history, int64_t step, size_t state_index, int64_t lane) const {
    const Tap& tap = wave_.history;
    return {history.planes.data() + (step * tap.offsets.size() + state_index) * tap.bytes + lane * plan_.packing.word(),
            tap.plane, history.width};
  }

  [[nodiscard]] size_t state_stride() const { return wave_.history.bytes; }
  [[nodiscard]] size_t step_stride() const { return wave_.history.offsets.size() * state_stride(); }

  /// The front between two chunks, to return to within the same strip.
  void save(Record& front) const;
  void restore(const Record& front);

 private:
  void widen(size_t width);
  void bind_sums();
  /// For this chunk. Returns whether it is the view of the seeds, and has any.
  bool transpose_mask(int number);
  /// The leftmost of the cells that a lane crosses in this chunk.
  [[nodiscard]] Cell first_cell(int64_t lane) const;
  void transpose_factors(int number);
  [[nodiscard]] std::byte* factors_of(int number) { return &factors_[number * Wavefront::kSteps * factor_stride_]; }
  [[nodiscard]] bool front_is_zero() const;
  [[nodiscard]] size_t row_offset(size_t slot, size_t state) const {
    return slot * wave_.slot_bytes + state * row_bytes_ + halo_bytes_;
  }
  [[nodiscard]] const uint16_t* mask(int view) const;

  const SweepPlan& plan_;
  const MaskKernels& mask_kernels_;
  const SumKernels& sum_kernels_;
  size_t halo_bytes_, row_bytes_;
  std::vector<size_t> in_offsets_, out_offsets_, history_offsets_;
  Buffer<std::byte> ring_;
  Buffer<uint16_t> transposed_;
  const BandFactors* band_factors_ = nullptr;
  Buffer<std::byte> factors_;  ///< for each, the lanes at each step of this chunk
  size_t factor_stride_ = 0;
  std::vector<Term> terms_;
  std::vector<Sum> sums_;
  Wavefront wave_;
  const Masks* masks_ = nullptr;
  int64_t strip_ = 0;
  bool totals_ = false;
  bool resting_ = false;  ///< the front is known to be zero
};

}  // namespace gridpaths
