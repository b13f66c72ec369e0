#pragma once

#include "graph/sums.hpp"

namespace gridpaths {

/// Follows the cells that the most paths stand on. Keeps its memory from one graph to the next.
class Central {
 public:
  /// Only a graph of several states can have several vertices at rest on one cell.
  explicit Central(const Graph& graph) : Central(graph.automaton.states.size() > 1 ? graph.cells() : 0) {}
  /// For vertices on so many cells, or 0 if no two share one.
  explicit Central(size_t cells) : by_cell_(cells) {}

  /// The cells of the route through a NodeList or a CellOrder; none if there is no path.
  template <class Dag>
  const std::vector<uint32_t>& follow(const Dag& dag, Job& job);
  /// The vertices on those cells.
  [[nodiscard]] const std::vector<uint32_t>& vertices() const { return vertices_; }

 private:
  template <class Dag>
  void sum_by_cell(const Dag& dag);
  template <class Dag>
  uint32_t choose(const Dag& dag);

  Counts<Approx> before_, after_;
  Buffer<Approx> by_cell_;
  std::vector<uint32_t> cells_, vertices_, choices_, pending_;
};

}  // namespace gridpaths
