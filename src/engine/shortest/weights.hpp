#pragma once

#include <cmath>
#include <vector>

#include "model/graph.hpp"

namespace gridpaths {

/// What a metric charges for the links of a graph, in doubles. They are scaled to whole numbers where that is possible,
/// and sums of them are then exact up to `exact_below`. Otherwise each is right to the last bit or two.
class Weights {
 public:
  /// Whether Dijkstra's search can take the metric, as far as shows before the cells are read.
  static bool suit(const Model& model);
  /// Whether no cell has a negative cost. Refuses a cell that the metric cannot charge at all.
  static bool suit_cells(const Model& model, const Graph& graph);

  Weights(const Model& model, const Graph& whole);

  [[nodiscard]] double of(Node from, const Link& link, Node to) const {
    if (metric == Metric::moves) return link.is_move ? 1 : 0;
    if (metric == Metric::cost) return graph.automaton.states[link.to].rests ? costs[to.cell] : 0;
    if (link.bit < 0 || link.bit >= std::ssize(steps)) return 0;
    const double length = graph.reach.empty() ? steps[link.bit] : steps[link.bit] * graph.reach[from.cell];
    return metric == Metric::length ? length : length * (costs[from.cell] + costs[to.cell]);
  }
  /// A cell is paid for on coming to rest there, which a path that begins at rest does not do.
  [[nodiscard]] bool charges_start() const {
    return metric == Metric::cost && graph.automaton.states[graph.automaton.initial].rests;
  }
  [[nodiscard]] double of_start(uint32_t cell) const { return charges_start() ? std::abs(costs[cell]) : 0; }
  /// The metric that a sum of weights stands for. Refuses one that no double holds.
  [[nodiscard]] double metric_of(double sum) const;

  const Graph& graph;
  Metric metric;
  std::vector<uint64_t> squares;  ///< of each step's length
  std::vector<double> steps;      ///< each step's length, scaled; 1 if the metric ignores lengths
  const double* costs = nullptr;  ///< each cell's, scaled
  double unit = 1;                ///< the weight that stands for 1
  double exact_below = 0x1p53;
  double light = 1;             ///< few weights other than 0 are less
  double heaviest = 1;          ///< no weight is more
  bool has_free_moves = false;  ///< whether some move may cost nothing

 private:
  void scale_costs();
  void scale_lengths();

  Buffer<double> scaled_costs_;
};

}  // namespace gridpaths
