// Depth-first search for self-avoiding paths, in the order of paths. It turns back where the rest is too far, too dear,
// or cut off.
#pragma once

#include <atomic>
#include <random>
#include <vector>

#include "base/job.hpp"
#include "engine/avoiding/backtrack/bounds.hpp"

namespace gridpaths::avoiding {

constexpr double kSecondsPerWork = 2.5e-9;

class Search {
 public:
  /// One place of the current path.
  struct Frame {
    Score cost;
    Score floor;  ///< the least that the rest of the path can add
    uint32_t place, state;
    uint32_t move, toll;         ///< that led here
    uint32_t next_arc, end_arc;  ///< still to be tried
    uint32_t reach;              ///< at most so many places can still be reached
    uint32_t last;               ///< a required place that can only be the end of the path, or kNone
    uint32_t goals;              ///< and so many goals
    uint32_t required;           ///< still to be visited
    bool is_path;
  };
  struct Estimate {
    double work = 0;
    std::vector<double> nodes;  ///< for each number of moves
  };

  Search(const MoveGraph& graph, const Bounds& bounds);

  /// Finds the next path. Returns false after the last, or once `work` has passed `most_work`.
  bool next(Job& job);
  [[nodiscard]] const std::vector<Frame>& path() const { return frames_; }
  /// How many places the path shares with the one before.
  [[nodiscard]] size_t shared() const { return shared_; }
  [[nodiscard]] Walk walk() const;
  /// Goes on to the next start.
  void skip_start();
  [[nodiscard]] bool is_over() const { return frames_.empty() && next_start_ == graph_.starts.size(); }

  /// Makes this one of several searches that take the paths of `moves` moves, with all their extensions, in turn.
  void share(size_t moves, std::atomic<uint64_t>& tickets);

  /// Knuth's estimate of the whole search, from random descents.
  Estimate estimate();

  Score ceiling = kEndless;        ///< dearer paths are dropped
  Score least_dropped = kEndless;  ///< no path that was dropped for its cost is cheaper
  uint64_t work = 0, most_work = UINT64_MAX;
  /// Most paths of a bounded length have just that length. If nothing but their number matters, and no rule but the
  /// graph's own arcs, this adds them to `counted` without making their last move.
  bool only_counts = false;
  uint64_t counted = 0;

 private:
  bool begin(size_t start);
  bool enter(const Arc& arc);
  void leave();
  bool settle(Frame& frame);
  bool within_bounds(uint32_t place, Score cost, uint64_t moves);
  bool can_go_on(Frame& frame);
  bool leaves_no_dead_end(Frame& frame, uint32_t behind);
  void flood(Frame& frame, uint32_t behind);
  bool allows(Score cost);
  bool claims();
  void measure_way_back();
  [[nodiscard]] bool is_goal(uint32_t place) const {
    return graph_.cycles ? place == root_ : graph_.places[place].goal;
  }
  [[nodiscard]] double progress() const;

  const MoveGraph& graph_;
  const Bounds& bounds_;
  std::vector<Frame> frames_;
  size_t shared_ = 0, next_start_ = 0;
  uint64_t next_tick_ = 0;
  std::vector<uint8_t> visited_;
  std::vector<uint64_t> marks_;
  std::vector<uint32_t> queue_;
  uint64_t mark_ = 0;
  /// A ring's first place stays open, as its goal, and the earlier places are closed.
  uint32_t root_ = kNone, closed_ = 0;
  std::vector<uint32_t> way_back_, near_root_;  ///< the moves to it, where lengths are bounded

  size_t split_ = 0;
  std::atomic<uint64_t>* tickets_ = nullptr;
  uint64_t turn_ = 0, ticket_ = 0;
};

}  // namespace gridpaths::avoiding
