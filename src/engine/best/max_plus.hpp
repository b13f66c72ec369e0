// Best paths in one pass down the rows, as they are read: sums in the (max, +) ring, with lanes along each row.
#pragma once

#include <gmpxx.h>

#include <optional>
#include <vector>

#include "expr/tree.hpp"
#include "graph/node_list.hpp"
#include "model/model.hpp"

namespace gridpaths {

/// Costs as trees in the slots of CellSlot. The least metric is sought.
struct StepCosts {
  std::vector<expr::Expr> steps;
  expr::Expr start;
  bool bottleneck = false;
};

/// Forward if no step goes up, and backward, from the goals, if none goes down. Nothing if steps go both up and down,
/// or both left and right within a row, or if paths have states.
std::optional<Direction> max_plus_direction(const Model& model, const Automaton& automaton);

struct MaxPlusResult {
  std::optional<mpq_class> least;  ///< of all the paths
  Buffer<double> distances;        ///< from any start to each cell; NaN without a path
  NodeList paths;                  ///< those that have the least metric
};

/// What to work out besides `least`. Distances need the direction to be forward, and paths need sums.
enum class MaxPlusWant { least, distances, paths };

/// Nothing if a cost has a fault, or if metrics might not fit in 64 bits.
std::optional<MaxPlusResult> max_plus(const Model& model, const Automaton& automaton, const StepCosts& costs,
                                      MaxPlusWant want);

}  // namespace gridpaths
