// Steps that go as many times as far as their cell says. They land outside their band, so they are checked apart.
#pragma once

#include "model/graph.hpp"

namespace gridpaths {

/// Stores the band's numbers in the graph, and takes out of its masks the steps that leave the grid.
void scale_steps(const Model& model, const Band& band, Masks& masks, Graph& graph);

/// Once the whole grid is there, takes out the steps that walls and closed streets forbid.
void block_scaled_steps(const Model& model, Graph& graph);

}  // namespace gridpaths
