// From a state space to a list of its nodes.
#pragma once

#include "graph/node_list.hpp"
#include "model/state_space.hpp"

namespace gridpaths {

/// All that the starts reach in at most `most_moves`, in the order of a breadth-first search, with a label on each
/// link. It may have loops and dead ends.
NodeList explore(StateSpace& space, uint64_t most_moves, Job& job);

/// Without the vertices that lead to no end. The others keep their order.
NodeList without_dead_ends(const NodeList& list, Job& job);

}  // namespace gridpaths
