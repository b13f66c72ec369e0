#include "engine/sweep/strip.hpp"

#include <algorithm>

#include "model/moves.hpp"

namespace gridpaths {
namespace {

constexpr int64_t kVector = 64;

bool all_zero(const void* data, size_t size) {
  const auto* const bytes = static_cast<const char*>(data);
  return size == 0 || (bytes[0] == 0 && std::memcmp(bytes, bytes + 1, size - 1) == 0);
}

}  // namespace

Strip::Strip(const SweepPlan& plan, Isa isa, const std::vector<uint32_t>& recorded)
    : plan_(plan),
      mask_kernels_(mask_kernels(isa)),
      sum_kernels_(sum_kernels(isa)),
      halo_bytes_(round_up(plan.depth * static_cast<int64_t>(plan.packing.word()), kVector)),
      row_bytes_(halo_bytes_ + plan.lanes * plan.packing.word()),
      transposed_(plan.views.size() * plan.lanes / kGroup * Wavefront::kSteps) {
  const size_t word = plan.packing.word(), edge = plan.depth * word;
  wave_.packing = plan.packing;
  wave_.slots = plan.slots;
  wave_.slot_bytes = plan.pulls.size() * row_bytes_;
  wave_.plane = plan.slots * wave_.slot_bytes + row_bytes_;  // the last row holds the totals
  wave_.cols = plan.cols;
  wave_.skew_bits = plan.skew_bits;
  wave_.masks_reversed = plan.frame.col_sign < 0;
  for (const uint32_t state : plan.handed_down) {
    in_offsets_.push_back(row_offset(0, state) - edge);
    out_offsets_.push_back(in_offsets_.back() + plan.lanes * word);
  }
  for (const uint32_t state : recorded) history_offsets_.push_back(row_offset(0, state));
  const auto tap = [](const std::vector<size_t>& offsets, size_t bytes) {
    return Tap{offsets, bytes, nullptr, static_cast<size_t>(Wavefront::kSteps * offsets.size() * bytes + kVector)};
  };
  wave_.in = tap(in_offsets_, edge);
  wave_.out = tap(out_offsets_, edge);
  // With a stride that is a power of two, the steps of one lane would compete for a few places in the cache.
  wave_.history = tap(history_offsets_, plan.lanes * word | kVector);
}

void Strip::use_factors(const BandFactors& factors) {
  const size_t word = plan_.packing.word();
  band_factors_ = &factors;
  factor_stride_ = plan_.lanes * word | kVector;
  factors_.resize(plan_.factors * Wavefront::kSteps * factor_stride_);
  for (int number = 0; number < plan_.factors; ++number) {
    for (int64_t lane = 0; factors.is_constant(number) && lane < plan_.lanes; ++lane)
      std::memcpy(factors_of(number) + lane * word, factors.values(number), word);
  }
  wave_.ring = nullptr;
}

void Strip::transpose_factors(int number) {
  const auto transpose = [&]<class Word>(const Word* values) {
    for (int64_t lane = 0; lane < wave_.lanes; ++lane) {
      const Cell first = first_cell(lane);
      const Word* const row = values + (first.row - masks_->first) * plan_.cols;
      const int64_t begin = std::max<int64_t>(0, -first.col);
      const int64_t end = std::min(Wavefront::kSteps, plan_.cols - first.col);
      auto* const out = reinterpret_cast<Word*>(factors_of(number)) + lane;
      const size_t stride = factor_stride_ / sizeof(Word);
      for (int64_t step = begin; step < end; ++step) out[step * stride] = row[first.col + step];
    }
  };
  const std::byte* const values = band_factors_->values(number);
  plan_.packing.word() == 4 ? transpose(reinterpret_cast<const uint32_t*>(values))
                            : transpose(reinterpret_cast<const double*>(values));
}

Cell Strip::first_cell(int64_t lane) const {
  const int64_t leftmost = wave_.col - (lane << plan_.skew_bits) + (wave_.masks_reversed ? Wavefront::kSteps - 1 : 0);
  return plan_.mirror({strip_ * plan_.lanes + lane, leftmost});
}

const uint16_t* Strip::mask(int view) const {
  return view == Link::kAlways ? nullptr : &transposed_[view * plan_.lanes / kGroup * Wavefront::kSteps];
}

void Strip::bind_sums() {
  wave_.ring = ring_.data();
  const size_t states = plan_.pulls.size(), plane = wave_.plane;
  size_t terms = plan_.totalled.size() + 1;
  for (const auto& pulls : plan_.pulls) terms += pulls.size();
  // Far from any seed, a state that nothing enters stays zero. Its row is cleared only if a deep edge spills into it.
  const auto is_idle = [&](size_t state) {
    return !(wave_.seeded && plan_.seeded[state]) && plan_.pulls[state].empty();
  };
  terms_.clear();
  sums_.clear();
  terms_.reserve(terms * plan_.slots);
  size_t used = 0;
  const auto finish_sum = [&](std::byte* out, const uint16_t* seed) {
    sums_.push_back({out, plane, std::span(terms_).subspan(std::exchange(used, terms_.size())), seed});
  };
  for (int64_t slot = 0; slot < plan_.slots; ++slot) {
    const auto add_terms = [&](const std::vector<SweepPlan::Pull>& pulls) {
      for (const SweepPlan::Pull& pull : pulls) {
        const size_t source = row_offset((slot + plan_.slots - pull.lag) % plan_.slots, pull.source);
        if (is_idle(pull.source)) continue;
        Term& term =
            terms_.emplace_back(Term{&ring_[source - pull.down * plan_.packing.word()], plane, mask(pull.view)});
        if (pull.factor == SweepPlan::kNoFactor) continue;
        term.factors = factors_of(pull.factor);
        term.factor_stride = band_factors_->is_constant(pull.factor) ? 0 : factor_stride_;
      }
    };
    for (size_t order = 0; order < states; ++order) {
      const size_t state = plan_.direction == Direction::forward ? order : states - 1 - order;
      if (is_idle(state) && (plan_.depth <= 2 || std::ranges::count(plan_.handed_down, state) == 0)) continue;
      add_terms(plan_.pulls[state]);
      finish_sum(&ring_[row_offset(slot, state)],
                 wave_.seeded && plan_.seeded[state] ? mask(SweepPlan::kSeedView) : nullptr);
    }
    std::byte* const totals = &ring_[row_offset(plan_.slots, 0)];
    terms_.push_back({totals, plane, nullptr});
    add_terms(plan_.totals);
    finish_sum(totals, nullptr);
  }
  wave_.sums = sums_;
  wave_.sums_per_slot = sums_.size() / plan_.slots;
}

// A step may fill the spare plane, and then needs another.
void Strip::widen(size_t width) {
  wave_.width = std::max(wave_.width, width);
  ring_.extend((wave_.width + 2 * plan_.packing.spare_planes()) * wave_.plane);
  if (ring_.data() != wave_.ring) bind_sums();
}

void Strip::start(int64_t strip, const Masks& masks, bool seeds, bool totals) {
  strip_ = strip;
  masks_ = &masks;
  totals_ = totals;
  wave_.lanes = plan_.lanes_in(strip);
  if (std::exchange(wave_.seeded, seeds) != seeds) wave_.ring = nullptr;
  const auto is_entered = [&](uint32_t state) { return seeds || !plan_.pulls[state].empty(); };
  wave_.out.offsets = std::span(out_offsets_).first(std::ranges::count_if(plan_.handed_down, is_entered));
  wave_.width = 0;
  resting_ = true;
  ring_.clear();
  widen(plan_.packing.least_width());
  wave_.sums_used = wave_.sums_per_slot - (totals ? 0 : 1);
}

bool Strip::transpose_mask(int number) {
  const SweepPlan::View& view = plan_.views[number];
  const int64_t skew = int64_t{1} << plan_.skew_bits;
  const int64_t first = std::max<int64_t>(0, ((wave_.col - plan_.cols) >> plan_.skew_bits) + 1);
  const int64_t end = std::min(wave_.lanes, ((wave_.col + Wavefront::kSteps - 1) >> plan_.skew_bits) + 1);
  bool seeds = false;
  for (int64_t lane = first / kGroup * kGroup; lane < end; lane += kGroup) {
    const Cell cell = first_cell(lane) + view.away;
    const Skew parallelogram{masks_->bits(view.bit),      masks_->rows, plan_.cols,
                             cell.row - masks_->first,    cell.col,     plan_.frame.row_sign,
                             -skew * plan_.frame.col_sign};
    const auto words_of = [&](int which) {
      return &transposed_[(which * plan_.lanes + lane) / kGroup * Wavefront::kSteps];
    };
    uint16_t* const words = words_of(number);
    mask_kernels_.transpose(parallelogram, words);
    if (view.within != Link::kAlways)
      std::transform(words, words + Wavefront::kSteps, words_of(view.within), words, std::bit_and());
    seeds = seeds || (number == SweepPlan::kSeedView && !all_zero(words, Wavefront::kSteps * sizeof *words));
  }
  return seeds;
}

bool Strip::front_is_zero() const {
  for (size_t plane = 0; plane < wave_.width; ++plane) {
    for (const Sum& sum : sums_) {
      if (sum.out < &ring_[row_offset(plan_.slots, 0)] &&
          !all_zero(sum.out + plane * wave_.plane - halo_bytes_, row_bytes_))
        return false;
    }
  }
  return true;
}

void Strip::advance(int64_t chunk, Record* in, Record* out, Record* history) {
  wave_.col = chunk * Wavefront::kSteps - plan_.step_of(0, 0);
  wave_.slot = chunk * Wavefront::kSteps % plan_.slots;
  // Where no path comes, there is nothing to add.
  const bool seeds = wave_.seeded && transpose_mask(SweepPlan::kSeedView);
  resting_ = !seeds && (in == nullptr || in->is_zero) && (resting_ || front_is_zero());
  if (resting_) {
    if (out != nullptr) out->is_zero = true;
    if (history != nullptr) {
      history->planes.clear();
      history->planes.extend(wave_.width * wave_.history.plane);
      history->width = wave_.width;
    }
    return;
  }
  for (int view = SweepPlan::kTotalView; view < std::ssize(plan_.views); ++view) {
    if (totals_ || (view != SweepPlan::kTotalView && plan_.views[view].within != SweepPlan::kTotalView))
      transpose_mask(view);
  }
  for (int number = 0; number < plan_.factors; ++number) {
    if (!band_factors_->is_constant(number)) transpose_factors(number);
  }
  if (in != nullptr && in->is_zero) {
    in->width = 0;
    in->planes.clear();
  }
  if (in != nullptr) wave_.in.offsets = std::span(in_offsets_).first(in->is_zero ? in_offsets_.size() : in->states);
  widen(in != nullptr ? in->width : 0);

  const auto prepare = [&](const Tap& tap, Record* record) {
    constexpr size_t kRoomToGrow = 8;
    if (record == nullptr) return;
    if (record->width < wave_.width)
      record->planes.reset((wave_.width + kRoomToGrow * plan_.packing.spare_planes()) * tap.plane);
    record->planes.reset(wave_.width * tap.plane);
  };
  prepare(wave_.out, out);
  prepare(wave_.history, history);
  const auto attach = [&](Tap& tap, Record* record) {
    if (record != nullptr) record->planes.extend((wave_.width + plan_.packing.spare_planes()) * tap.plane);
    tap.record = record != nullptr ? record->planes.data() : nullptr;
  };
  wave_.end = std::min(Wavefront::kSteps, plan_.step_of(wave_.lanes - 1, plan_.cols) - chunk * Wavefront::kSteps);
  for (wave_.step = 0; wave_.step < wave_.end; widen(wave_.width)) {
    attach(wave_.in, in);
    attach(wave_.out, out);
    attach(wave_.history, history);
    sum_kernels_.advance(wave_);
  }
  for (Record* const record : {out, history}) {
    if (record != nullptr) record->width = wave_.width;
  }
  if (out == nullptr) return;
  out->states = wave_.out.offsets.size();
  out->is_zero = true;
  for (size_t plane = 0; plane < out->width && out->is_zero; ++plane)
    out->is_zero = all_zero(&out->planes[plane * wave_.out.plane], wave_.end * out->states * wave_.out.bytes);
}

void Strip::add_totals(Number& total) const {
  if (totals_)
    add_lanes(plan_.packing, {&ring_[row_offset(plan_.slots, 0)], wave_.plane, wave_.width}, wave_.lanes, total);
}

void Strip::save(Record& front) const {
  front.width = wave_.width;
  front.planes.assign(ring_.data(), wave_.width * wave_.plane);
}

void Strip::restore(const Record& front) {
  ring_.assign(front.planes.data(), front.planes.size());
  wave_.width = 0;
  resting_ = false;
  widen(front.width);
}

}  // namespace gridpaths
