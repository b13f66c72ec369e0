#pragma once

#include <array>
#include <cstring>
#include <optional>

#include "graph/dag.hpp"
#include "model/predecessors.hpp"

namespace gridpaths {

/// A graph's links, as a search in one direction follows them. Threads may share one.
class Adjacency {
 public:
  /// Whether the graph has one state, and at most 64 steps, each of a fixed offset other than 0,0.
  static bool is_plain(const Graph& graph);

  /// Packing the steps of a plain graph takes a pass over its cells. Going forward, it is left out unless `packs`.
  Adjacency(const Graph& whole, Direction way, bool packs, Isa isa);

  /// Calls visit(next, from, link, to), where `next` is `to` going forward, and `from` going backward.
  template <class Visit>
  void each(Node node, Visit visit) const {
    if (predecessors_)
      return predecessors_->each(node, [&](const Link& link, Node from) { visit(from, from, link, node); });
    graph.each_link(node, [&](const Link& link, Node to) { visit(to, node, link, to); });
  }

  /// A plain graph's links, in a form that stays in registers.
  struct Steps {
    /// A bit for each step that leads on from the cell.
    [[nodiscard]] uint64_t at(uint32_t cell) const {
      uint64_t word = 0;
      std::memcpy(&word, bytes + cell * stride, sizeof word);
      return word & all;
    }

    const uint8_t* bytes = nullptr;
    size_t stride = 0;
    uint64_t all = 0;
  };

  [[nodiscard]] bool is_packed() const { return steps.bytes != nullptr; }
  /// As steps.at(), for any plain graph.
  [[nodiscard]] uint64_t steps_at(uint32_t cell) const {
    if (is_packed()) return steps.at(cell);
    uint64_t word = 0;
    for (size_t plane = 0; plane < steps.stride; ++plane)
      word |= uint64_t{graph.masks.planes[plane][cell]} << 8 * plane;
    return word & steps.all;
  }

  const Graph& graph;
  Direction direction;
  bool plain;
  Steps steps;
  std::array<uint32_t, 64> shifts{};  ///< from a cell to the next, for each step, modulo 2^32

 private:
  void pack(Isa isa);

  std::optional<Predecessors> predecessors_;
  Buffer<uint8_t> packed_;
};

/// The links that a search follows, and those along which its paths are then traced back.
struct TwoWayLinks {
  TwoWayLinks(const Graph& graph, Direction direction, Isa isa)
      : along(graph, direction, true, isa),
        against(graph, direction == Direction::forward ? Direction::backward : Direction::forward, false, isa) {}

  Adjacency along, against;
};

}  // namespace gridpaths
