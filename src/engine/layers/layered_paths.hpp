#pragma once

#include <memory>

#include "engine/layers/grid_layers.hpp"
#include "graph/sampler.hpp"

namespace gridpaths {

/// A sampler that keeps only the checkpoints of layers, which must go backward.
std::unique_ptr<Sampler> layered_paths(const Graph& graph, Lengths lengths, std::shared_ptr<const GridLayers> layers,
                                       Job& job);

}  // namespace gridpaths
