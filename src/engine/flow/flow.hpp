#pragma once

#include "engine/method.hpp"
#include "graph/sums.hpp"

namespace gridpaths {

/// Of `passes` calls of flow(). Where the size of exact numbers matters, an approximate pass measures it.
Method flow_method(const NodeList& node_list, const Arithmetic& arithmetic, int passes, Job& job);
Method flow_method(const CellOrder& board, const Arithmetic& arithmetic, int passes, Job& job);

/// The number of paths. Keeps a long exact value only while it is needed.
Number flow_total(const NodeList& node_list, const Arithmetic& arithmetic, Job& job);
Number flow_total(const CellOrder& board, const Arithmetic& arithmetic, Job& job);

}  // namespace gridpaths
