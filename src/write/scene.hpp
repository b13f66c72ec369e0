// What a picture shows, before it is drawn.
#pragma once

#include <string>
#include <vector>

#include "gridpaths/output.hpp"
#include "model/graph.hpp"
#include "write/palette.hpp"

namespace gridpaths {

struct Scene {
  Scene(const Figure& figure, Job& job);

  int64_t rows = 0, cols = 0;
  Buffer<uint8_t> shades;
  /// The ends of the ramp: logarithms if `logarithmic`. With `clipped`, lower values look like `low`.
  double low = 0, high = 0;
  bool logarithmic = false, clipped = false;
  std::vector<Cell> starts, goals;  ///< unless they are many
  std::vector<Path> paths;          ///< with cells from 0
  /// On small grids: what each cell says, where that is more than free or wall, and its arrows.
  std::vector<std::string> labels;
  std::vector<std::vector<Move>> arrows;

 private:
  void read_grid(const Model& model, const Figure& figure);
  void keep_lettering(const Model& model);
  void shade(const Table& table, Job& job);
};

/// The header lines that put the figure's grid on the map, if it has any.
std::string place_of(const Figure& figure, Job& job);

}  // namespace gridpaths
