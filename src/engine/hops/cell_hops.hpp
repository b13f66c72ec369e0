#pragma once

#include "engine/method.hpp"
#include "model/exits.hpp"

namespace gridpaths {

/// The paths of a few moves on a graph with Exits, without first looking for the nodes that matter.
Number hop_over_all_cells(const Graph& graph, Lengths lengths, const Arithmetic& arithmetic, Job& job);

}  // namespace gridpaths
