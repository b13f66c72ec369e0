// The walkers of a table of flows between given pairs of cells.
#pragma once

#include <span>
#include <vector>

#include "graph/dag.hpp"
#include "gridpaths/route.hpp"

namespace gridpaths {

/// Who walks where.
struct Trips {
  bool all_pairs = false;      ///< from each start to each other goal
  std::vector<Query> queries;  ///< otherwise these, with rows and columns from 0
};

/// Trips in groups that share one end, the hub, so that one search or sum serves each group.
class Fans {
 public:
  /// The hubs are the goals, or the starts if those are fewer.
  Fans(const Trips& trips, const Graph& graph);

  [[nodiscard]] size_t size() const { return hubs_.size(); }
  [[nodiscard]] uint32_t hub(size_t fan) const { return hubs_[fan]; }
  /// The other ends, in rising order.
  [[nodiscard]] std::span<const uint32_t> others(size_t fan) const;
  /// How many walk between the hub and a cell. For all pairs, the cell must be one of others().
  [[nodiscard]] double walkers(size_t fan, uint32_t cell) const {
    return first_other_.empty() ? (cell != hubs_[fan] ? 1 : 0) : count_queries(fan, cell);
  }

  Direction direction = Direction::backward;  ///< from the hub to the others

 private:
  [[nodiscard]] double count_queries(size_t fan, uint32_t cell) const;

  std::vector<uint32_t> hubs_, others_;
  std::vector<size_t> first_other_;  ///< of each fan; empty if they share all
  std::vector<uint32_t> repeats_;    ///< of each of others_
};

/// The cells that have a mask bit, in rising order.
std::vector<uint32_t> marked_cells(const Graph& graph, int bit);

}  // namespace gridpaths
