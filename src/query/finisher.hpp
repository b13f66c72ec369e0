#pragma once

#include "engine/shortest/weights.hpp"
#include "gridpaths/route.hpp"
#include "model/graph.hpp"

namespace gridpaths {

/// What a route implies.
inline Problem with_shortest(Problem problem) {
  problem.shortest = problem.shortest || !problem.longest;
  problem.overall = true;
  return problem;
}

bool can_smooth(const Model& model);
/// Refuses to smooth where that has no meaning.
void check_smooth(bool smooths, bool smooth);

/// Turns the cells of a shortest path into a Route.
struct Finisher {
  Weights weights;
  bool smooths, cut_corners;

  explicit Finisher(const Model& model);

  void check(bool smooth) const { check_smooth(smooths, smooth); }
  void finish(const Graph& graph, const std::vector<uint32_t>& cells, bool smooth, Route& route) const;
};

}  // namespace gridpaths
