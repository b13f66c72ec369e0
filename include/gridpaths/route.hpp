#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gridpaths/paths.hpp"
#include "gridpaths/table.hpp"

namespace gridpaths {

struct Route {
  double length = 0;               ///< by the problem's metric
  Path cells;                      ///< none if there is no way, or no best one
  std::vector<std::string> moves;  ///< by name; none once the route is smoothed
  std::optional<mpq_class> exact;  ///< the metric, where it is a sum of costs
  bool found = false;              ///< whether there is a way
  bool unbounded = false;          ///< whether a loop improves the metric without end; `length` is then infinite
};

/// The most travelled of the shortest paths; `overall` is implied, and `shortest` unless `longest` is set. With
/// `smooth`, its waypoints in line of sight of each other. Cost: one search. Throws Error as count() does.
Route route(const Grid& grid, const Problem& problem, bool smooth = false, const Runtime& runtime = {});

/// As route(), but it may leave out the cells and moves, which saves much time and memory.
Route route_value(const Grid& grid, const Problem& problem, const Runtime& runtime = {});

struct Query {
  Cell start, goal;
};

/// The table `flow`, when one walker goes from each start to each other goal. Cost: a search or a pass for each start,
/// or for each goal if those are fewer. Throws Error as table() does.
Table pair_flow(const Grid& grid, const Problem& problem, const Runtime& runtime = {});

/// The table `flow`, with one walker for each query. The problem must name no start or goal.
Table query_flow(const Grid& grid, const Problem& problem, std::span<const Query> queries, const Runtime& runtime = {});

/// As query_flow(), for the queries of a Moving AI scenario file.
Table scenario_flow(const Grid& grid, const Problem& problem, const std::string& path, const Runtime& runtime = {});

/// Answers many queries on one map. Use each planner on one thread at a time; copies share the map.
/// With four or eight moves on an open grid, and no further options, a query visits only corners and the cells near
/// shortest paths. Other searches visit the cells that are nearer to the goal than the start is. Both reuse their
/// memory. With expressions, negative costs or `longest`, each query is a call of route().
class Planner {
 public:
  /// Reads the grid. The problem must name no start or goal. Throws Error as count() does.
  Planner(const Grid& grid, const Problem& problem, const Runtime& runtime = {});
  Planner(const Planner& other);
  Planner& operator=(const Planner&) = delete;
  ~Planner();

  /// As route(). The result lasts until the next call. Throws Error for a cell outside the grid.
  const Route& route(Query query, bool smooth = false);

  /// Shares the queries out between threads. Calls `prepare` with each route on any of them, and `take` with what that
  /// wrote, in order, on one at a time.
  void route_all(std::span<const Query> queries, bool smooth,
                 const std::function<void(const Route&, size_t, std::string&)>& prepare,
                 const std::function<void(std::string_view)>& take) const;

  /// The queries of a Moving AI scenario file. Throws Error, with the line, for one that is malformed or for a map of
  /// another size.
  [[nodiscard]] std::vector<Query> read_scenarios(const std::string& path) const;

 private:
  struct Map;
  struct Scratch;
  std::shared_ptr<const Map> map_;
  std::unique_ptr<Scratch> scratch_;
};

}  // namespace gridpaths
