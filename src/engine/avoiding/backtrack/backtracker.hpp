// Backtracking, for every option: it meets the paths one by one.
#pragma once

#include <optional>

#include "engine/avoiding/backtrack/search.hpp"
#include "engine/avoiding/method.hpp"

namespace gridpaths::avoiding {

class Backtracker {
 public:
  explicit Backtracker(SharedGraph graph) : graph_(std::move(graph)), bounds_(*graph_) {}

  [[nodiscard]] const MoveGraph& graph() const { return *graph_; }
  /// Makes a short attempt at the best score, and estimates the rest.
  double seconds_for(Want want, Job& job);

  /// Branch and bound, or without an objective the first path.
  std::optional<Score> best(Job& job);
  /// A search for the paths that are kept. It must not outlive this.
  Search search(Job& job);
  Sums sums(Want want, const Arithmetic& arithmetic, Job& job);

 private:
  /// Returns false if it runs out of work.
  bool find_best(uint64_t most_work, Job& job);

  SharedGraph graph_;
  Bounds bounds_;
  bool best_is_known_ = false;
  std::optional<Score> best_;
  Score ceiling_ = kEndless;  ///< at which the last attempt at the best score stopped
};

}  // namespace gridpaths::avoiding
