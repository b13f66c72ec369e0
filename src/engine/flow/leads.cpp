#include "engine/flow/leads.hpp"

namespace gridpaths {

Leads::Leads(const Graph& graph, Job& job) : graph_(graph), job_(job), marks_(static_cast<size_t>(graph.nodes())) {}

bool Leads::leads_to_goal(Node from) {
  stack_.clear();
  for (stack_.push_back(from); !stack_.empty();) {
    job_.tick_rarely(++visits_, marks_.size());
    const Node node = stack_.back();
    Mark& mark = marks_[graph_.index(node)];
    std::optional<Node> unknown;
    if (graph_.ends(node)) mark = Mark::leads;
    if (mark == Mark::unknown) {
      graph_.each_link(node, [&](const Link& /*link*/, Node target) {
        if (marks_[graph_.index(target)] == Mark::leads) mark = Mark::leads;
        if (marks_[graph_.index(target)] == Mark::unknown && !unknown) unknown = target;
      });
    }
    if (mark == Mark::unknown && !unknown) mark = Mark::dead;
    mark == Mark::unknown ? stack_.push_back(unknown.value_or(node)) : stack_.pop_back();
  }
  return marks_[graph_.index(from)] == Mark::leads;
}

}  // namespace gridpaths
