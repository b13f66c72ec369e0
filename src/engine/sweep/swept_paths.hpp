#pragma once

#include <memory>

#include "engine/sweep/sweep_plan.hpp"
#include "graph/sampler.hpp"

namespace gridpaths {

/// A sampler that keeps only the checkpoints of a sweep, which must be exact and backward.
std::unique_ptr<Sampler> swept_paths(const Graph& graph, const SweepPlan& plan, double seconds, Job& job);

}  // namespace gridpaths
