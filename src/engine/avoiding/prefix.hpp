// The first moves of a path. What may follow them is a problem of the same kind, so an engine that can only count, or
// only find the best score, can also rank paths and pick a route.
#pragma once

#include <vector>

#include "engine/avoiding/move_graph.hpp"

namespace gridpaths::avoiding {

class Prefix {
 public:
  struct Step {
    uint32_t place, move, state;
    Score cost;  ///< so far
  };

  /// If the graph has an objective, its best score must be set.
  Prefix(const MoveGraph& graph, const MoveGraph::Start& start);

  /// The moves that may come next, in the order of paths. Some may lead to no path.
  [[nodiscard]] std::vector<Step> options() const;
  void push(const Step& step);
  void pop();

  [[nodiscard]] size_t moves() const { return steps_.size() - 1; }
  /// Whether it is one of the paths as it stands.
  [[nodiscard]] bool is_path() const;
  [[nodiscard]] Walk walk() const;
  /// The graph whose paths are the ways to finish it. A ring must have made a move.
  [[nodiscard]] MoveGraph rest() const;

 private:
  [[nodiscard]] bool is_closed() const {
    return graph_.cycles && moves() > 0 && steps_.back().place == steps_[0].place;
  }

  const MoveGraph& graph_;
  std::vector<Step> steps_;
  std::vector<bool> visited_;
};

}  // namespace gridpaths::avoiding
