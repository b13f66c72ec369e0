// What the two searches on a table of transitions are asked, and what they find.
#pragma once

#include <optional>
#include <vector>

#include "engine/best/priced_table.hpp"
#include "plan/task.hpp"

namespace gridpaths {

enum class Sought { least, distances, paths };

struct Findings {
  std::optional<uint32_t> least;
  std::vector<Node> ends;      ///< at that distance
  Buffer<uint32_t> distances;  ///< plus 1: to each cell, or for paths, to each state of each cell

  Findings(Task& task, const PricedTable& table, Sought sought)
      : space_(&task.state_space()), states_(table.states), sought_(sought) {
    if (sought != Sought::least) distances.resize(task.graph().cells() * (sought == Sought::paths ? states_ : 1));
  }

  [[nodiscard]] uint32_t& distance_of(Node node) { return distances[node.cell * states_ + node.state]; }

  /// Takes in a node whose distance is final. Where only the least is sought, those that are not on a goal can be left
  /// out.
  void settle(Node node, uint32_t distance, bool on_goal) {
    if (sought_ == Sought::paths) distance_of(node) = distance + 1;
    if (!on_goal || (sought_ == Sought::distances && distances[node.cell] != 0) || !space_->accepts(node)) return;
    if (sought_ == Sought::distances) {
      distances[node.cell] = distance + 1;
    } else {
      least = distance;
      ends.push_back(node);
    }
  }

  /// Whether nodes at this distance no longer matter.
  [[nodiscard]] bool is_past(uint32_t distance) const {
    return least && (distance > *least || sought_ == Sought::least);
  }

 private:
  StateSpace* space_;
  size_t states_;
  Sought sought_;
};

/// A start, with what it costs.
using PricedStart = std::pair<Node, uint32_t>;

inline constexpr uint32_t kFarthest = (1 << 30) - 2 * PricedTable::kMostCost;

// Each gives nothing if it does not suit the table, or if distances pass kFarthest.

/// Dial's search, which is Dijkstra's with a bucket for each whole distance.
std::optional<Findings> search_by_buckets(Task& task, const PricedTable& table, const std::vector<PricedStart>& starts,
                                          Sought sought);

/// A breadth-first search with a bit for each node, where all moves cost the same.
std::optional<Findings> search_by_flooding(Task& task, const PricedTable& table, const std::vector<PricedStart>& starts,
                                           Sought sought);

}  // namespace gridpaths
