#pragma once

#include <array>
#include <bit>

#include "model/graph.hpp"

namespace gridpaths {

/// The steps of a graph that has at most eight, in a form that stays in registers.
struct Exits {
  /// Whether they are the whole graph, because it has one state.
  static bool applies(const Automaton& automaton, MaskLayout layout);
  static bool applies(const Graph& graph) { return applies(graph.automaton, graph.layout); }
  explicit Exits(const Graph& graph);

  /// Each link from its other end, for the cells that `plane` has room for. The steps must have fixed offsets.
  [[nodiscard]] Exits reversed(const Graph& graph, Buffer<uint8_t>& plane, Isa isa) const;

  /// A bit for each step that leaves the cell.
  [[nodiscard]] unsigned at(uint32_t cell) const { return bits[cell] & steps; }
  [[nodiscard]] uint32_t times(uint32_t cell) const { return reach == nullptr ? 1 : reach[cell]; }
  [[nodiscard]] uint32_t target(uint32_t cell, int step) const { return cell + shifts[step] * times(cell); }

  /// Calls visit(step, target), in the order of paths.
  template <class Visit>
  void each(uint32_t cell, Visit visit) const {
    for (unsigned left = at(cell); left != 0; left &= left - 1)
      visit(std::countr_zero(left), target(cell, std::countr_zero(left)));
  }

  const uint8_t* bits;
  const int32_t* reach;              ///< or null
  unsigned steps = 0, rising = 0;    ///< all, and those that lead to a later cell
  std::array<uint32_t, 8> shifts{};  ///< modulo 2^32
};

}  // namespace gridpaths
