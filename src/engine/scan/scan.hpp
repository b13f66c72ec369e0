// Counts on a graph whose links go any way, without storing an order or a value for each cell.
#pragma once

#include <optional>

#include "gridpaths/number.hpp"
#include "model/graph.hpp"

namespace gridpaths {

constexpr double kSecondsPerScannedCell = 3e-9;

/// The graph needs at most eight steps, of fixed offsets other than 0,0. Nothing if the cells form a loop, which may or
/// may not matter.
std::optional<Number> scan_total(const Graph& graph, const Arithmetic& arithmetic, Job& job);

}  // namespace gridpaths
