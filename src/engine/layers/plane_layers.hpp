// Walks of known lengths on the plane, in one pass of layers.
#pragma once

#include "engine/method.hpp"
#include "model/plane.hpp"

namespace gridpaths {

/// Adds to the total of each target, all of which have a length.
void walk_layers(const Plane& plane, const Arithmetic& arithmetic, Job& job);

}  // namespace gridpaths
