// The writers. A new format is a file in formats/, a name in FileFormat, and its writer here and in output.cpp.
#pragma once

#include "gridpaths/output.hpp"
#include "query/backdrop.hpp"

namespace gridpaths {

/// A writer reads no grid and runs no query. The backdrop holds what its line in output.cpp asks for.
using Writer = void(const Figure& figure, const Backdrop& backdrop, const Sink& sink, Job& job);
Writer write_text, write_aligned, write_json, write_csv, write_npy, write_asc, write_png, write_svg, write_tiff;

}  // namespace gridpaths
