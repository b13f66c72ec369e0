// Which nodes lead to a goal in a given number of moves.
#pragma once

#include "graph/reach.hpp"

namespace gridpaths {

/// Whether leading_to_goals() takes these lengths.
bool can_reach_by_length(const Automaton& automaton, bool has_fixed_steps, Lengths lengths);

/// Takes time in proportion to the nodes, and to a 64th of them for each move of the least length.
NodeSet leading_to_goals(const Graph& graph, Lengths lengths, Job& job);

}  // namespace gridpaths
