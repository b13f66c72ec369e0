// The sweep cuts the grid into strips of rows. Within one, each row has a lane and lags behind the row above, so that
// no lane waits for another. The slanted front crosses the strip in chunks of 64 steps.
#pragma once

#include <optional>
#include <vector>

#include "engine/method.hpp"
#include "model/machine.hpp"
#include "model/masks.hpp"
#include "number/totals.hpp"

namespace gridpaths {

/// The mirror image of the grid in which every link goes down, or else right.
struct Frame {
  int64_t row_sign = 1, col_sign = 1;
};

/// For the forward direction. Nothing if there is none, or if links reach too far for a sweep.
std::optional<Frame> frame_of(const Machine& machine);

/// What all the strips of one sweep share.
struct SweepPlan {
  /// A mask bit, read at an offset from the cell that is being summed.
  struct View {
    int bit;
    Move away;
    friend auto operator<=>(const View&, const View&) = default;
  };
  struct Pull {
    uint32_t source;
    int64_t down, lag;  ///< in lanes and in steps
    int view;           ///< or Link::kAlways
  };
  static constexpr int kSeedView = 0, kTotalView = 1;

  SweepPlan(const Machine& machine, MaskLayout layout, int64_t row_count, int64_t col_count, Direction way,
            const Arithmetic& arithmetic);

  [[nodiscard]] int64_t strips() const { return (rows + lanes - 1) / lanes; }
  [[nodiscard]] int64_t lanes_in(int64_t strip) const { return std::min(lanes, rows - strip * lanes); }
  [[nodiscard]] int64_t chunks(int64_t strip) const {
    return step_of(lanes_in(strip) - 1, cols - 1) / Wavefront::kSteps + 1;
  }
  /// A strip's chunk needs the edge that the strip before left this many chunks later.
  [[nodiscard]] int64_t lead() const { return (lanes << skew_bits) / Wavefront::kSteps; }
  [[nodiscard]] int64_t step_of(int64_t lane, int64_t col) const { return col + ((lane + depth) << skew_bits); }
  /// Between the grid and the frame, either way.
  [[nodiscard]] Cell mirror(Cell cell) const {
    return {frame.row_sign > 0 ? cell.row : rows - 1 - cell.row, frame.col_sign > 0 ? cell.col : cols - 1 - cell.col};
  }
  [[nodiscard]] Cost cost(double words) const;

  int64_t rows, cols;
  Direction direction;
  Frame frame;
  Packing packing;
  int64_t lanes = 0, depth = 0, slots = 1;
  int skew_bits = 0;
  std::vector<View> views;
  std::vector<std::vector<Pull>> pulls;         ///< for each state
  std::vector<bool> seeded;                     ///< for each state
  std::vector<uint32_t> totalled, handed_down;  ///< states
};

/// Some lanes of some states, at each step of a chunk.
struct Record {
  Buffer<std::byte> planes;
  size_t width = 0;
};

/// The numbers in one thread's front.
class Strip {
 public:
  /// A history holds all lanes of `recorded`.
  Strip(const SweepPlan& plan, Isa isa, const std::vector<uint32_t>& recorded);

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
  void transpose_masks();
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
  std::vector<Term> terms_;
  std::vector<Sum> sums_;
  Wavefront wave_;
  const Masks* masks_ = nullptr;
  int64_t strip_ = 0;
  bool totals_ = false;
};

}  // namespace gridpaths
