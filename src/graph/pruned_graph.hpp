#pragma once

#include "graph/dag.hpp"
#include "graph/reach.hpp"

namespace gridpaths {

/// An acyclic graph of any states, without the nodes that lead to no goal.
class PrunedGraph {
 public:
  PrunedGraph(const Graph& graph, Job& job) : graph_(graph), leads_(leading_to_goals(graph, job)) {}

  [[nodiscard]] Facts facts(uint64_t vertex) const { return facts_of(graph_, vertex); }

  template <class Visit>
  void each_start(Visit visit) const {
    graph_.each_start([&](Node start) { visit(vertex_of(start)); });
  }
  template <class Visit>
  void each_target(uint64_t vertex, Visit visit) const {
    graph_.each_link(node_of(vertex), [&](const Link& /*link*/, Node target) {
      if (leads_[graph_.index(target)]) visit(vertex_of(target));
    });
  }

 private:
  const Graph& graph_;
  NodeSet leads_;
};

}  // namespace gridpaths
