#pragma once

#include <optional>

#include "gridpaths/route.hpp"
#include "gridpaths/table.hpp"
#include "model/graph.hpp"
#include "query/move_names.hpp"

namespace gridpaths {

/// What a route implies.
inline Problem with_shortest(Problem problem) {
  problem.shortest = problem.shortest || !problem.longest;
  problem.overall = true;
  return problem;
}

/// Turns the cells of a shortest path into a Route.
class RouteBuilder {
 public:
  explicit RouteBuilder(const Model& model);

  /// Refuses to smooth where that has no meaning.
  void check(bool smooth) const;
  void build(const Graph& graph, const std::vector<uint32_t>& cells, bool smooth, Route& route) const;

 private:
  [[nodiscard]] double length_of(Move offset) const;
  [[nodiscard]] double measure(const Graph& graph, const Path& cells, bool smooth) const;

  MoveNames names_;
  Metric metric_;
  bool smooths_, cut_corners_;
  std::vector<Step> wrapping_;  ///< the steps, if some go round an edge
};

/// A route, and if there is one, the share of the shortest paths that each cell has.
struct RouteAndShare {
  Route route;
  std::optional<Table> share;
};

/// How much of a route is wanted. Each includes those before it.
enum class Wanted { value, cells, share };

/// As route(). Where it can, the same search gives the share.
RouteAndShare find_route(const Grid& grid, const Problem& problem, bool smooth, Wanted wanted, const Runtime& runtime);

/// The route of a model, if it can be found in a small part of an array of costs, without reading the rest as cells.
std::optional<Route> route_in_window(const Grid& grid, const Model& whole);

}  // namespace gridpaths
