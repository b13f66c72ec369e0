// The steps of a series, with their names.
#pragma once

#include "automaton/move_set.hpp"
#include "gridpaths/series.hpp"
#include "walks/point.hpp"

namespace gridpaths {

struct StepSet {
  /// Refuses steps that are missing, too many, too long, or that cannot slide.
  explicit StepSet(const Series& series);

  size_t dimensions = 2;
  std::vector<Point> steps;
  std::vector<size_t> symbols;  ///< of each step; one that is listed twice has the same
  std::vector<Point> offsets;   ///< of each symbol
  MoveSet moves;

 private:
  size_t symbol_of(const Point& offset, const std::string& name);
  void look_up_turns(const Turns& turns);
};

}  // namespace gridpaths
