// Shortest paths where all moves weigh the same and need no state: a breadth-first search.
#pragma once

#include "graph/cell_order.hpp"
#include "number/rings.hpp"

namespace gridpaths {

class BreadthFirst {
 public:
  /// Whether all moves weigh the same, unless their cells scale them.
  static bool suits(const Model& model);
  /// For a model that suits. Nothing where it does not apply.
  static std::optional<BreadthFirst> of(const Model& model, Graph& graph, bool starts_compete);

  /// Whether one search from all the starts will do, because they are one, or compete. These three need that.
  [[nodiscard]] bool from_starts() const { return from_starts_; }

  /// The number of shortest paths to the nearest goals.
  [[nodiscard]] Number total(const Arithmetic& arithmetic) const;
  [[nodiscard]] Buffer<double> distances() const;
  /// Takes out of the graph all links but those of the shortest paths to each cell.
  [[nodiscard]] CellOrder to_each_cell() const { return spread_forward(false); }

  /// Likewise, for each start's paths to its nearest goals.
  [[nodiscard]] CellOrder to_nearest_goals() const { return from_starts_ ? spread_forward(true) : spread_backward(); }

 private:
  BreadthFirst(Graph& graph, double step_length, bool from_starts, Job& job)
      : graph_(graph), step_length_(step_length), from_starts_(from_starts), job_(job) {}

  [[nodiscard]] CellOrder spread_forward(bool ends_at_goals) const;
  [[nodiscard]] CellOrder spread_backward() const;

  Graph& graph_;
  double step_length_;
  bool from_starts_;
  Job& job_;
};

}  // namespace gridpaths
