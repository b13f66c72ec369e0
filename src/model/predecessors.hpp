#pragma once

#include "model/graph.hpp"

namespace gridpaths {

/// Follows links backwards.
class Predecessors {
 public:
  explicit Predecessors(const Graph& graph);

  /// Calls visit(link, source).
  template <class Visit>
  void each(Node node, Visit visit) const {
    for (const Link& link : entering_[node.state]) {
      if (!graph_.reach.empty() && link.offset != Move{}) {
        for (const uint32_t cell :
             std::span(jumpers_.data() + first_jumper_[node.cell], jumpers_.data() + first_jumper_[node.cell + 1])) {
          if (graph_.exists(link, cell) && graph_.target(link, cell).cell == node.cell)
            visit(link, Node{cell, link.from});
        }
        continue;
      }
      const int64_t cell = node.cell - graph_.shift(link);
      if (cell >= 0 && cell < graph_.cells() && graph_.exists(link, cell))
        visit(link, Node{static_cast<uint32_t>(cell), link.from});
    }
  }

 private:
  const Graph& graph_;
  std::vector<std::vector<Link>> entering_;
  std::vector<size_t> first_jumper_;
  std::vector<uint32_t> jumpers_;  ///< for each cell, those from which a scaled link lands on it
};

}  // namespace gridpaths
