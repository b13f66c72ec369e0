// A grid and a table, as arrays that the page can draw. web/src/engine/types.ts describes the results.
#pragma once

#include <emscripten/val.h>

#include "gridpaths/gridpaths.hpp"

namespace gridpaths::web {

/// What each cell says, and which are walls, starts and goals. Refuses a grid too large to draw.
emscripten::val cells_of(const Grid& grid, const Problem& problem, const Runtime& runtime);

/// What colours stand for: a count's logarithm, or a distance itself. NaN is no path.
emscripten::val levels_of(const Table& table);

/// The values in a rectangle, as the command prints them, each followed by a space.
std::string texts_of(const Table& table, Cell first, int64_t rows, int64_t cols);

}  // namespace gridpaths::web
