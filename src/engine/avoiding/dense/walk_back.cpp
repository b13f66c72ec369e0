// Finds the path of an index by going back through the dense frontier's additions.
#include <algorithm>
#include <bit>

#include "base/with_key.hpp"
#include "engine/avoiding/dense/dense.hpp"

namespace gridpaths::avoiding {
namespace {

/// One term of a count: the slot that it came from, and where on the way it got its start and goal.
struct Term {
  uint32_t slot;
  int start = -1, goal = -1;
};

/// The slots before the program whose counts add up to that of `slot` after it.
std::vector<Term> terms_of(const Program& program, uint32_t slot) {
  std::vector<Term> terms{{slot}};
  auto end = program.ends.rbegin();
  for (size_t index = program.instructions.size(); index-- > 0;) {
    const Instruction& step = program.instructions[index];
    const bool mapped = step.kind == Instruction::Kind::add_mapped;
    const bool places_end = end != program.ends.rend() && end->instruction == index;
    const uint32_t reach = mapped ? step.pairs[step.size - 1].to + 1 : step.size;
    for (size_t at = terms.size(); at-- > 0;) {
      Term term = terms[at];
      const uint32_t offset = term.slot - step.to;
      if (offset >= reach) continue;
      if (places_end) (end->kind == kHasStart ? term.start : term.goal) = end->column;
      const auto add = [&](uint32_t from) { terms.push_back({step.from + from, term.start, term.goal}); };
      if (mapped) {
        const std::span pairs(step.pairs, step.size);
        for (const IndexPair pair : with_key(pairs, offset, &IndexPair::to)) add(pair.from);
        continue;
      }
      if (step.kind != Instruction::Kind::clear) add(offset);
      if (step.kind != Instruction::Kind::add) terms.erase(terms.begin() + static_cast<ptrdiff_t>(at));
    }
    if (places_end) ++end;
  }
  return terms;
}

/// The streets to the south and the path's ends settle those to the east, since each cell has two streets or none.
std::vector<uint32_t> trace(const Streets& streets, const std::vector<uint32_t>& hanging, int64_t start, int64_t goal) {
  const int64_t cols = streets.cols;
  const auto south = [&](int64_t cell) { return cell >= 0 && (hanging[cell / cols] >> cell % cols & 1) != 0; };
  std::vector<bool> east(streets.crossings.size());
  bool odd = false;
  for (int64_t cell = 0; cell < std::ssize(east); ++cell) {
    odd = odd != ((south(cell) != south(cell - cols)) != ((cell == start) != (cell == goal)));
    east[cell] = odd;
  }
  if (streets.cycles) start = std::ranges::find(east, true) - east.begin();
  std::vector<uint32_t> nodes{streets.crossings[start].node};
  for (int64_t cell = start, before = -1; cell != goal;) {
    int64_t next = cell - cols;
    if (south(cell) && before != cell + cols) next = cell + cols;
    if (cell > 0 && east[cell - 1] && before != cell - 1) next = cell - 1;
    if (east[cell] && before != cell + 1) next = cell + 1;
    before = std::exchange(cell, next);
    nodes.push_back(streets.crossings[cell].node);
    if (cell == start) break;
  }
  return nodes;
}

}  // namespace

struct DenseSampler::Walker {
  mpz_class index;  ///< among the paths to its state
  ArrayName array;
  uint32_t pattern = 0;
  int64_t start = -1, goal = -1;
  mpz_class count;
};

void DenseSampler::step_back(Stage& stage, Walker& walker) {
  const Window& window = stage.window;
  const int shift = walker.array.untouched ? 1 : 0;
  const uint32_t left = walker.array.set & ((1U << window.first) - 1);
  const uint32_t right = walker.array.set >> (window.first + window.width() - shift);
  const uint32_t inside = walker.array.set >> window.first & ((1U << (window.width() - shift)) - 1);
  const uint32_t outside = left | right << (window.first + window.width());
  const std::pair ends{std::popcount(left), std::popcount(right)};
  const Program& program =
      stage.programs.try_emplace(ends, window, ends.first, ends.second, schedule_, patterns_).first->second;

  const auto after = std::ranges::find_if(program.arrays, [&](const Program::Array& array) {
    return array.name.phase == walker.array.phase && array.name.untouched == walker.array.untouched &&
           array.name.set == inside;
  });
  for (const Term term : terms_of(program, after->slot_after + walker.pattern)) {
    const auto before = std::ranges::upper_bound(program.arrays, term.slot, {}, &Program::Array::slot_before) - 1;
    walker.array = in_grid(before->name, window, outside);
    walker.pattern = term.slot - before->slot_before;
    if (!layout_.holds(walker.array)) continue;
    read_count(stage.before, layout_.at(walker.array) + walker.pattern, walker.count);
    if (walker.index < walker.count) {
      const int64_t first_cell = stage.row * schedule_.streets.cols + window.first;
      if (term.start >= 0) walker.start = first_cell + term.start;
      if (term.goal >= 0) walker.goal = first_cell + term.goal;
      return;
    }
    walker.index -= walker.count;
  }
}

std::vector<uint32_t> DenseSampler::path(mpz_class index) {
  Walker walker{std::move(index)};
  std::vector<uint32_t> hanging(schedule_.streets.rows);
  for (size_t stage = stages_.size(); stage-- > 0;) {
    if (stages_[stage].window.ends_row) hanging[stages_[stage].row] = walker.array.set;
    step_back(stages_[stage], walker);
  }
  return trace(schedule_.streets, hanging, walker.start, walker.goal);
}

}  // namespace gridpaths::avoiding
