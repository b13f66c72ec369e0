#pragma once

#include <string_view>
#include <vector>

#include "gridpaths/problem.hpp"

namespace gridpaths {

/// Entries such as `S=0 X=wall a..z=0..25 .=1.5 space=1`, between spaces.
std::vector<CellValue> parse_values(std::string_view text);

}  // namespace gridpaths
