#include "engine/sweep/strip.hpp"

#include <algorithm>
#include <map>

#include "base/sorted.hpp"
#include "model/moves.hpp"

namespace gridpaths {
namespace {

constexpr int64_t kDeepestLink = 32, kWidestLink = 64, kVector = 64;

int64_t round_up(int64_t value, int64_t unit) { return (value + unit - 1) / unit * unit; }

}  // namespace

std::optional<Frame> frame_of(const Machine& machine) {
  for (const Frame frame : {Frame{1, 1}, Frame{1, -1}, Frame{-1, 1}, Frame{-1, -1}}) {
    const auto advances = [&](const Link& link) {
      const Move move{link.offset.down * frame.row_sign, link.offset.right * frame.col_sign};
      if (move.down > kDeepestLink || std::abs(move.right) > kWidestLink) return false;
      return move == Move{} ? link.from < link.to : move > Move{};
    };
    if (std::ranges::all_of(machine.links, advances)) return frame;
  }
  return std::nullopt;
}

SweepPlan::SweepPlan(const Machine& machine, MaskLayout layout, int64_t row_count, int64_t col_count, Direction way,
                     const Arithmetic& arithmetic)
    : rows(row_count),
      cols(col_count),
      direction(way),
      frame(*frame_of(machine)),
      pulls(machine.states.size()),
      seeded(machine.states.size()) {
  const bool forward = direction == Direction::forward;
  const auto in_frame = [signs = frame](Move move) {
    return Move{move.down * signs.row_sign, move.right * signs.col_sign};
  };
  if (!forward) frame = {-frame.row_sign, -frame.col_sign};
  // Wide numbers fill the first-level cache sooner, but many links outgrow it anyway.
  lanes = std::min<int64_t>(arithmetic.kind == Arithmetic::Kind::exact && machine.links.size() < 16 ? 64 : 128,
                            round_up(rows, kGroup));
  for (const Link& link : machine.links) {
    const Move move = in_frame(link.offset);
    while (move.down > 0 && move.right + (move.down << skew_bits) < 1) ++skew_bits;
    depth = std::max(depth, move.down);
  }

  views = {{forward ? layout.start() : layout.goal()}, {forward ? layout.goal() : layout.start()}};
  std::map<View, int> numbers;
  for (const Link& link : machine.links) {
    const Move move = in_frame(link.offset);
    Pull pull{forward ? link.from : link.to, move.down, move.right + (move.down << skew_bits), Link::kAlways};
    if (link.bit != Link::kAlways) {
      const auto [entry, is_new] = numbers.try_emplace({link.bit, forward ? -link.offset : Move{}}, views.size());
      if (is_new) views.push_back(entry->first);
      pull.view = entry->second;
    }
    pulls[forward ? link.to : link.from].push_back(pull);
    slots = std::max(slots, pull.lag + 1);
    if (pull.down > 0) handed_down.push_back(pull.source);
  }
  sort_distinct(handed_down);
  size_t terms = 0;
  for (uint32_t state = 0; state < machine.states.size(); ++state) {
    const bool initial = state == machine.initial, accepts = machine.states[state].accepts;
    seeded[state] = forward ? initial : accepts;
    if (forward ? accepts : initial) totalled.push_back(state);
    terms = std::max({terms, pulls[state].size(), totalled.size() + 1});
  }
  packing = packing_for(arithmetic, terms);
}

Cost SweepPlan::cost(double words) const {
  constexpr double kSecondsPerTerm = 3e-11;
  auto terms = static_cast<double>(pulls.size());
  for (const std::vector<Pull>& some : pulls) terms += static_cast<double>(some.size());
  const auto length = static_cast<double>(cols + kGroup);
  const auto edge = strips() == 1 ? 0 : length * static_cast<double>(depth * handed_down.size());
  const double front = static_cast<double>(slots * (lanes + kDeepestLink)) * static_cast<double>(pulls.size());
  return {kSecondsPerTerm * static_cast<double>(round_up(rows, kGroup)) * length * terms * words,
          16 * words * (edge + 2 * front) + (strips() == 1 ? 0 : 8 * length)};
}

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
    return Tap{offsets, bytes, nullptr, Wavefront::kSteps * offsets.size() * bytes + kVector};
  };
  wave_.in = tap(in_offsets_, edge), wave_.out = tap(out_offsets_, edge);
  // With a stride that is a power of two, the steps of one lane would compete for a few places in the cache.
  wave_.history = tap(history_offsets_, plan.lanes * word | kVector);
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
  const auto is_idle = [&](size_t state) { return !wave_.seeded && plan_.pulls[state].empty(); };
  terms_.clear(), sums_.clear();
  terms_.reserve(terms * plan_.slots);
  const auto finish_sum = [&](std::byte* out, size_t count, const uint16_t* seed) {
    sums_.push_back({out, plane, std::span(terms_).last(count), seed});
  };
  for (int64_t slot = 0; slot < plan_.slots; ++slot) {
    for (size_t order = 0; order < states; ++order) {
      const size_t state = plan_.direction == Direction::forward ? order : states - 1 - order;
      if (is_idle(state) && plan_.depth <= 1) continue;
      const size_t first = terms_.size();
      for (const SweepPlan::Pull& pull : plan_.pulls[state]) {
        if (is_idle(pull.source)) continue;
        const size_t source = row_offset((slot + plan_.slots - pull.lag) % plan_.slots, pull.source);
        terms_.push_back({&ring_[source - pull.down * plan_.packing.word()], plane, mask(pull.view)});
      }
      finish_sum(&ring_[row_offset(slot, state)], terms_.size() - first,
                 wave_.seeded && plan_.seeded[state] ? mask(SweepPlan::kSeedView) : nullptr);
    }
    std::byte* const totals = &ring_[row_offset(plan_.slots, 0)];
    terms_.push_back({totals, plane, nullptr});
    for (const uint32_t state : plan_.totalled)
      terms_.push_back({&ring_[row_offset(slot, state)], plane, mask(SweepPlan::kTotalView)});
    finish_sum(totals, plan_.totalled.size() + 1, nullptr);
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
  strip_ = strip, masks_ = &masks, totals_ = totals;
  wave_.lanes = plan_.lanes_in(strip);
  if (std::exchange(wave_.seeded, seeds) != seeds) wave_.ring = nullptr;
  wave_.width = 0;
  ring_.clear();
  widen(plan_.packing.least_width());
  wave_.sums_used = wave_.sums_per_slot - (totals ? 0 : 1);
}

void Strip::transpose_masks() {
  const int64_t skew = int64_t{1} << plan_.skew_bits;
  const int64_t first = std::max<int64_t>(0, ((wave_.col - plan_.cols) >> plan_.skew_bits) + 1);
  const int64_t end = std::min(wave_.lanes, ((wave_.col + Wavefront::kSteps - 1) >> plan_.skew_bits) + 1);
  for (int64_t lane = first / kGroup * kGroup; lane < end; lane += kGroup) {
    for (int view = 0; view < std::ssize(plan_.views); ++view) {
      if ((view == SweepPlan::kSeedView && !wave_.seeded) || (view == SweepPlan::kTotalView && !totals_)) continue;
      const int64_t leftmost = wave_.col - lane * skew + (wave_.masks_reversed ? Wavefront::kSteps - 1 : 0);
      const Cell cell = plan_.mirror({strip_ * plan_.lanes + lane, leftmost}) + plan_.views[view].away;
      const Skew parallelogram{masks_->bits(plan_.views[view].bit),
                               masks_->rows,
                               plan_.cols,
                               cell.row - masks_->first,
                               cell.col,
                               plan_.frame.row_sign,
                               -skew * plan_.frame.col_sign};
      mask_kernels_.transpose(parallelogram, &transposed_[(view * plan_.lanes + lane) / kGroup * Wavefront::kSteps]);
    }
  }
}

void Strip::advance(int64_t chunk, Record* in, Record* out, Record* history) {
  wave_.col = chunk * Wavefront::kSteps - plan_.step_of(0, 0);
  wave_.slot = chunk * Wavefront::kSteps % plan_.slots;
  transpose_masks();
  widen(in != nullptr ? in->width : 0);
  const auto prepare = [&](const Tap& tap, Record* record) {
    constexpr size_t kRoomToGrow = 8;
    if (record == nullptr) return;
    if (record->width < wave_.width)
      record->planes.reset((wave_.width + kRoomToGrow * plan_.packing.spare_planes()) * tap.plane);
    record->planes.reset(wave_.width * tap.plane);
  };
  prepare(wave_.out, out), prepare(wave_.history, history);
  const auto attach = [&](Tap& tap, Record* record) {
    if (record != nullptr) record->planes.extend((wave_.width + plan_.packing.spare_planes()) * tap.plane);
    tap.record = record != nullptr ? record->planes.data() : nullptr;
  };
  for (wave_.step = 0; wave_.step < Wavefront::kSteps; widen(wave_.width)) {
    attach(wave_.in, in), attach(wave_.out, out), attach(wave_.history, history);
    sum_kernels_.advance(wave_);
  }
  for (Record* const record : {out, history}) {
    if (record != nullptr) record->width = wave_.width;
  }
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
  widen(front.width);
}

}  // namespace gridpaths
