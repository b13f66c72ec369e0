#pragma once

#include "model/graph.hpp"

namespace gridpaths {

/// What a path needs to know of a vertex.
///
/// NodeList, CellOrder and PrunedGraph are three forms of an acyclic graph, and all have these members:
/// - facts(vertex)
/// - each_start(visit) and each_target(vertex, visit), in the order of paths
///
/// The first two can be summed, through these:
/// - size(), which is above every vertex
/// - each_vertex(direction, job, visit), which calls visit(vertex, ends, links) after all that the vertex's sum needs,
///   where links(take) calls take(target, whether that link exists)
struct Facts {
  uint32_t cell;
  bool rests, ends;
};

// A Graph's own nodes as vertices.
inline uint64_t vertex_of(Node node) { return uint64_t{node.state} << 32 | node.cell; }
inline Node node_of(uint64_t vertex) { return {static_cast<uint32_t>(vertex), static_cast<uint32_t>(vertex >> 32)}; }
inline Facts facts_of(const Graph& graph, uint64_t vertex) {
  const Node node = node_of(vertex);
  return {node.cell, graph.automaton.states[node.state].rests, graph.ends(node)};
}

}  // namespace gridpaths
