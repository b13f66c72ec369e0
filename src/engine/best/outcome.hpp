// What the searches for best paths have in common: how their findings become answers.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "graph/node_list.hpp"
#include "gridpaths/route.hpp"
#include "plan/task.hpp"

namespace gridpaths {

/// Whether the best paths of all the starts together are the ones that are wanted.
bool has_one_best(const Task& task, size_t starts);

/// Whether the searches on masks take the problem, so that a route need not come from here. It may read the grid.
bool is_plain_search(Task& task);

/// The arcs that best paths may take, between nodes of a search's own numbering.
struct TightArcs {
  size_t cells = 0;  ///< above the `cell` of every node
  std::vector<Node> starts;
  /// Adds a node's arcs, in the order of paths, and returns its facts.
  std::function<Facts(Node, std::vector<Arc>&)> expand;
};

/// The paths along those arcs, in order. Refuses infinitely many.
NodeList list_best(const TightArcs& arcs, Task& task);

/// Gives `route` the most travelled of them; of infinitely many, the most travelled of those with the fewest moves.
void follow_best(const TightArcs& arcs, Task& task, Route& route);
void follow_best(const NodeList& paths, Task& task, Route& route);

}  // namespace gridpaths
