// A path that enters a corridor must leave it at the other end, so the hashed frontier decides each corridor at once.
#pragma once

#include <vector>

#include "engine/avoiding/edges.hpp"

namespace gridpaths::avoiding {

/// Edges end to end, each turned to lead on from the one before. No path starts or ends between them.
struct Corridor {
  std::vector<Edge> edges;

  [[nodiscard]] uint32_t end(size_t side) const { return side == 0 ? edges.front().ends[0] : edges.back().ends[1]; }
};

/// The longest corridors between different places. Dead ends, which no path can leave, are left out.
std::vector<Corridor> corridors_of(const MoveGraph& graph, const std::vector<Edge>& edges);

}  // namespace gridpaths::avoiding
