#include "engine/hops/transfer_matrix.hpp"

#include "graph/reach.hpp"

namespace gridpaths {

TransferMatrix::TransferMatrix(const Graph& graph, Job& job) : growth_(graph.automaton.growth()) {
  const Automaton& automaton = graph.automaton;
  afford({0, 32 * graph.nodes() + 4 * static_cast<double>(graph.cells()) * static_cast<double>(automaton.links.size())},
         job.runtime(), "use a smaller grid, or fewer turn and via options");
  const NodeSet reached = reached_from_starts(graph, job), useful = leading_to_goals(graph, job);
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
    job.tick_rarely(first_.size(), nodes.size());
    first_.push_back(targets_.size());
    graph.each_link(node, [&](const Link& /*link*/, Node target) { note(targets_, target); });
  }
  first_.push_back(targets_.size());
  graph.each_start([&](Node start) { note(starts_, start); });
  graph.each_end([&](Node end) { note(ends_, end); });
}

Method TransferMatrix::method(Lengths lengths, const Arithmetic& arithmetic) const {
  const double length = static_cast<double>(lengths.most) + 1, words = words_per_value(arithmetic, length * growth_);
  const double per_link = arithmetic.kind == Arithmetic::Kind::exact ? 5e-9 + 0.4e-9 * words : 0.7e-9 * words;
  return {Engine::hops, "the length is bounded, and the board is small or its moves vary in reach",
          length * static_cast<double>(links() + size() + 1) * per_link, static_cast<double>(size()) * 32 * words};
}

Number TransferMatrix::total(Lengths lengths, const Arithmetic& arithmetic, Job& job) const {
  return with_adding_ring(arithmetic, [&](const auto& ring) {
    return ring.number(at_starts(ring, run(ring, lengths, job, [](const auto& /*vector*/) {})));
  });
}

}  // namespace gridpaths
