// Picks the engine for a count.
#pragma once

#include "gridpaths/number.hpp"
#include "model/model.hpp"

namespace gridpaths {

Number count_paths(const Model& model, const Arithmetic& arithmetic);

/// How many starts have a path.
uint64_t count_starts(const Model& model);

}  // namespace gridpaths
