// Picks the engines for a table, and runs them.
#pragma once

#include "gridpaths/table.hpp"
#include "model/model.hpp"

namespace gridpaths {

/// The model's starts or goals must include every cell where `of` takes each in turn.
Table tabulate(const Model& model, TableOf of, const Arithmetic& arithmetic);

}  // namespace gridpaths
