// What a file shows of the grid itself, beneath a table or a path.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gridpaths/paths.hpp"
#include "gridpaths/table.hpp"
#include "model/selection.hpp"
#include "read/georeference.hpp"

namespace gridpaths {

struct Backdrop {
  /// `faint` is a free pixel of an image that is not white, as lettering is.
  enum class Ground : uint8_t { free, faint, wall };
  enum class Terrain { none, costs, heights, numbers };

  // For rasters.
  std::shared_ptr<const Georeference> georeference;
  Buffer<uint8_t> no_data;  ///< 1 where the grid has none; empty if it has some everywhere

  // For pictures. Cells count from 0.
  int64_t rows = 0, cols = 0;
  Buffer<Ground> ground;
  Terrain terrain = Terrain::none;
  Buffer<double> numbers;           ///< of the terrain
  std::vector<Cell> starts, goals;  ///< unless they are many
  /// Each path as lines. One that wraps round an edge runs off the grid there, and a new line comes in opposite.
  std::vector<std::vector<Path>> lines;
  /// On small grids: what each cell says, where that is more than free or wall, and its arrows.
  std::vector<std::string> labels;
  std::vector<std::vector<Move>> arrows;
};

Backdrop raster_backdrop(const Grid& grid, const Problem& problem, Job& job);

/// The problem is as it was given for the table `of`, if there is one, and the paths are as they are printed.
Backdrop picture_backdrop(const Grid& grid, const Problem& problem, std::optional<TableOf> of,
                          const std::vector<Path>& paths, Job& job);

}  // namespace gridpaths
