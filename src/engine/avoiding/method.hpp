// What each of the three engines for self-avoiding paths can do. Every query is made of these few answers.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "engine/avoiding/move_graph.hpp"
#include "plan/planning.hpp"

namespace gridpaths::avoiding {

enum class Want {
  best,      ///< the best score; without an objective, any score if there is a path
  total,     ///< the count
  tallies,   ///< the count for each sum of the tallies
  sum,       ///< the sums of the tallies, added up
  stands,    ///< the count, and for each place that of the paths that stand on it
  starts,    ///< for each place, the count of the paths that start on it
  ends,      ///< likewise, of those that end on it
  has_path,  ///< as `starts`, but it only matters which are not zero
};

inline bool is_for_each_place(Want want) { return want >= Want::stands; }

/// Only what was wanted is filled in.
struct Sums {
  std::optional<Score> best;
  Fraction total;  ///< the count, or the sum
  std::vector<Fraction> places;
  std::map<int64_t, Fraction> tallies;
};

/// Gives each path as many indices below `total` as its weight times `denominator`, in some fixed order.
class Drawer {
 public:
  Drawer() = default;
  Drawer(const Drawer&) = delete;
  Drawer& operator=(const Drawer&) = delete;
  virtual ~Drawer() = default;

  virtual std::vector<Walk> walks(const std::vector<mpz_class>& indices) = 0;

  mpz_class total;
  mpz_class denominator = 1;
};

/// The graphs are simplified, and have a start. An engine that takes one graph takes every part of it too.
struct Method {
  Bid<Sums> (*sums)(const SharedGraph& graph, Want want, const Arithmetic& arithmetic, Job& job);
  Bid<std::unique_ptr<Drawer>> (*drawer)(const SharedGraph& graph, Job& job);
};

extern const Method kDense, kHashed, kBacktracking;

/// A rational number in that arithmetic. Refuses a denominator that has no inverse.
Fraction in_arithmetic(const mpq_class& value, const Arithmetic& arithmetic);

}  // namespace gridpaths::avoiding
