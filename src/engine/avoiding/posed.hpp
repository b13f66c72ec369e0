// From a model to its MoveGraph.
#pragma once

#include <memory>

#include "engine/avoiding/scoring.hpp"

namespace gridpaths::avoiding {

struct Posed {
  /// Reads the grid. The graph has the cells that a start can reach in time, or with `everywhere` all the free ones.
  /// With `scored`, it has the problem's objective.
  Posed(const Model& model, bool scored, bool everywhere = false);
  Posed(const Posed&) = delete;
  Posed& operator=(const Posed&) = delete;

  Graph masks;
  StateSpace space;
  Scoring scoring;
  MoveGraph graph;
};

}  // namespace gridpaths::avoiding
