#include "engine/layers/stencil.hpp"

#include "base/sorted.hpp"
#include "model/moves.hpp"

namespace gridpaths {

void Stencil::follow(const Automaton& automaton, Direction direction) {
  const bool forward = direction == Direction::forward;
  pulls.resize(automaton.states.size());
  for (const Link& link : automaton.links) {
    moves.push_back(forward ? link.offset : -link.offset);
    pulls[forward ? link.to : link.from].push_back({forward ? link.from : link.to, moves.back(), link.bit});
  }
  sort_distinct(moves);
  for (uint32_t state = 0; state < automaton.states.size(); ++state) {
    const bool initial = state == automaton.initial;
    const bool accepts = automaton.states[state].accepts;
    seeded.push_back(forward ? initial : accepts);
    if (forward ? accepts : initial) totalled.push_back(state);
  }
}

Packing Stencil::packing(const Arithmetic& arithmetic) const {
  size_t terms = 0;
  for (const auto& some : pulls) terms = std::max(terms, some.size());
  return packing_for(arithmetic, terms);
}

Cost Stencil::cost_of_layer(double rows, double cells, double bits, const Packing& packing) const {
  const auto states = static_cast<double>(pulls.size());
  double terms = states;
  for (const auto& some : pulls) terms += static_cast<double>(some.size());
  const double lanes = cells + rows * kGroup;
  const double words =
      packing.kind == Packing::Kind::limbs ? 2 + bits / packing.radix : static_cast<double>(packing.least_width());
  const double bytes = words * static_cast<double>(packing.word());
  return {1e-7 + terms * (8e-9 * rows + 1.2e-11 * lanes * bytes), states * lanes * bytes};
}

}  // namespace gridpaths
