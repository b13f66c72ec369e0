#include "model/mask_reader.hpp"

#include <algorithm>
#include <cfloat>

#include "base/message.hpp"
#include "model/moves.hpp"
#include "model/sight.hpp"

namespace gridpaths {

double Feed::bytes() const {
  const double cell = static_cast<double>(model.layout.planes()) + (model.shape().kind == Shape::Kind::empty ? 1
                                                                    : model.rule->all_numbers_alike          ? 16
                                                                                                             : 4);
  return cell * static_cast<double>(std::min(rows + above + below, model.shape().rows)) *
         static_cast<double>(model.shape().cols);
}

MaskReader::MaskReader(Feed& feed)
    : feed_(feed),
      model_(feed.model),
      kernels_(mask_kernels(model_.job.isa())),
      classifier_(*model_.rule, model_.steps, model_.layout, kernels_) {
  band_.cols = model_.shape().cols;
  if (model_.rules.has_masks()) conditions_.emplace(model_);
}

bool MaskReader::next(Job::Worker& worker) {
  {
    // Another reader is mostly done sooner than a sleeping thread would wake.
    std::unique_lock lock(feed_.mutex, std::defer_lock);
    const auto patience = std::chrono::steady_clock::now() + std::chrono::microseconds(60);
    while (!lock.try_lock() && std::chrono::steady_clock::now() < patience) continue;
    if (!lock.owns_lock()) lock.lock();
    if (feed_.next == feed_.bands() || feed_.failed) return false;
    worker.position = feed_.next++;
    const int64_t own = worker.position * feed_.rows;
    band_.first = std::max<int64_t>(0, own - feed_.above);
    band_.rows = std::min(model_.shape().rows, own + feed_.rows + feed_.below) - band_.first;
    feed_.failed = true;
    model_.source->fetch(band_, std::max<int64_t>(0, own + feed_.rows - feed_.above));
    feed_.failed = !band_.fault.empty();
  }
  model_.source->decode(band_);
  const MaskLayout& layout = model_.layout;
  masks_.reset(band_.first, band_.rows, band_.cols, layout.planes());
  walls_ = classifier_.classify(band_, masks_);
  walls_ = raise_walls() || walls_;
  mark_ends(model_.starts, layout.start());
  mark_ends(model_.goals, layout.goal());
  if (model_.problem.starts.empty()) refuse_default_on_wall(model_.starts, "--start");
  if (model_.problem.goals.empty()) refuse_default_on_wall(model_.goals, "--goal");
  for (size_t via = 0; via < model_.vias.size(); ++via) {
    const std::optional<int64_t> cell = index_of(model_.vias[via]);
    if (!cell || !masks_.has(*cell, layout.free())) continue;
    masks_.clear(*cell, layout.no_via());
    masks_.set(*cell, layout.via(std::min(static_cast<int>(via), layout.vias - 1)));
  }
  if (model_.rule->descent != 0 && band_.has_bytes()) {
    widened_.reset(masks_.size());
    for (int64_t row = 0; row < band_.rows; ++row)
      std::copy_n(band_.byte_rows[row], band_.cols, &widened_[row * band_.cols]);
  }
  for (int step = 0; step < layout.steps; ++step) restrict_step(step);
  if (!model_.rule->scaled) close_streets();
  if (conditions_) conditions_->apply(band_, masks_);
  return true;
}

std::optional<int64_t> MaskReader::index_of(Cell cell) const {
  if (cell.row < band_.first || cell.row >= band_.first + band_.rows) return std::nullopt;
  return (cell.row - band_.first) * band_.cols + cell.col;
}

bool MaskReader::raise_walls() {
  if (!model_.walls.touches(band_.first, band_.first + band_.rows)) return false;
  named_.clear();
  named_.extend(masks_.size());
  model_.walls.mark(band_, named_.data(), 1);
  for (const std::span<uint8_t> plane : masks_.planes)
    kernels_.require(plane.data(), 0xFF, {named_.data(), 1}, false, plane.size());
  return true;
}

void MaskReader::mark_ends(const Selection& selection, int bit) {
  if (!selection.touches(band_.first, band_.first + band_.rows)) return;
  const Bits free = masks_.bits(model_.layout.free());
  if (selection.all) kernels_.mark(masks_.plane_of(bit), Masks::in_byte(bit), free, masks_.size());
  if (selection.all && !selection.by_value()) return;
  selection.mark(band_, masks_.plane_of(bit), Masks::in_byte(bit));
  if (walls_) kernels_.require(masks_.plane_of(bit), Masks::in_byte(bit), free, true, masks_.size());
}

void MaskReader::refuse_default_on_wall(const Selection& selection, std::string_view option) const {
  const Shape::Kind kind = model_.shape().kind;
  if (kind != Shape::Kind::map && kind != Shape::Kind::raster && kind != Shape::Kind::image) return;
  if (const std::optional<int64_t> cell = index_of(selection.cells[0]);
      cell && !masks_.has(*cell, model_.layout.free())) {
    refuse_input("the corner ", model_.numbering.text(selection.cells[0]), " is a wall; name a cell with ", option);
  }
}

/// The cells that a step may pass beside or see across: the free ones, and those past the end of a ragged row.
Bits MaskReader::cornerless_cells() {
  const Bits free = masks_.bits(model_.layout.free());
  if (!model_.shape().row_lengths) return free;
  cornerless_.assign(free.plane, masks_.size());
  for (int64_t row = 0; row < masks_.rows; ++row) {
    uint8_t* const cells = &cornerless_[row * masks_.cols];
    std::fill(cells + model_.shape().length_of(masks_.first + row), cells + masks_.cols, free.bit);
  }
  return {cornerless_.data(), free.bit};
}

void MaskReader::restrict_step(int step) {
  uint8_t* const plane = masks_.plane_of(step);
  const uint8_t bit = Masks::in_byte(step);
  const int64_t cols = masks_.cols, size = masks_.size();
  if (model_.problem.stop_at_goal && step < model_.first_steps) {
    kernels_.require(plane, bit, masks_.bits(model_.layout.goal()), false, size);
  }
  if (model_.rule->scaled) return;
  const auto clear = [&](int64_t begin, int64_t end) {
    for (uint8_t& cell : std::span(plane + begin, plane + end)) cell &= ~bit;
  };
  const Move offset = model_.steps[step].offset;
  if (std::abs(offset.down) >= masks_.rows || std::abs(offset.right) >= cols) return clear(0, size);

  // The rows lie end to end, so a step is one shift. What wraps round a side is cleared first.
  for (int64_t col = offset.right < 0 ? 0 : cols - offset.right; col < (offset.right < 0 ? -offset.right : cols);
       ++col) {
    for (int64_t cell = col; cell < size; cell += cols) plane[cell] &= ~bit;
  }
  const int64_t shift = offset.down * cols + offset.right;
  const int64_t begin = std::max<int64_t>(0, -shift), end = std::min(size, size - shift);
  clear(0, begin);
  clear(end, size);
  if (walls_) kernels_.require(plane + begin, bit, masks_.bits(model_.layout.free(), begin + shift), true, end - begin);
  const Move way = model_.steps[step].way;
  if (walls_ && (model_.problem.moves_need_sight || is_diagonal_step(way))) {
    const Bits cornerless = cornerless_cells();
    all_on_sight_line(way, model_.cut_corners, [&](Move part) {
      // A diagonal step that wraps passes cells on the far side.
      if (way != offset) part = {part.down == 0 ? 0 : offset.down, part.right == 0 ? 0 : offset.right};
      const Bits beside{cornerless.plane + begin + part.down * cols + part.right, cornerless.bit};
      kernels_.require(plane + begin, bit, beside, true, end - begin);
      return true;
    });
  }
  if (model_.rule->descent != 0) compare_heights(step, begin, end - begin, shift);
}

void MaskReader::compare_heights(int step, int64_t begin, int64_t size, int64_t shift) {
  uint8_t* const plane = masks_.plane_of(step) + begin;
  const Real by = model_.problem.by.value_or(0);
  const auto compare = [&]<class Height>(const Height* heights) {
    const Height *from = heights + begin, *to = from + shift;
    if (model_.rule->descent < 0) std::swap(from, to);
    Descent<Height> descent{from, to, 0, band_.single_precision ? FLT_EPSILON : DBL_EPSILON};
    if constexpr (std::is_integral_v<Height>) {
      const std::optional<int64_t> whole = by.whole_within(0, UINT32_MAX);
      if (!whole) descent.low = descent.high;
      descent.by = static_cast<Height>(static_cast<uint32_t>(whole.value_or(0)));
    } else {
      descent.by = static_cast<Height>(by);
    }
    std::get<RequireDescent<Height>>(kernels_.require_descent)(plane, Masks::in_byte(step), descent, size);
  };
  if (band_.type == Band::Type::real) return compare(band_.cells<double>());
  if (band_.type == Band::Type::wide) return compare(band_.cells<Real>());
  compare(band_.has_bytes() ? widened_.data() : band_.cells<int32_t>());
}

void MaskReader::close_streets() {
  const auto first = std::ranges::lower_bound(model_.closed, std::pair(Cell{band_.first, 0}, Cell{}));
  for (const auto& [from, to] : std::span(first, model_.closed.end())) {
    const std::optional<int64_t> cell = index_of(from);
    if (!cell) break;
    for (int step = 0; step < model_.layout.steps; ++step) {
      if (model_.steps[step].offset == to - from) masks_.clear(*cell, step);
    }
  }
}

}  // namespace gridpaths
