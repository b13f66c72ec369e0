#pragma once

#include <bit>
#include <span>

#include "engine/shortest/adjacency.hpp"
#include "engine/shortest/bucket_queue.hpp"
#include "engine/shortest/weights.hpp"

namespace gridpaths {

/// Dijkstra's search, in doubles. It keeps its memory, and a later search takes time only for the nodes that it
/// reaches.
class Dijkstra {
 public:
  /// When a search may stop. It always goes on through the nodes that tie with the last that it needs.
  enum class Until { exhausted, every_target, nearest_target };

  Dijkstra(const Weights& charged, const Adjacency& followed);

  /// Forward, the origins are starts and the targets ends. Backward, it is the other way round.
  void search(std::span<const Node> origins, std::span<const Node> targets, Until until, Job& job);

  /// NaN if the node was not reached. Forward, it includes what the start costs.
  [[nodiscard]] double at(size_t index) const { return flipped(distances_[index]); }
  [[nodiscard]] double at(Node node) const { return at(graph_.index(node)); }
  /// The same, by a node's index, in a form that stays in a register.
  struct View {
    const double* stored;
    double operator[](size_t index) const { return flipped(stored[index]); }
  };
  [[nodiscard]] View view() const { return {distances_.data()}; }
  /// Of a whole path between the origins and a target.
  [[nodiscard]] double total_at(Node target) const {
    return at(target) + (links.direction == Direction::backward ? weights.of_start(target.cell) : 0);
  }

  /// Whether the distances that the search needed are exact, so that equal doubles mean a tie.
  [[nodiscard]] bool is_exact() const { return rounding_ == 0; }
  /// The most by which rounding can have parted two sums near `distance` that are truly equal.
  [[nodiscard]] double slack(double distance) const { return is_exact() ? 0 : distance * rounding_ + kUnderflow; }

  /// After a forward search: for each cell, the metric of the best path that may end there, or -1. It takes the
  /// search's memory.
  [[nodiscard]] Buffer<double> take_distances(Job& job);

  const Weights& weights;
  const Adjacency& links;

 private:
  using Entry = BucketQueue::Entry;
  enum class Charge { step, own_cell, next_cell, step_and_cells };
  static constexpr double kUnderflow = 1e-300;

  /// Distances are stored with their bits flipped. Fresh memory then reads as NaN, and the nearer of two is the larger
  /// whole number.
  static double flipped(double stored) { return std::bit_cast<double>(~std::bit_cast<uint64_t>(stored)); }

  void forget();
  void improve(Node node, double distance);
  void drop_outdated();
  void expand_batch();
  template <Charge kCharge>
  void expand_packed();
  [[nodiscard]] double rounding() const { return static_cast<double>(expanded_ + 16) * 0x1p-50; }

  const Graph& graph_;
  Buffer<double> distances_;
  BucketQueue queue_;
  BucketQueue::Batch batch_;
  Buffer<Node> touched_;  ///< the nodes to forget, unless they are so many that it is quicker to clear all
  uint64_t expanded_ = 0;
  double rounding_ = 0;  ///< relative
};

}  // namespace gridpaths
