#pragma once

#include "write/scene.hpp"

namespace gridpaths {

/// The scene as a PNG file, with that many pixels to a cell's side.
std::string encode_png(const Scene& scene, int64_t scale, bool with_paths, Job& job);

}  // namespace gridpaths
