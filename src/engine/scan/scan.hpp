// Counts on a graph of one state whose links go any way, without storing an order or a value for each cell.
#pragma once

#include <optional>

#include "gridpaths/number.hpp"
#include "model/graph.hpp"

namespace gridpaths {

constexpr double kSecondsPerScannedCell = 3e-9;

/// The graph needs Exits of fixed offsets. Nothing if it meets a loop, which may or may not matter.
std::optional<Number> scan_total(const Graph& graph, const Arithmetic& arithmetic, Job& job);

}  // namespace gridpaths
