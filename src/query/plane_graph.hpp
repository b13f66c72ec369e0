// Walks on the plane whose lengths vary, or that slide: a grid round all that they can visit, and one forward pass.
#pragma once

#include "engine/method.hpp"
#include "model/plane.hpp"

namespace gridpaths {

/// Adds to the total of each target. All have the same length, or none.
void walk_graph(const Plane& plane, const Arithmetic& arithmetic, Job& job);

}  // namespace gridpaths
