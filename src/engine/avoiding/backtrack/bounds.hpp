// What a search can know in advance of the rest of a path, by letting it revisit cells.
#pragma once

#include <vector>

#include "engine/avoiding/move_graph.hpp"

namespace gridpaths::avoiding {

struct Bounds {
  /// The least that a path from each place takes to reach a goal, perhaps by way of one more place.
  struct Onward {
    uint32_t via = kNone;
    std::vector<uint32_t> moves;
    std::vector<Score> costs;  ///< empty unless the costs are summed, and never negative
  };

  explicit Bounds(const MoveGraph& graph);

  [[nodiscard]] std::span<const uint32_t> neighbours_of(uint32_t place) const {
    return {neighbours.data() + first_neighbour[place], neighbours.data() + first_neighbour[place + 1]};
  }

  /// The first goes straight to a goal, and the others by way of some required places. Rings have none.
  std::vector<Onward> onward;
  /// The places that an arc joins to each, in either direction; only if some place is required.
  std::vector<uint32_t> first_neighbour, neighbours;
  /// The least that each place adds to the cost of a path that has not stood on it yet; empty unless costs are summed.
  std::vector<Score> floors;
  Score all_floors = 0;
  uint32_t goals = 0, required = 0;
  bool costs_never_fall = false;
};

}  // namespace gridpaths::avoiding
