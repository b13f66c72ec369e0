#pragma once

#include <string>
#include <vector>

#include "gridpaths/grid.hpp"
#include "gridpaths/problem.hpp"

namespace gridpaths {

/// What a user should know of a raster that a query has just read, where its cells are clearly not square or north is
/// not on top. `by_metric` says that the answer rests on the problem's metric.
std::vector<std::string> map_notes(const Grid& grid, const Problem& problem, bool by_metric);

}  // namespace gridpaths
