#include "engine/states/cell_words.hpp"

#include <atomic>

#include "model/mask_reader.hpp"
#include "simd/state_kernels.hpp"

namespace gridpaths {
namespace {

constexpr size_t kValues = 1 << 16;

/// Turns the rows of bands into words. Each thread needs its own.
class Packer {
 public:
  Packer(const Model& model, bool with_values, int64_t modulus)
      : model_(model), with_values_(with_values), modulus_(modulus), seen_(kValues) {}

  /// For the cells of the band from `first` on. False if their values do not fit.
  bool pack(MaskReader& reader, int64_t first, int64_t size, uint32_t* words) {
    const Masks& masks = reader.masks();
    const MaskKernels& kernels = mask_kernels(model_.job.isa());
    bits_.clear();
    bits_.extend(2 * size);
    const auto take = [&](int from, int64_t shift, int to) {
      const int64_t begin = std::max<int64_t>(0, shift - first);
      if (begin < size)
        kernels.mark(&bits_[to / 8 * size + begin], Masks::in_byte(to), masks.bits(from, first + begin - shift),
                     size - begin);
    };
    for (int step = 0; step < model_.layout.steps; ++step) {
      const Move offset = model_.steps[step].offset;
      if (model_.fits(offset)) take(step, offset.down * masks.cols + offset.right, step);
    }
    take(model_.layout.start(), 0, std::countr_zero(CellWord::kStart));
    take(model_.layout.goal(), 0, std::countr_zero(CellWord::kGoal));
    values_.clear();
    values_.extend(size);
    if (with_values_ && !read_values(reader, first, size)) return false;
    const uint8_t* const low = bits_.data();
    const uint8_t* const high = low + size;
    const uint16_t* const values = values_.data();
    for (int64_t cell = 0; cell < size; ++cell)
      words[cell] = uint32_t{values[cell]} << CellWord::kValueShift | high[cell] << 8 | low[cell];
    return true;
  }

  [[nodiscard]] const Buffer<uint8_t>& seen() const { return seen_; }

 private:
  bool read_values(MaskReader& reader, int64_t first, int64_t size) {
    const Bits free = reader.masks().bits(model_.layout.free());
    if (!cells_.read(reader.band(), free, !cells_are_numbers(model_.problem), model_.job.isa()) ||
        cells_.denominator != 1)
      return false;
    const bool reduces = modulus_ != 0 && !cells_.range.within({0, modulus_ - 1});
    if (!reduces && !cells_.range.within({INT16_MIN, INT16_MAX})) return false;
    const expr::Column column = cells_.from(first);
    const auto narrow = [&]<class Value>(const Value* cells) {
      uint16_t* const values = values_.data();
      const auto modulus = static_cast<std::conditional_t<sizeof(Value) == 8, int64_t, int32_t>>(modulus_);
      if (reduces) {
        for (int64_t cell = 0; cell < size; ++cell) values[cell] = static_cast<uint16_t>(cells[cell] % modulus);
      } else {
        std::copy_n(cells, size, values);
      }
    };
    if (column.kind == expr::Column::Kind::bytes) narrow(static_cast<const uint8_t*>(column.data));
    if (column.kind == expr::Column::Kind::int32) narrow(static_cast<const int32_t*>(column.data));
    if (column.kind == expr::Column::Kind::int64) narrow(static_cast<const int64_t*>(column.data));
    // Once every value of the range has been seen, there is nothing to learn.
    const expr::Interval range =
        reduces ? expr::Interval{cells_.range.least < 0 ? 1 - modulus_ : 0, modulus_ - 1} : cells_.range;
    int64_t unseen = range.least;
    while (unseen <= range.most && seen_[static_cast<uint16_t>(unseen)] != 0) ++unseen;
    uint8_t* const seen = seen_.data();
    const uint16_t* const values = values_.data();
    for (int64_t cell = 0; unseen <= range.most && cell < size; ++cell) {
      if ((free.plane[first + cell] & free.bit) != 0) seen[values[cell]] = 1;
    }
    return true;
  }

  const Model& model_;
  bool with_values_;
  int64_t modulus_;
  BandCells cells_;
  Buffer<uint8_t> bits_, seen_;
  Buffer<uint16_t> values_;
};

}  // namespace

std::optional<CellWords> read_cell_words(const Model& model, bool with_values, int64_t modulus) {
  constexpr int64_t kCellsPerBand = 30'000;
  const Shape& shape = model.shape();
  model.source->confirm();
  CellWords grid{Buffer<uint32_t>(shape.rows * shape.cols)};
  Feed feed{model, std::max({kCellsPerBand / shape.cols, 8 * model.depth(), int64_t{1}}), model.depth(), 0};
  Buffer<uint8_t> seen(kValues);
  std::mutex mutex;
  std::atomic<bool> fits = true;
  model.job.in_parallel(model.job.threads_for(3e-9 * shape.cells(), feed.bands()), [&](Job::Worker& worker) {
    Packer packer(model, with_values, modulus);
    for (MaskReader reader(feed); fits && reader.next(worker);) {
      const int64_t first = worker.position * feed.rows;
      const int64_t rows = std::min(feed.rows, shape.rows - first);
      model.job.tick(static_cast<double>(first) / static_cast<double>(shape.rows));
      if (!packer.pack(reader, (first - reader.masks().first) * shape.cols, rows * shape.cols,
                       &grid.words[first * shape.cols]))
        fits = false;
    }
    const std::scoped_lock lock(mutex);
    std::ranges::transform(seen, packer.seen(), seen.begin(), std::bit_or());
  });
  if (!fits) return std::nullopt;
  model.finish_reading();
  for (size_t value = 0; value < kValues; ++value) {
    if (seen[value] != 0) grid.values.push_back(static_cast<int16_t>(value));
  }
  if (grid.values.empty()) grid.values = {0};
  return grid;
}

}  // namespace gridpaths
