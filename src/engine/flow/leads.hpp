// An acyclic graph of any states, without the nodes that lead to no goal. It finds those out only as it is asked.
#pragma once

#include "engine/flow/dag.hpp"
#include "model/graph.hpp"

namespace gridpaths {

class Leads {
 public:
  Leads(const Graph& graph, Job& job);

  [[nodiscard]] Facts facts(uint64_t vertex) const { return facts_of(graph_, vertex); }

  template <class Visit>
  void each_start(Visit visit) {
    graph_.each_start([&](Node start) { visit(vertex_of(start)); });
  }
  template <class Visit>
  void each_target(uint64_t vertex, Visit visit) {
    graph_.each_link(node_of(vertex), [&](const Link& /*link*/, Node target) {
      if (leads_to_goal(target)) visit(vertex_of(target));
    });
  }

 private:
  enum class Mark : uint8_t { unknown, leads, dead };

  bool leads_to_goal(Node from);

  const Graph& graph_;
  Job& job_;
  Buffer<Mark> marks_;
  Buffer<Node> stack_;
  uint64_t visits_ = 0;
};

}  // namespace gridpaths
