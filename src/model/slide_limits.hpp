// Conditions that only limit how far a slide goes, such as `abs(drow + dcol) <= 3`.
#pragma once

#include "automaton/path_rules.hpp"

namespace gridpaths {

struct Model;

struct SlideLimits {
  /// Drops the conditions of `rules` that every slide on the grid obeys. The others stay, so an engine may ignore this.
  static SlideLimits of(PathRules& rules, const Model& model);

  std::vector<int64_t> farthest;  ///< for each move, in multiples of it; empty if nothing is known
  bool are_all_rules = false;     ///< so that any part of a slide is a slide too
};

}  // namespace gridpaths
