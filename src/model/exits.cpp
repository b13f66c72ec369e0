#include "model/exits.hpp"

namespace gridpaths {

bool Exits::applies(const Automaton& automaton, MaskLayout layout) {
  const auto stays = [](const Link& link) { return link.offset == Move{}; };
  return automaton.states.size() == 1 && automaton.states[0].accepts && layout.steps <= 8 &&
         std::ranges::none_of(automaton.links, stays);
}

Exits::Exits(const Graph& graph)
    : bits(graph.masks.planes[0].data()), reach(graph.reach.empty() ? nullptr : graph.reach.data()) {
  for (const Link& link : graph.automaton.links) {
    if (link.offset == Move{}) continue;
    steps |= 1U << link.bit;
    rising |= graph.shift(link) > 0 ? 1U << link.bit : 0;
    shifts[link.bit] = static_cast<uint32_t>(graph.shift(link));
  }
}

Exits Exits::reversed(const Graph& graph, Buffer<uint8_t>& plane, Isa isa) const {
  const auto cells = static_cast<int64_t>(plane.size());
  unsigned left = steps;
  for (const Link& link : graph.automaton.links) {
    if (link.offset == Move{} || (left >> link.bit & 1) == 0) continue;
    left &= ~(1U << link.bit);
    const int64_t shift = graph.shift(link), begin = std::max<int64_t>(0, shift), end = std::min(cells, cells + shift);
    if (begin < end)
      mask_kernels(isa).mark(&plane[begin], Masks::in_byte(link.bit), graph.masks.bits(link.bit, begin - shift),
                             end - begin);
  }
  Exits entries = *this;
  entries.bits = plane.data();
  entries.rising = steps & ~rising;
  for (uint32_t& shift : entries.shifts) shift = -shift;
  return entries;
}

}  // namespace gridpaths
