// A link pattern says how the path ends that cross the frontier are joined behind it. Paths in the plane cannot cross,
// so it is a word of balanced brackets, with a "loose" letter for each end that leads to the start or the goal.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <span>
#include <tuple>
#include <vector>

#include "simd/batch_kernels.hpp"

namespace gridpaths::avoiding {

/// The patterns with `loose` loose ends. No pair can enclose an end that leads to the edge of the grid, so at least
/// `exposed` of them lie outside all brackets.
struct Family {
  int loose = 0, exposed = 0;
  friend auto operator<=>(const Family&, const Family&) = default;
};

/// For each number of columns up to `cols`, in how many ways a pattern's ends can stand in some of them.
std::vector<double> count_states(Family family, int64_t cols);

/// Lists patterns, and the maps between their ranks, on first use.
class LinkPatterns {
 public:
  static constexpr int kMostEnds = 30;

  /// What happens at one place in a pattern.
  enum class Change {
    open,        ///< two new ends, joined to each other
    join,        ///< two ends meet, unless that would finish a ring or the path
    open_loose,  ///< a new loose end
    stop,        ///< an end reaches the start or the goal, which makes its partner loose
  };

  uint32_t count(Family family, int ends) { return static_cast<uint32_t>(words(family, ends).size()); }

  /// From the patterns of `from` with so many ends to those of `to`, sorted by the latter. It lasts as long as this.
  std::span<const IndexPair> map(Change change, Family from, Family to, int ends, int place);

 private:
  const std::vector<uint64_t>& words(Family family, int ends);

  std::map<std::pair<Family, int>, std::vector<uint64_t>> words_;
  std::map<std::tuple<Change, Family, Family, int, int>, std::vector<IndexPair>> maps_;
};

}  // namespace gridpaths::avoiding
