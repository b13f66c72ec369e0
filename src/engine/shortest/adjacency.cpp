#include "engine/shortest/adjacency.hpp"

#include <algorithm>

namespace gridpaths {

bool Adjacency::is_plain(const Graph& graph) {
  const Automaton& automaton = graph.automaton;
  const auto is_step = [](const Link& link) { return link.is_move && link.offset != Move{}; };
  // The bits of the steps must give the order of paths.
  const auto is_out_of_order = [](const Link& a, const Link& b) { return a.bit >= b.bit; };
  return automaton.states.size() == 1 &&
         std::ranges::adjacent_find(automaton.links, is_out_of_order) == automaton.links.end() &&
         automaton.states[0].accepts && graph.layout.steps <= 64 && graph.reach.empty() &&
         std::ranges::all_of(automaton.links, is_step);
}

Adjacency::Adjacency(const Graph& whole, Direction way, bool packs, Isa isa)
    : graph(whole), direction(way), plain(is_plain(whole)) {
  const bool forward = direction == Direction::forward;
  if (!forward) predecessors_.emplace(graph);
  if (!plain) return;
  for (const Link& link : graph.automaton.links) {
    steps.all |= uint64_t{1} << link.bit;
    shifts[link.bit] = static_cast<uint32_t>(forward ? graph.shift(link) : -graph.shift(link));
  }
  steps.stride = std::max(1, (graph.layout.steps + 7) / 8);
  if (packs || !forward) pack(isa);
}

void Adjacency::pack(Isa isa) {
  const bool forward = direction == Direction::forward;
  const int64_t cells = graph.cells();
  steps.bytes = graph.masks.planes[0].data();
  if (forward && steps.stride == 1) return;

  // Going backward, a cell's bits are those of the links that enter it. Each plane is put together apart, a stretch at
  // a time, and then dealt out so that the bytes of one cell lie side by side.
  constexpr int64_t kStretch = 1 << 13;
  packed_.resize(cells * steps.stride);
  steps.bytes = packed_.data();
  Buffer<uint8_t> entries(kStretch);
  for (int64_t first = 0; first < cells; first += kStretch) {
    const int64_t last = std::min(cells, first + kStretch);
    for (size_t plane = 0; plane < steps.stride; ++plane) {
      if (!forward) std::ranges::fill(entries, 0);
      for (const Link& link : graph.automaton.links) {
        const int64_t shift = graph.shift(link);
        const int64_t begin = std::max(first, shift);
        const int64_t end = std::min(last, cells + shift);
        if (forward || static_cast<size_t>(link.bit / 8) != plane || begin >= end) continue;
        mask_kernels(isa).mark(&entries[begin - first], Masks::in_byte(link.bit),
                               graph.masks.bits(link.bit, begin - shift), end - begin);
      }
      const uint8_t* const from = forward ? &graph.masks.planes[plane][first] : entries.data();
      uint8_t* const to = &packed_[first * steps.stride + plane];
      for (size_t cell = 0, size = last - first, stride = steps.stride; cell < size; ++cell)
        to[cell * stride] = from[cell];
    }
  }
}

}  // namespace gridpaths
