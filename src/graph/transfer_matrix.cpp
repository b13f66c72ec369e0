#include "graph/transfer_matrix.hpp"

#include "graph/reach.hpp"

namespace gridpaths {

TransferMatrix::TransferMatrix(const Graph& graph, Job& job) {
  const Automaton& automaton = graph.automaton;
  const double most_links = static_cast<double>(graph.cells()) * static_cast<double>(automaton.links.size());
  afford({0, 32 * graph.nodes() + 4 * most_links}, job.runtime(), "use a smaller grid, or fewer turn and via options");
  const NodeSet reached = reached_from_starts(graph, job);
  const NodeSet useful = leading_to_goals(graph, job);
  // Later states come first, and a slide's cells against its direction, so each node follows those that complete it.
  Buffer<Node> nodes;
  Buffer<uint32_t> numbers(reached.size);  // from 1
  for (auto state = static_cast<uint32_t>(automaton.states.size()); state-- > 0;) {
    const auto goes_on = [&](const Link& link) { return !link.is_move && graph.shift(link) > 0; };
    const bool descending = std::ranges::any_of(automaton.links_from(state), goes_on);
    for (int64_t i = 0; i < graph.cells(); ++i) {
      const Node node{static_cast<uint32_t>(descending ? graph.cells() - 1 - i : i), state};
      if (!reached[graph.index(node)] || !useful[graph.index(node)]) continue;
      nodes.push_back(node);
      numbers[graph.index(node)] = nodes.size();
    }
    if (automaton.states[state].rests) resting_ = nodes.size();
  }
  const auto note = [&](Buffer<uint32_t>& list, Node node) {
    if (const uint32_t number = numbers[graph.index(node)]; number != 0) list.push_back(number - 1);
  };
  for (const Node node : nodes) {
    job.tick_rarely(list_.vertices.size(), nodes.size());
    list_.add_vertex(node.cell, automaton.states[node.state].rests, graph.ends(node));
    graph.each_link(node, [&](const Link& /*link*/, Node target) { note(list_.targets, target); });
  }
  list_.close();
  graph.each_start([&](Node start) { note(list_.starts, start); });
  find_ends();
}

TransferMatrix::TransferMatrix(NodeList nodes) : list_(std::move(nodes)), resting_(list_.size()) { find_ends(); }

void TransferMatrix::find_ends() {
  list_.each_end([&](uint32_t end) { ends_.push_back(end); });
}

}  // namespace gridpaths
