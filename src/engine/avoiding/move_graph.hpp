// A self-avoiding problem as its three engines see it: the free cells, and the whole moves between them.
#pragma once

#include <gmpxx.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "base/wide.hpp"
#include "gridpaths/problem.hpp"

namespace gridpaths::avoiding {

/// A metric as a whole number. Lower is better, so it is negated for the longest paths.
using Score = Int128;
/// Above every path's score, and safe to add to one.
constexpr Score kEndless = Score{1} << 124;
constexpr uint32_t kNone = UINT32_MAX;

/// What a move adds to a path.
struct Toll {
  Score cost = 0;
  int64_t tally = 0;
  mpq_class weight = 1;
};

struct Arc {
  uint32_t to;
  uint32_t move;  ///< among the rule's
  uint32_t toll;
  uint32_t id;  ///< the same in every graph that derives from this one
};

/// The options that depend on a path's past, such as turn options and trackers.
class Memory {
 public:
  struct Passage {
    uint32_t state = kNone;  ///< none if the move is forbidden
    uint32_t toll = 0;
  };

  Memory() = default;
  Memory(const Memory&) = delete;
  Memory& operator=(const Memory&) = delete;
  virtual ~Memory() = default;

  /// May add to the tolls.
  virtual Passage next(uint32_t state, uint32_t from, const Arc& arc) = 0;
  virtual bool accepts(uint32_t state, uint32_t place) = 0;
};

struct MoveGraph {
  /// Which paths are kept: all, or those with the least sum of costs, or those with the least greatest cost.
  enum class Objective { none, sum, bottleneck };

  struct Place {
    Cell cell;
    bool goal = false, required = false;
  };
  struct Start {
    uint32_t place = 0, state = 0;
    Score cost = 0;
  };

  std::vector<Place> places;  ///< row by row
  std::vector<uint32_t> first_arc{0};
  std::vector<Arc> arcs;      ///< by the place that they leave, then in the order of paths
  std::vector<Start> starts;  ///< row by row; for rings, the places that may come first on one
  std::shared_ptr<std::vector<Toll>> tolls;
  /// Null if every arc is always allowed. Otherwise an arc's own toll has only a cost.
  std::shared_ptr<Memory> rules;
  bool costs_known = true;  ///< otherwise that cost is only a lower bound
  bool weighted = false;

  Lengths lengths{0, UINT64_MAX};
  /// A ring is written from its first place, towards the earlier of that place's two neighbours, and back to it.
  bool cycles = false;
  Objective objective = Objective::none;
  std::optional<Score> best;   ///< if set, no path is better than this, and those that are worse are dropped
  double patience = HUGE_VAL;  ///< after about so many seconds, backtracking throws OutOfPatience

  [[nodiscard]] std::span<const Arc> arcs_from(uint32_t place) const {
    return {arcs.data() + first_arc[place], arcs.data() + first_arc[place + 1]};
  }
  [[nodiscard]] const Toll& toll(uint32_t index) const { return (*tolls)[index]; }
  [[nodiscard]] bool bounds_length() const { return lengths.least > 0 || lengths.most != UINT64_MAX; }
  [[nodiscard]] Score extended(Score score, Score cost) const {
    return objective == Objective::bottleneck ? std::max(score, cost) : score + cost;
  }
  /// The one start or goal, or else kNone.
  [[nodiscard]] uint32_t sole_start() const { return !cycles && starts.size() == 1 ? starts[0].place : kNone; }
  [[nodiscard]] uint32_t sole_goal() const;

  /// Keeps the arcs for which keep(from, arc) holds.
  template <class Keep>
  void filter_arcs(Keep keep) {
    uint32_t kept = 0;
    for (uint32_t place = 0, at = 0; place < places.size(); ++place) {
      for (; at < first_arc[place + 1]; ++at) {
        if (keep(place, arcs[at])) arcs[kept++] = arcs[at];
      }
      first_arc[place + 1] = kept;
    }
    arcs.resize(kept);
  }
};

struct OutOfPatience {};

using SharedGraph = std::shared_ptr<const MoveGraph>;

/// A path: its places, and the moves between them.
struct Walk {
  std::vector<uint32_t> places, moves;
};

/// The same graph with each arc turned round, but not in the order of paths.
MoveGraph reversed(const MoveGraph& graph);

/// The fewest moves from any of `sources` to each place, or kNone.
std::vector<uint32_t> moves_from(const MoveGraph& graph, std::vector<uint32_t> sources);

std::vector<uint32_t> goals_of(const MoveGraph& graph);

/// The same paths, without the arcs that plainly lie on none, and without lengths or an objective that rule none out.
/// Where there is plainly no path, no start is left.
SharedGraph simplified(MoveGraph graph);

/// The sum, or a refusal if it has more than 64 bits.
int64_t add_tallies(int64_t a, int64_t b);

}  // namespace gridpaths::avoiding
