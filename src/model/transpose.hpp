// Swaps rows and columns.
#pragma once

#include "model/graph.hpp"

namespace gridpaths {

Machine transposed(Machine machine);

/// The steps must have fixed offsets.
void transpose(Graph& graph);

}  // namespace gridpaths
