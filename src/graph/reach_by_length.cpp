#include "graph/reach_by_length.hpp"

#include <map>

#include "model/predecessors.hpp"

namespace gridpaths {
namespace {

/// The nodes that lead to a goal in just so many moves, found 64 cells at a time.
Buffer<Node> at_exactly(const Graph& graph, uint64_t moves, Job& job) {
  const std::vector<State>& states = graph.automaton.states;
  const int64_t words = graph.cells() / 64 + 1;
  std::map<int, NodeSet> sources;
  for (const Link& link : graph.automaton.links) {
    if (!sources.contains(link.bit)) sources.emplace(link.bit, cells_with(graph, link.bit, job));
  }
  std::vector<NodeSet> now;
  std::vector<NodeSet> before;
  for (const State state : states) {
    now.push_back(state.accepts ? cells_with(graph, graph.layout.goal(), job) : NodeSet(graph.cells()));
    before.emplace_back(graph.cells());
  }
  for (uint64_t move = 0; move < moves; ++move) {
    job.tick(static_cast<double>(move) / static_cast<double>(moves));
    std::swap(now, before);
    for (NodeSet& cells : now) std::ranges::fill(cells.words, 0);
    for (const Link& link : graph.automaton.links) {
      const int64_t shift = graph.shift(link);
      const uint64_t* const exits = sources.at(link.bit).words.data();
      uint64_t* const out = now[link.from].words.data();
      const int64_t end = std::min(words, (graph.cells() - shift + 63) / 64);
      for (int64_t word = std::max<int64_t>(0, -shift / 64); word < end; ++word)
        out[word] |= exits[word] & before[link.to].word_from(64 * word + shift);
    }
  }
  Buffer<Node> nodes;
  for (uint32_t state = 0; state < states.size(); ++state) {
    for (uint32_t cell = 0; cell < graph.cells(); ++cell) {
      if (now[state][cell]) nodes.push_back({cell, state});
    }
  }
  return nodes;
}

}  // namespace

bool can_reach_by_length(const Automaton& automaton, bool has_fixed_steps, Lengths lengths) {
  return lengths.least == 0 || (has_fixed_steps && std::ranges::all_of(automaton.links, &Link::is_move));
}

// A breadth-first search, back from the nodes that are the least length from a goal.
NodeSet leading_to_goals(const Graph& graph, Lengths lengths, Job& job) {
  Buffer<Node> level;
  if (lengths.least == 0) {
    graph.each_end([&](Node end) { level.push_back(end); });
  } else {
    level = at_exactly(graph, lengths.least, job);
  }
  NodeSet found(static_cast<size_t>(graph.nodes()));
  for (const Node node : level) found.insert(graph.index(node));
  const Predecessors predecessors(graph);
  const auto spread = [&](bool by_moves, Buffer<Node>& into) {
    // `into` may be the level itself, which then grows on the way.
    for (size_t index = 0; index < level.size(); ++index) {  // NOLINT(modernize-loop-convert)
      predecessors.each(level[index], [&](const Link& link, Node source) {
        if (link.is_move == by_moves && found.insert(graph.index(source))) into.push_back(source);
      });
    }
  };
  const bool only_moves = std::ranges::all_of(graph.automaton.links, &Link::is_move);
  Buffer<Node> next;
  double visited = 0;
  for (uint64_t moves = lengths.least; !level.empty(); ++moves) {
    visited += static_cast<double>(level.size());
    job.tick(visited / graph.nodes());
    if (!only_moves) spread(false, level);
    if (moves == lengths.most) break;
    next.clear();
    spread(true, next);
    std::swap(level, next);
  }
  return found;
}

}  // namespace gridpaths
