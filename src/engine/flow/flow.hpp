// Every answer from an acyclic graph, by sums in its topological order. The engines `flow` and `scan` differ only in
// how they find that order.
#pragma once

#include "graph/forms.hpp"
#include "graph/sampler.hpp"
#include "plan/task.hpp"

namespace gridpaths {

/// Of so many passes that each keep a value for every vertex.
Cost cost_of_flows(const Task& task, double vertices, double links, double passes, double words);

/// The number of paths. On a node list, a long exact value is kept only while it is needed.
Number flow_total(const Dag& dag, Task& task);

/// The table of counts that the task asks for.
Table flow_table(const Dag& dag, Task& task);

/// The sum of the `from_start` or `to_goal` tables of that many lists, each made by `list` and dropped before the next.
Table flow_table(size_t lists, const std::function<NodeList(size_t)>& list, Task& task);

/// These two take the graph. The task must outlive them.
std::unique_ptr<Sampler> flow_sampler(Dag dag, Task& task);
std::unique_ptr<Lister> flow_lister(NodeList list, Task& task);

/// Where there can be no loop, knowing the dead ends is enough, and mostly far quicker than listing the nodes.
std::unique_ptr<Lister> flow_lister(const Graph& acyclic, Task& task);

}  // namespace gridpaths
