// Random series, each with its rules written out again as plain functions, and an enumeration of every walk.
#pragma once

#include <map>

#include "cases.hpp"

namespace gridpaths::testing {

/// A walk so far, as an expression sees it.
struct Stroll {
  LatticeWalk points;
  std::vector<size_t> steps;  ///< by their indexes
  int64_t n = 0, k = 0;

  /// Of the point so many steps back. It is 0 past the last dimension.
  [[nodiscard]] int64_t at(size_t axis, size_t back = 0) const {
    return axis < points[0].size() ? points[points.size() - 1 - back][axis] : 0;
  }
  [[nodiscard]] int64_t delta(size_t axis) const { return at(axis) - at(axis, 1); }
  [[nodiscard]] bool ends(const std::vector<size_t>& pattern) const {
    return steps.size() >= pattern.size() && std::equal(pattern.rbegin(), pattern.rend(), steps.rbegin());
  }
  [[nodiscard]] bool turns() const { return steps.size() > 1 && steps.back() != steps[steps.size() - 2]; }
};

struct WalkCase {
  using Function = std::function<int64_t(const Stroll&)>;

  /// The steps are named a, b, c and so on.
  static WalkCase random(Dice& dice);

  /// Calls visit(walk, weight, sum) for each walk of that n and k. It ignores a tally's k.
  void each_walk(int64_t n, int64_t k,
                 const std::function<void(const LatticeWalk&, const mpq_class&, int64_t)>& visit) const;
  /// The term, or under a tally the count of each sum.
  [[nodiscard]] std::map<int64_t, mpq_class> expected(int64_t n, int64_t k) const;
  /// As options of the command.
  [[nodiscard]] std::string text() const;

  Series series;
  bool has_k = false;
  std::vector<Function> within, allow, accept;
  Function length;  ///< none if the lengths vary
  Function sum;
  Function sixths;  ///< the weight, times 6
};

}  // namespace gridpaths::testing
