// Swaps rows and columns.
#pragma once

#include "model/graph.hpp"

namespace gridpaths {

Automaton transposed(Automaton automaton);

/// The steps must have fixed offsets.
void transpose(Graph& graph);

}  // namespace gridpaths
