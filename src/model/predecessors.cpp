#include "model/predecessors.hpp"

#include <numeric>

namespace gridpaths {

Predecessors::Predecessors(const Graph& graph) : graph_(graph), entering_(graph.automaton.states.size()) {
  std::vector<const Link*> by_step(graph.layout.steps);
  for (const Link& link : graph.automaton.links) {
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

}  // namespace gridpaths
