// The general engine. It lists the nodes that lie on paths, in order, and so answers every question.
#include <bit>

#include "engine/flow/flow.hpp"
#include "engine/flow/weighted.hpp"
#include "graph/explore.hpp"
#include "graph/reach_by_length.hpp"
#include "plan/labels.hpp"
#include "plan/planner.hpp"
#include "plan/transfer.hpp"

namespace gridpaths {
namespace {

constexpr std::string_view kReason = "a search puts the nodes of the paths in order";
constexpr double kSecondsPerListedNode = 3e-8;

NodeList* listed_already(Task& task) { return task.narrowed ? std::get_if<NodeList>(&*task.narrowed) : nullptr; }

NodeList take_list(Task& task) {
  if (NodeList* const list = listed_already(task)) return std::move(*list);
  if (!task.has(kStateSpace)) return list_nodes(task.unrolled_graph(), nullptr, task.job);
  return refuse_loops(try_sorting(explore(task.state_space(), UINT64_MAX, task.job), task.graph(), task.job),
                      task.graph());
}

/// A guess at how many states go with each cell.
double typical_states(const Task& task) {
  return std::pow(4.0, std::min<size_t>(4, task.model.rules.rest.registers.size()));
}

/// Of listing the nodes, and then of so many passes.
Cost cost_of(Task& task, double passes) {
  if (const NodeList* const list = listed_already(task))
    return cost_of_flows(task, static_cast<double>(list->size()), static_cast<double>(list->targets.size()), passes,
                         task.words());
  const double copies = task.lengths ? static_cast<double>(task.lengths->most) + 1 : 1;
  if (task.has(kStateSpace)) {
    // The states show only on the way, unless another engine has had them listed.
    const TransferMatrix* const listed = task.lengths && std::isfinite(task.quickest) ? transfer_matrix(task) : nullptr;
    const double nodes =
        copies * (listed != nullptr ? static_cast<double>(listed->size()) : task.nodes() * typical_states(task));
    const Cost sums = cost_of_flows(task, nodes, 2 * nodes, passes, task.words());
    return {4 * kSecondsPerListedNode * nodes + sums.seconds, 80 * nodes + sums.bytes};
  }
  const double all = task.nodes() * copies;
  // A search that is tried on one node in so many costs little beside the other offers.
  constexpr int64_t kTrial = 256;
  const bool tries = !task.narrowed && !task.lengths && std::isfinite(task.quickest) &&
                     task.worth(20 * kSecondsPerListedNode * all / kTrial + task.reading().seconds);
  const double nodes = tries && all > 64 * kTrial && reaches_little(task.graph(), nullptr, kTrial) ? all / kTrial : all;
  const double links = 2 * nodes;
  const Cost sums = cost_of_flows(task, nodes, links, passes, task.words());
  return {1e-6 + kSecondsPerListedNode * nodes + sums.seconds, 20 * nodes + 4 * links + sums.bytes};
}

template <class Answer, class Run>
Bid<Answer> offer(Cost cost, Run run) {
  return {{kReason, cost, run, Input::stored, true}};
}

Bid<Fraction> total(Task& task) {
  Cost cost = cost_of(task, 1);
  if (task.is_exact()) {
    // Few of the values are alive at a time.
    const Cost kept = cost_of_flows(task, cost.bytes / (44 + 8 * task.words()), 0, 1, task.words());
    cost = {cost.seconds - kept.seconds, cost.bytes - kept.bytes};
  }
  return offer<Fraction>(cost, [&task] {
    return is_labelled(task) ? weighted_total(take_list(task), task) : Fraction{flow_total(take_list(task), task)};
  });
}

Bid<Tally> tally(Task& task) {
  return offer<Tally>(cost_of(task, 10), [&task] { return weighted_tally(take_list(task), task); });
}

Bid<uint64_t> starts(Task& task) {
  if (task.has(kStateSpace) && !task.narrowed) {
    return offer<uint64_t>(cost_of(task, 0), [&task] {
      return without_dead_ends(explore(task.state_space(), UINT64_MAX, task.job), task.job).starts.size();
    });
  }
  if (task.lengths && !can_reach_by_length(task.automaton(), !task.model.rule->scaled, *task.lengths))
    return offer<uint64_t>(cost_of(task, 0), [&task] { return take_list(task).starts.size(); });
  const auto run = [&task] {
    if (const NodeList* const list = listed_already(task)) return uint64_t{list->starts.size()};
    const Graph& graph = task.graph();
    const NodeSet useful =
        task.lengths ? leading_to_goals(graph, *task.lengths, task.job) : leading_to_goals(graph, task.job);
    const NodeSet marked = cells_with(graph, graph.layout.start(), task.job);
    uint64_t count = 0;
    for (int64_t cell = 0; cell < graph.cells(); cell += 64)
      count +=
          std::popcount(marked.words[cell / 64] & useful.word_from(graph.automaton.initial * graph.cells() + cell));
    return count;
  };
  const double per_node = task.lengths ? 1e-8 + 4e-11 * static_cast<double>(task.lengths->least) : 1e-9;
  return {{"a search back from the goals finds the starts", {per_node * task.nodes(), task.nodes()}, run}};
}

Bid<Table> table(Task& task) {
  if (!holds_counts(task.of) && task.of != TableOf::flow) return std::nullopt;
  const Cost sums = cost_of(task, sums_both_ways(task.of) ? 2 : 1);
  const Cost cells = cost_of_values(task, task.model.shape().cells());
  return offer<Table>({sums.seconds + cells.seconds, sums.bytes + cells.bytes}, [&task] {
    const bool weighted = is_labelled(task) && task.of != TableOf::flow;
    return weighted ? weighted_table(take_list(task), task) : flow_table(take_list(task), task);
  });
}

Bid<std::unique_ptr<Sampler>> sampler(Task& task) {
  return offer<std::unique_ptr<Sampler>>(cost_of(task, 1), [&task] {
    return task.model.problem.weight ? weighted_sampler(take_list(task), task) : flow_sampler(take_list(task), task);
  });
}

Bid<std::unique_ptr<Lister>> lister(Task& task) {
  return offer<std::unique_ptr<Lister>>(cost_of(task, 0), [&task] {
    const bool acyclic = listed_already(task) == nullptr && !task.has(kStateSpace) &&
                         (task.narrowed || task.unrolled_graph().longest_path);
    return acyclic ? flow_lister(task.graph(), task) : flow_lister(take_list(task), task);
  });
}

}  // namespace

extern const EngineKind flow_engine{.name = Engine::flow,
                                    .handles = kNarrowed | kStateSpace,
                                    .total = total,
                                    .tally = tally,
                                    .starts = starts,
                                    .table = table,
                                    .sampler = sampler,
                                    .lister = lister};

}  // namespace gridpaths
