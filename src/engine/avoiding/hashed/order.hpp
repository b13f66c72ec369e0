// Orders the decisions of the hashed frontier, and estimates its states.
#pragma once

#include <vector>

#include "engine/avoiding/hashed/decisions.hpp"

namespace gridpaths::avoiding {

struct Order {
  std::vector<uint32_t> decisions;
  std::vector<double> states;  ///< after each
  double all_states = 0;       ///< infinite if the frontier is too wide
};

/// Takes the places by their positions, and with each its start, its goal, and its corridors to later places.
Order order_by(const MoveGraph& graph, const Decisions& decisions, const std::vector<uint32_t>& positions);

/// The best of the orders by rows, by columns, and by the least growth of the frontier, each from either end.
Order best_order(const MoveGraph& graph, const Decisions& decisions);

}  // namespace gridpaths::avoiding
