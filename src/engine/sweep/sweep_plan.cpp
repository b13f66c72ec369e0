#include "engine/sweep/sweep_plan.hpp"

#include "base/sorted.hpp"
#include "model/moves.hpp"

namespace gridpaths {

std::optional<Frame> frame_of(const Automaton& automaton) {
  for (const Frame frame : {Frame{1, 1}, Frame{1, -1}, Frame{-1, 1}, Frame{-1, -1}}) {
    const auto advances = [&](const Link& link) {
      const Move move{link.offset.down * frame.row_sign, link.offset.right * frame.col_sign};
      if (move.down > SweepPlan::kDeepestLink || std::abs(move.right) > SweepPlan::kWidestLink) return false;
      return move == Move{} ? link.from < link.to : move > Move{};
    };
    if (std::ranges::all_of(automaton.links, advances)) return frame;
  }
  return std::nullopt;
}

SweepPlan::SweepPlan(const Automaton& automaton, MaskLayout layout, int64_t row_count, int64_t col_count, Direction way,
                     const Arithmetic& arithmetic, std::span<const int> link_factors)
    : rows(row_count),
      cols(col_count),
      direction(way),
      frame(*frame_of(automaton)),
      pulls(automaton.states.size()),
      seeded(automaton.states.size()) {
  const bool forward = direction == Direction::forward;
  const auto in_frame = [signs = frame](Move move) {
    return Move{move.down * signs.row_sign, move.right * signs.col_sign};
  };
  if (!forward) frame = {-frame.row_sign, -frame.col_sign};
  // Wide numbers fill the first-level cache sooner, but many links outgrow it anyway.
  lanes = std::min<int64_t>(arithmetic.kind == Arithmetic::Kind::exact && automaton.links.size() < 16 ? 64 : 128,
                            round_up(rows, kGroup));
  for (const Link& link : automaton.links) {
    const Move move = in_frame(link.offset);
    while (move.down > 0 && move.right + (move.down << skew_bits) < 1) ++skew_bits;
  }

  views = {{forward ? layout.start() : layout.goal()}, {forward ? layout.goal() : layout.start()}};
  for (const Link& link : automaton.links) {
    const Move move = in_frame(link.offset);
    Pull pull{forward ? link.from : link.to, move.down, move.right + (move.down << skew_bits), Link::kAlways,
              forward ? -link.offset : link.offset};
    if (link.bit != Link::kAlways) pull.view = number_of({link.bit, forward ? -link.offset : Move{}});
    if (!link_factors.empty()) pull.factor = link_factors[&link - automaton.links.data()];
    factors = std::max(factors, pull.factor + 1);
    pulls[forward ? link.to : link.from].push_back(pull);
  }
  measure();
  size_t terms = 0;
  for (uint32_t state = 0; state < automaton.states.size(); ++state) {
    const bool initial = state == automaton.initial, accepts = automaton.states[state].accepts;
    seeded[state] = forward ? initial : accepts;
    if (forward ? accepts : initial) {
      totalled.push_back(state);
      totals.push_back({state, 0, 0, kTotalView});
    }
    terms = std::max({terms, pulls[state].size(), totalled.size() + 1});
  }
  packing = packing_for(arithmetic, terms);
  packing.weighted = factors != 0;
  if (!packing.weighted || packing.kind == Packing::Kind::floats) return;
  packing.radix = static_cast<int>(std::bit_width(packing.modulus - 1));
  packing.reciprocal = static_cast<uint32_t>((uint64_t{1} << 2 * packing.radix) / packing.modulus);
}

int SweepPlan::number_of(View view) {
  const auto found = std::find(views.begin() + kTotalView + 1, views.end(), view);
  if (found != views.end()) return static_cast<int>(found - views.begin());
  views.push_back(view);
  return static_cast<int>(views.size()) - 1;
}

void SweepPlan::measure() {
  handed_down.clear();
  const auto make_room = [&](const Pull& pull) {
    depth = std::max(depth, pull.down);
    slots = std::max(slots, pull.lag + 1);
    if (pull.down > 0) handed_down.push_back(pull.source);
  };
  for (const std::vector<Pull>& some : pulls) std::ranges::for_each(some, make_room);
  std::ranges::for_each(totals, make_room);
  sort_distinct(handed_down);
  std::stable_partition(handed_down.begin(), handed_down.end(), [&](uint32_t state) { return !pulls[state].empty(); });
}

void SweepPlan::skip_copies() {
  // Each needs more masks, which cost as much as a sum of small residues does.
  if (packing.word() < 8 || packing.weighted || pulls.size() > 8 || depth > 1) return;
  std::vector<bool> read_further(pulls.size());
  for (uint32_t state = 0; state < pulls.size(); ++state) {
    if (seeded[state] || pulls[state].size() != 1 || read_further[state]) continue;
    const Pull copy = pulls[state][0];
    if (copy.source == state || copy.view == Link::kAlways || views[copy.view].within != Link::kAlways) continue;
    const auto look_further = [&](Pull& pull) {
      if (pull.source != state) return;
      const View view{views[copy.view].bit, views[copy.view].away + pull.away, pull.view};
      pull = {copy.source, pull.down + copy.down, pull.lag + copy.lag, number_of(view), pull.away + copy.away};
    };
    pulls[state].clear();
    read_further[copy.source] = true;
    for (std::vector<Pull>& some : pulls) std::ranges::for_each(some, look_further);
    std::ranges::for_each(totals, look_further);
  }
  measure();
}

Cost SweepPlan::cost(double words) const {
  constexpr double kSecondsPerTerm = 3e-11;
  auto terms = static_cast<double>(pulls.size());
  for (const std::vector<Pull>& some : pulls) terms += static_cast<double>(some.size());
  const auto length = static_cast<double>(cols + kGroup);
  const auto edge = strips() == 1 ? 0 : length * static_cast<double>(depth * handed_down.size());
  const double front = static_cast<double>(slots * (lanes + kDeepestLink)) * static_cast<double>(pulls.size());
  // Each step of each strip has a fixed cost too, which tells where the rows are few.
  const double steps = static_cast<double>(strips()) * (length + static_cast<double>(lanes << skew_bits));
  return {
      kSecondsPerTerm * static_cast<double>(round_up(rows, kGroup)) * length * terms * words + 2.5e-9 * terms * steps,
      16 * words * (edge + 2 * front) + (strips() == 1 ? 0 : 8 * length)};
}

}  // namespace gridpaths
