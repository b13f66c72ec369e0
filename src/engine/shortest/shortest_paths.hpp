// The shortest paths of a graph, as a list of nodes: Dijkstra's search, the links on which its distances are tight, and
// exact arithmetic where rounding leaves a tie in doubt.
#pragma once

#include "engine/shortest/dijkstra.hpp"
#include "engine/shortest/exact_ties.hpp"
#include "graph/cell_order.hpp"

namespace gridpaths {

/// Keeps its memory from one search to the next, and then touches only what that search reaches.
///
/// The listed paths run against the direction of the search. After a backward search they are the paths themselves, in
/// their order. After a forward one they are the paths reversed, from each goal to the starts.
class ShortestPaths {
 public:
  /// What to do if moves that cost nothing form a loop, so that the shortest paths are infinitely many.
  enum class OnLoop { refuse, keep_fewest_moves };

  ShortestPaths(const Weights& weights, const TwoWayLinks& links);

  /// Searches between these cells, which are in rising order. Going backward, `overall` keeps only the best starts.
  /// Going forward, the starts always compete, and each goal has its own paths.
  void search(std::span<const uint32_t> starts, std::span<const uint32_t> goals, bool overall, Job& job);
  /// As with `overall`, but it goes on to every node.
  void search_everywhere(std::span<const uint32_t> starts, std::span<const uint32_t> goals, Job& job);

  /// The paths of the last search. Null if they stand on more than `most` nodes. Keeping the fewest moves needs
  /// `overall`.
  NodeList* list(OnLoop on_loop, Job& job, size_t most = SIZE_MAX);

  /// Whether the links of the last search's paths can be kept in the graph's masks, and no list is needed.
  [[nodiscard]] bool can_prune() const;
  /// Takes all other links and starts out of the graph that was searched. Its paths still run from starts to goals.
  CellOrder prune(Graph& graph, Job& job) const;

  /// After a backward search with `overall`: the links of all paths that are worse than the best by up to `margin`.
  const Candidates& nearly_best(double margin, Job& job);

  /// The least sum of weights of a path that the last search found, or NaN.
  [[nodiscard]] double best() const;

  Dijkstra distances;

 private:
  void set_ends(std::span<const uint32_t> starts, std::span<const uint32_t> goals, bool overall);
  bool collect(double margin, size_t most, Job& job);
  void keep_links(const std::function<bool(uint32_t vertex, uint32_t link)>& keeps);
  void sort_again(Job& job);
  void keep_fewest_moves(Job& job);
  [[noreturn]] void refuse_loop() const;
  [[nodiscard]] bool is_backward() const { return distances.links.direction == Direction::backward; }

  const Weights& weights_;
  const Graph& graph_;
  const Adjacency& against_;
  std::vector<Node> origins_, targets_;
  bool overall_ = false;
  Candidates found_;
  Buffer<uint32_t> marks_;  ///< for each node; all 0 between calls
};

/// For each cell, how much worse the best path through it is than the best of all, or -1.
Buffer<double> detours(const Weights& weights, Job& job);

}  // namespace gridpaths
