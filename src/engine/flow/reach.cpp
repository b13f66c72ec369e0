#include "engine/flow/reach.hpp"

#include <numeric>

namespace gridpaths {
namespace {

template <class Seed, class Spread>
NodeSet flood(const Graph& graph, Job& job, Seed seed, Spread spread) {
  afford({1e-8 * graph.nodes(), 2 * graph.nodes()}, job.runtime(), "use a smaller grid, or fewer turn and via options");
  NodeSet found(static_cast<size_t>(graph.nodes()));
  Buffer<Node> pending;
  uint64_t visited = 0;
  const auto find = [&](Node node) {
    if (!std::exchange(found[graph.index(node)], true)) pending.push_back(node);
  };
  seed([&](Node first) {
    for (find(first); !pending.empty();) {
      job.tick_rarely(++visited, found.size());
      const Node node = pending.back();
      pending.pop_back();
      spread(node, [&](const Link& /*link*/, Node next) { find(next); });
    }
  });
  return found;
}

}  // namespace

Predecessors::Predecessors(const Graph& graph) : graph_(graph), entering_(graph.machine.states.size()) {
  std::vector<const Link*> by_step(graph.layout.steps);
  for (const Link& link : graph.machine.links) {
    entering_[link.to].push_back(link);
    if (link.is_move) by_step[link.bit] = &link;
  }
  if (graph.reach.empty()) return;
  std::erase(by_step, nullptr);
  const auto each_jump = [&](auto visit) {
    for (uint32_t cell = 0; cell < graph.cells(); ++cell) {
      for (const Link* const link : by_step) {
        if (graph.exists(*link, cell)) visit(cell, graph.target(*link, cell).cell);
      }
    }
  };
  first_jumper_.assign(graph.cells() + 1, 0);
  each_jump([&](uint32_t /*from*/, uint32_t to) { ++first_jumper_[to]; });
  std::partial_sum(first_jumper_.begin(), first_jumper_.end(), first_jumper_.begin());
  jumpers_.resize(first_jumper_.back());
  each_jump([&](uint32_t from, uint32_t to) { jumpers_[--first_jumper_[to]] = from; });
}

NodeSet leading_to_goals(const Graph& graph, Job& job) {
  const Predecessors predecessors(graph);
  return flood(
      graph, job, [&](auto find) { graph.each_end(find); },
      [&](Node node, auto visit) { predecessors.each(node, visit); });
}

NodeSet reached_from_starts(const Graph& graph, Job& job) {
  return flood(
      graph, job, [&](auto find) { graph.each_start(find); },
      [&](Node node, auto visit) { graph.each_link(node, visit); });
}

bool reaches_little(const Graph& graph) {
  // A search takes about ten times as long for a cell as a scan. This gives up long before it costs as much as either.
  const auto limit = static_cast<size_t>(graph.cells() / 256 + 64);
  Buffer<uint64_t> seen(graph.cells() / 64 + 1);
  Buffer<Node> found;
  const auto find = [&](Node node) {
    uint64_t& word = seen[node.cell / 64];
    if ((word >> node.cell % 64 & 1) == 0 && found.size() < limit)
      word |= uint64_t{1} << node.cell % 64, found.push_back(node);
  };
  constexpr int64_t kPiece = 1 << 12;
  for (int64_t first = 0; first < graph.cells() && found.size() < limit; first += kPiece) {
    graph.masks.each_with(graph.layout.start(), first, std::min(graph.cells(), first + kPiece),
                          [&](int64_t cell) { find({static_cast<uint32_t>(cell)}); });
  }
  for (size_t i = 0; i < found.size() && found.size() < limit; ++i)
    graph.each_link(found[i], [&](const Link& /*link*/, Node next) { find(next); });
  return found.size() < limit;
}

}  // namespace gridpaths
