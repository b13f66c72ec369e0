#include "model/automaton.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "base/message.hpp"

namespace gridpaths {
namespace {

constexpr double kMostLinks = 1e7;

/// Numbers the states: all sliding ones, then those that arrive on a cell and look for a via, then those that rest.
class Builder {
 public:
  explicit Builder(const AutomatonParts& parts) : parts_(parts), turns_(parts.turns.states()) {
    const double via_sets = parts.vias_counted ? static_cast<double>(parts.vias + 1) : std::exp2(parts.vias);
    if (via_sets * static_cast<double>(turns_ * (3 * parts.steps.size() + parts.layout.vias + 1)) > kMostLinks) {
      refuse_limit(parts.vias == 0 ? "the turn options" : join(parts.vias, " --via cells in any order"),
                   " need more than ", static_cast<int64_t>(kMostLinks), " links between states; use fewer",
                   parts.vias_counted ? "" : ", or moves that cannot return");
    }
    via_sets_ = static_cast<size_t>(via_sets);
    for (size_t turn = 0; parts.slide && turn < turns_; ++turn) {
      for (size_t step = 0; step < parts.steps.size(); ++step) {
        const int32_t next = parts.turns.next(turn, parts.steps[step].move);
        if (next != TurnAutomaton::kForbidden) slides_.try_emplace({next, step}, slides_.size());
      }
    }
  }

  Automaton build() {
    automaton_.states.resize(resting(via_sets_, 0));
    automaton_.initial = arriving(0, 0);
    for (size_t seen = 0; seen < via_sets_; ++seen) {
      for (size_t turn = 0; turn < turns_; ++turn) {
        automaton_.states[resting(seen, turn)] = {true, seen + 1 == via_sets_ && parts_.turns.accepts(turn)};
        link_moves(seen, turn);
        if (parts_.vias != 0) link_vias(seen, turn);
      }
      for (const auto& [key, slide] : slides_) {
        const uint32_t state = sliding(seen, slide);
        automaton_.links.push_back({state, arriving(seen, key.first), {}, parts_.stop_bit});
        automaton_.links.push_back(
            {state, state, parts_.steps[key.second].offset, static_cast<int>(key.second) + parts_.sliding_bits});
      }
    }
    automaton_.index();
    return std::move(automaton_);
  }

 private:
  [[nodiscard]] uint32_t sliding(size_t seen, size_t slide) const { return seen * slides_.size() + slide; }
  [[nodiscard]] uint32_t arriving(size_t seen, size_t turn) const {
    return sliding(via_sets_, 0) + seen * turns_ + turn;
  }
  [[nodiscard]] uint32_t resting(size_t seen, size_t turn) const {
    return arriving(seen + (parts_.vias == 0 ? 0 : via_sets_), turn);
  }

  void link_moves(size_t seen, size_t turn) {
    for (size_t step = 0; step < parts_.steps.size(); ++step) {
      const int32_t next = parts_.turns.next(turn, parts_.steps[step].move);
      if (next == TurnAutomaton::kForbidden) continue;
      const uint32_t to = parts_.slide ? sliding(seen, slides_.at({next, step})) : arriving(seen, next);
      automaton_.links.push_back({resting(seen, turn), to, parts_.steps[step].offset, static_cast<int>(step), true});
    }
  }

  void link_vias(size_t seen, size_t turn) {
    automaton_.links.push_back({arriving(seen, turn), resting(seen, turn), {}, parts_.layout.no_via()});
    for (int via = 0; via < parts_.layout.vias; ++via) {
      const size_t more = parts_.vias_counted ? seen + 1 : seen | size_t{1} << via;
      if (more < via_sets_)
        automaton_.links.push_back({arriving(seen, turn), resting(more, turn), {}, parts_.layout.via(via)});
    }
  }

  const AutomatonParts& parts_;
  size_t turns_, via_sets_ = 1;
  std::map<std::pair<size_t, size_t>, size_t> slides_;  ///< by the turn state and the step
  Automaton automaton_;
};

}  // namespace

void Automaton::index() {
  if (!std::ranges::is_sorted(links, {}, &Link::from)) std::ranges::stable_sort(links, {}, &Link::from);
  first_link.assign(states.size() + 1, 0);
  for (const Link& link : links) ++first_link[link.from + 1];
  std::partial_sum(first_link.begin(), first_link.end(), first_link.begin());
}

double Automaton::growth() const {
  size_t choices = 1;
  bool slides = false;
  for (size_t state = 0; state < states.size(); ++state) {
    if (states[state].rests) choices = std::max(choices, links_from(state).size());
  }
  for (const Link& link : links) slides = slides || (!link.is_move && link.from == link.to);
  return std::log2(static_cast<double>(choices + (slides ? 1 : 0)));
}

Automaton build_automaton(const AutomatonParts& parts) { return Builder(parts).build(); }

Automaton unrolled(const Automaton& automaton, Lengths lengths) {
  if ((static_cast<double>(lengths.most) + 1) * static_cast<double>(automaton.links.size() + 1) > kMostLinks) {
    refuse_limit("--length ", lengths.most, " needs more than ", static_cast<int64_t>(kMostLinks),
                 " links between states here; shorten it, or ask for the count alone");
  }
  Automaton result;
  result.initial = automaton.initial;
  for (uint64_t length = 0; length <= lengths.most; ++length) {
    const auto base = static_cast<uint32_t>(result.states.size());
    for (const State state : automaton.states)
      result.states.push_back({state.rests, state.accepts && length >= lengths.least});
    for (Link link : automaton.links) {
      link.from += base;
      link.to += base + (link.is_move ? automaton.states.size() : 0);
      if (!link.is_move || length < lengths.most) result.links.push_back(link);
    }
  }
  result.index();
  return result;
}

}  // namespace gridpaths
