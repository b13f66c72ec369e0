// An empty grid has no cells to read, so it can be cut down to the part that matters before any engine sees it.
#pragma once

#include <functional>

#include "model/model.hpp"

namespace gridpaths {

/// Whether the grid is empty, and nothing but the cells, rows and columns that the options name tells places apart.
bool has_only_named_cells(const Model& model);

/// Whether, besides, no path depends on the cells that it does not stand on, nor on the size of the grid.
bool has_movable_cells(const Model& model);

/// The model's problem, with each cell that it names, from 0, replaced by move(cell). A row or a column moves as its
/// first cell does. The cells must be movable.
Problem with_cells_moved(const Model& model, const std::function<Cell(Cell)>& move);

struct Cropped {
  Grid grid;
  Problem problem;
  Cell origin;  ///< of the new grid in the old, as the user numbers it
};

/// The box that holds all that the starts reach and the goals need, if it is much smaller than the grid.
std::optional<Cropped> crop(const Model& model);

/// As with_model(), for questions that need no value for every cell.
template <class Use>
auto with_cropped_model(const Grid& grid, const Problem& problem, Job& job, Use use) {
  return with_model(grid, problem, job, [&](const Model& whole) {
    const std::optional<Cropped> part = crop(whole);
    if (!part) return use(whole);
    Model model(part->grid, part->problem, true, job);
    model.numbering.origin = part->origin;
    return use(model);
  });
}

}  // namespace gridpaths
