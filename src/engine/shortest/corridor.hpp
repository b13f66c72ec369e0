// All shortest paths between two cells of a CornerMap, found without visiting much else.
#pragma once

#include <vector>

#include "engine/shortest/corners.hpp"
#include "graph/node_list.hpp"

namespace gridpaths {

/// Keeps its memory from one query to the next, and clears none of it.
class Corridor {
 public:
  explicit Corridor(const CornerMap& map);

  /// The node list has no start if there is no way.
  void find(Cell start, Cell goal, NodeList& node_list, Job& job);

 private:
  /// A corner, or one of the two ends.
  struct Waypoint {
    int64_t distance = 0;                               ///< to the goal
    uint64_t reached = 0, sees_start = 0, on_path = 0;  ///< the last query in which that was so
    uint32_t first_neighbour = 0, neighbours = 0;
    uint32_t last_arrival = 0;
    bool explored = false;
    uint32_t rank = 0;  ///< among those on paths
  };
  struct Leg {
    uint32_t near, far;  ///< ranks, of the ends nearer to and further from the goal
  };
  /// One of the best ways to a waypoint so far.
  struct Arrival {
    uint32_t from, earlier;  ///< the first has no earlier one, and gives 0
  };
  struct Extent {
    int64_t sides, turns;
    bool continues;  ///< some leg of the sector leads here
  };
  struct Visit {
    uint32_t cell, exits, first_found;
  };

  [[nodiscard]] Cell cell_of(uint32_t waypoint) const {
    return waypoint < map_.corners.size() ? map_.corners[waypoint] : ends_[waypoint - map_.corners.size()];
  }
  std::span<const uint32_t> neighbours_of(uint32_t waypoint);
  bool search(Job& job);
  void trace_legs();
  void label_sector(const CornerMap::Sector& sector);
  void label_from(Cell origin, int64_t distance, const CornerMap::Sector& sector, Extent extent);
  template <size_t kMoves>
  void collect(NodeList& node_list, Job& job);

  const CornerMap& map_;
  uint32_t goal_, start_;
  std::array<Cell, 2> ends_;
  uint64_t query_ = 0;
  Buffer<Waypoint> waypoints_;
  Buffer<uint32_t> neighbours_, near_goal_, near_start_, on_paths_;
  std::vector<std::pair<int64_t, uint32_t>> heap_;
  std::vector<Arrival> arrivals_;
  std::vector<Leg> legs_;
  std::vector<Extent> extents_;
  std::vector<uint8_t> row_;
  /// For each cell, `ceiling_` less the length of some way to the goal. The ceiling rises past all older labels.
  Buffer<int64_t> labels_;
  int64_t ceiling_ = 0;
  /// For each cell, its vertex, if that vertex has this cell.
  Buffer<uint32_t> vertices_, found_;
  Buffer<Visit> stack_;
};

}  // namespace gridpaths
