#pragma once

#include <variant>

#include "graph/cell_order.hpp"
#include "graph/node_list.hpp"

namespace gridpaths {

/// Paths that can be summed. A CellOrder refers to its graph, which may have lost the links that no path takes.
using Dag = std::variant<NodeList, CellOrder>;

}  // namespace gridpaths
