// The whole problem in memory. Past this point nothing knows of arrows, heights or walls.
#pragma once

#include "base/budget.hpp"
#include "model/automaton.hpp"
#include "model/cell_values.hpp"
#include "model/masks.hpp"
#include "model/model.hpp"

namespace gridpaths {

/// Cells are numbered row by row.
struct Node {
  uint32_t cell = 0, state = 0;
};

struct Graph {
  Numbering numbering;
  Automaton automaton;
  MaskLayout layout;
  Masks masks;
  Buffer<int32_t> reach;  ///< if not empty, how many times its offset a link goes from each cell
  std::optional<uint64_t> longest_path;
  GridValues values;  ///< empty unless the model keeps them

  [[nodiscard]] int64_t rows() const { return masks.rows; }
  [[nodiscard]] int64_t cols() const { return masks.cols; }
  [[nodiscard]] int64_t cells() const { return masks.size(); }
  [[nodiscard]] double nodes() const {
    return static_cast<double>(cells()) * static_cast<double>(automaton.states.size());
  }
  [[nodiscard]] size_t index(Node node) const { return node.state * cells() + node.cell; }
  [[nodiscard]] Cell cell_at(int64_t cell) const { return {cell / cols(), cell % cols()}; }

  [[nodiscard]] bool exists(const Link& link, int64_t cell) const {
    return link.bit == Link::kAlways || masks.has(cell, link.bit);
  }
  [[nodiscard]] int64_t shift(const Link& link) const { return link.offset.down * cols() + link.offset.right; }
  [[nodiscard]] Node target(const Link& link, uint32_t cell) const {
    return {static_cast<uint32_t>(cell + shift(link) * (reach.empty() ? 1 : reach[cell])), link.to};
  }
  [[nodiscard]] bool ends(Node node) const {
    return automaton.states[node.state].accepts && masks.has(node.cell, layout.goal());
  }

  /// Calls visit(link, target), in the order of paths.
  template <class Visit>
  void each_link(Node node, Visit visit) const {
    for (const Link& link : automaton.links_from(node.state)) {
      if (exists(link, node.cell)) visit(link, target(link, node.cell));
    }
  }
  template <class Visit>
  void each_start(Visit visit) const {
    masks.each_with(layout.start(), 0, cells(), [&](int64_t cell) {
      visit(Node{static_cast<uint32_t>(cell), automaton.initial});
    });
  }
  template <class Visit>
  void each_end(Visit visit) const {
    masks.each_with(layout.goal(), 0, cells(), [&](int64_t cell) {
      for (uint32_t state = 0; state < automaton.states.size(); ++state) {
        if (automaton.states[state].accepts) visit(Node{static_cast<uint32_t>(cell), state});
      }
    });
  }
};

constexpr double kMostStoredCells = 4e9;

Cost cost_of_graph(const Model& model);

/// Reads all of the grid.
Graph build_graph(const Model& model, Automaton automaton);

std::vector<Node> all_starts(const Graph& graph);

}  // namespace gridpaths
