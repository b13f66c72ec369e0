// All paths as text, a line each.
#pragma once

#include <functional>

#include "graph/node_list.hpp"
#include "graph/pruned_graph.hpp"

namespace gridpaths {

/// Hands `sink` the first `limit` lines, in large pieces.
template <class Dag>
void write_path_lines(const Dag& dag, const Numbering& numbering, uint64_t limit,
                      const std::function<void(std::string_view)>& sink, Job& job);

}  // namespace gridpaths
