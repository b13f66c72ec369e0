#include "engine/avoiding/dense/program.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace gridpaths::avoiding {
namespace {

using Change = LinkPatterns::Change;
using Kind = Instruction::Kind;

class Compiler {
 public:
  Compiler(Program& program, const Window& window, int ends_left, int ends_right, const Schedule& schedule,
           LinkPatterns& patterns)
      : program_(program),
        window_(window),
        ends_left_(ends_left),
        ends_outside_(ends_left + ends_right),
        schedule_(schedule),
        patterns_(patterns),
        sets_(1U << window.width()),
        ranges_(size_t{2} * kPhases * sets_) {}

  void compile() {
    allocate();
    for (int col = 0; col < window_.width(); ++col) {
      if (col == 0 && !window_.begins_row) continue;
      each_phase([&](int phase) { col == 0 ? begin_row(phase) : cross(phase, col - 1); });
      if (col > 0) each_phase([&](int phase) { leave(phase, col - 1); });
      if (window_.columns[col].start) each_phase([&](int phase) { place_end(phase, col, kHasStart); });
      if (window_.columns[col].goal) each_phase([&](int phase) { place_end(phase, col, kHasGoal); });
    }
    if (window_.ends_row) each_phase([&](int phase) { leave(phase, window_.width() - 1); });
    for (Program::Array& array : program_.arrays) array.slot_after = range(array.name).slot;
  }

 private:
  struct Range {
    uint32_t slot, size;
  };

  template <class Visit>
  void each_phase(Visit visit) const {
    for (int phase = 0; phase < kPhases; ++phase) {
      if (window_.live[phase]) visit(phase);
    }
  }
  Range& range(ArrayName name) {
    if (name.phase == ArrayName::kFinished) return finished_;
    return ranges_[(2 * name.phase + (name.untouched ? 1 : 0)) * sets_ + name.set];
  }
  Range& all(int phase, uint32_t set) { return range({phase, false, set}); }
  Range& untouched(int phase, uint32_t set) { return range({phase, true, set}); }

  void allocate() {
    const auto take = [&](ArrayName name, uint32_t size) {
      if (size == 0) return;
      range(name) = {program_.slots, size};
      program_.arrays.push_back({name, size, program_.slots, 0});
      program_.slots += size;
    };
    if (ends_outside_ == 0) take({}, 1);
    each_phase([&](int phase) {
      std::vector<uint32_t> sizes(window_.width() + 1);
      for (int ends = 0; ends <= window_.width(); ++ends)
        sizes[ends] = patterns_.count(schedule_.families[phase], ends_outside_ + ends);
      for (uint32_t set = 0; set < sets_; ++set) take({phase, false, set}, sizes[std::popcount(set)]);
      for (uint32_t set = 0; set < sets_ / 2; ++set) take({phase, true, set}, sizes[std::popcount(set)]);
    });
  }

  void emit(Kind kind, Range to, Range from = {0, 0}) {
    if (to.size != 0) program_.instructions.push_back({kind, to.slot, from.slot, to.size});
  }
  /// Adds along the map of a change at `col`, where `others` are the window's other ends and `own` more stand there.
  void emit(Change change, int to_phase, Range to, int from_phase, Range from, uint32_t others, int col, int own) {
    if (to.size == 0 || from.size == 0) return;
    const std::span<const IndexPair> pairs = patterns_.map(
        change, schedule_.families[from_phase], schedule_.families[to_phase],
        ends_outside_ + std::popcount(others) + own, ends_left_ + std::popcount(others & ((1U << col) - 1)));
    if (pairs.empty()) return;
    program_.instructions.push_back(
        {Kind::add_mapped, to.slot, from.slot, static_cast<uint32_t>(pairs.size()), pairs.data()});
  }

  /// The states of `kept` are those in which the new cell has no street.
  void enter(Range& kept, Range& bare, bool required) {
    if (!required) return emit(Kind::copy, bare, kept);
    std::swap(kept, bare);
    emit(Kind::clear, kept);
  }

  void begin_row(int phase) {
    for (uint32_t others = 0; others < sets_ / 2; ++others)
      enter(all(phase, others << 1), untouched(phase, others), window_.columns[0].required);
  }

  /// Decides the street from `col` to the next column.
  void cross(int phase, int col) {
    const bool street = window_.columns[col].east;
    const Window::Column& next = window_.columns[col + 1];
    const bool finishes = next.may_finish && (phase == kHasBoth || schedule_.streets.cycles);
    for (uint32_t others = 0; others < sets_ / 4; ++others) {
      // One of the two cells has an end, which may move to the other.
      Range& left = all(phase, with_bits(others, col, 2, 1));
      Range& beside = untouched(phase, with_bits(others, col, 1, 1));
      if (street) {
        emit(Kind::add, all(phase, with_bits(others, col, 2, 2)), left);
        if (!next.required) emit(Kind::add, beside, left);
        std::swap(left, beside);
      } else {
        enter(left, beside, next.required);
      }
      // Neither has one, or both have.
      Range& neither = all(phase, with_bits(others, col, 2, 0));
      Range& bare = untouched(phase, with_bits(others, col, 1, 0));
      const Range both = all(phase, with_bits(others, col, 2, 3));
      if (street && finishes && others == 0) emit(Kind::add, finished_, both);
      if (street) emit(Change::open, phase, both, phase, bare, others, col, 0);
      enter(neither, bare, next.required);
      if (street) emit(Change::join, phase, neither, phase, both, others, col, 2);
    }
  }

  /// Drops the states in which an end hangs from a cell that has no street to the south.
  void leave(int phase, int col) {
    if (window_.columns[col].south) return;
    for (uint32_t others = 0; others < sets_ / 2; ++others) emit(Kind::clear, all(phase, with_bits(others, col, 1, 1)));
    for (uint32_t others = 0; others < sets_ / 4 && col + 1 < window_.width(); ++others)
      emit(Kind::clear, untouched(phase, with_bits(others, col, 1, 1)));
  }

  /// The start or the goal counts as one more street of its cell.
  void place_end(int phase, int col, int kind) {
    if ((phase & kind) != 0) return;
    const int later = phase | kind;
    const size_t first = program_.instructions.size();
    if (later == kHasBoth && window_.columns[col].may_finish) emit(Kind::add, finished_, all(phase, 1U << col));
    for (uint32_t others = 0; others < sets_ / 2; ++others) {
      const uint32_t with = with_bits(others, col, 1, 1);
      const uint32_t without = with_bits(others, col, 1, 0);
      emit(Change::open_loose, later, all(later, with), phase, untouched(phase, others), others, col, 0);
      emit(Change::stop, later, all(later, without), phase, all(phase, with), others, col, 1);
    }
    for (size_t index = first; index < program_.instructions.size(); ++index)
      program_.ends.push_back({index, col, kind});
  }

  Program& program_;
  const Window& window_;
  int ends_left_, ends_outside_;
  const Schedule& schedule_;
  LinkPatterns& patterns_;
  uint32_t sets_;
  std::vector<Range> ranges_;  ///< where each array is now; to exchange two arrays costs nothing
  Range finished_{};
};

}  // namespace

Layout::Layout(const Schedule& schedule, LinkPatterns& patterns) {
  for (int phase = 0; phase < kPhases; ++phase) {
    const int span = schedule.spans[phase];
    std::vector<size_t> sizes(span + 1);
    for (int ends = 0; ends <= span; ++ends) sizes[ends] = patterns.count(schedule.families[phase], ends);
    const uint32_t sets = span == 0 ? 0 : 1U << span;
    parts_[phase][0].sets = sets;
    parts_[phase][1].sets = sets / 2;
    std::vector<size_t>& offsets = offsets_[phase];
    offsets.resize(sets + 1);
    for (uint32_t set = 0; set < sets; ++set) offsets[set + 1] = offsets[set] + sizes[std::popcount(set)];
  }
  for (size_t untouched = 0; untouched < 2; ++untouched) {
    for (int phase = 0; phase < kPhases; ++phase) {
      Part& part = parts_[phase][untouched];
      part.first = size_;
      size_ += offsets_[phase][part.sets];
    }
  }
}

Program::Program(const Window& window, int ends_left, int ends_right, const Schedule& schedule,
                 LinkPatterns& patterns) {
  Compiler(*this, window, ends_left, ends_right, schedule, patterns).compile();
}

void Program::transpose() {
  std::vector<Instruction> forward = std::exchange(instructions, {});
  std::ranges::reverse(forward);
  for (const Instruction& step : forward) {
    if (step.kind != Kind::clear) {
      const Kind kind = step.kind == Kind::add_mapped ? Kind::add_mapped_backward : Kind::add;
      instructions.push_back({kind, step.from, step.to, step.size, step.pairs});
    }
    if (step.kind == Kind::clear || step.kind == Kind::copy)
      instructions.push_back({Kind::clear, step.to, 0, step.size});
  }
  for (Array& array : arrays) std::swap(array.slot_before, array.slot_after);
}

}  // namespace gridpaths::avoiding
