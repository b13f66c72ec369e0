// A search in doubles cannot tell a tie from a near miss. This settles the links that it left in doubt, in whole
// numbers as wide as it takes.
#pragma once

#include "engine/shortest/weights.hpp"
#include "graph/node_list.hpp"

namespace gridpaths {

/// The links that may lie on shortest paths, each leading towards the origins of the search that found them. There may
/// be loops, so a vertex need not come after its targets.
struct Candidates {
  /// In the place of a step: for a link with no length, and for one from a vertex that stands for a group of nodes.
  static constexpr int16_t kNoStep = -1, kMember = -2;

  NodeList list;                              ///< its ends are the origins
  Buffer<int16_t> steps;                      ///< for each of the list's targets, if the search was not exact
  Direction direction = Direction::backward;  ///< of the search
  bool has_loop = false;
};

/// For each link, how much the best path that takes it is worse than the best from the same vertex: exactly 0 for a
/// tie. No sum of weights is above `longest`. Unless `precise`, only whether it is 0 can be relied on.
Buffer<double> exact_excess(const Candidates& candidates, const Weights& weights, double longest, bool precise,
                            Job& job);

/// For each vertex, the least sum of `excess` on the way from the list's starts.
std::vector<double> least_excess(const NodeList& list, const Buffer<double>& excess, Job& job);

}  // namespace gridpaths
