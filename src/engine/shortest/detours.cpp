// The best path through a node is the best path to it, and then the best path on from it.
#include <algorithm>
#include <cmath>

#include "engine/shortest/shortest_paths.hpp"
#include "plan/trips.hpp"

namespace gridpaths {
namespace {

// A detour is the difference of two long sums, so it has fewer good digits than they have. One that is less than this
// part of them is worked out again, exactly.
constexpr double kDoubtful = 1e-7;

void correct_small_detours(ShortestPaths& paths, double margin, Buffer<double>& cells, Job& job) {
  const Weights& weights = paths.distances.weights;
  const Candidates& near = paths.nearly_best(2 * margin, job);
  const std::vector<double> sums = least_excess(
      near.list,
      exact_excess(near, weights, paths.best() + 2 * margin * static_cast<double>(near.list.size()), true, job), job);
  std::vector<bool> doubtful(near.list.size());
  for (size_t vertex = 0; vertex < doubtful.size(); ++vertex) {
    const Facts facts = near.list.facts(vertex);
    doubtful[vertex] = facts.rests && cells[facts.cell] <= margin / weights.unit;
  }
  for (size_t vertex = 0; vertex < doubtful.size(); ++vertex) {
    if (doubtful[vertex]) cells[near.list.facts(vertex).cell] = HUGE_VAL;
  }
  for (size_t vertex = 0; vertex < doubtful.size(); ++vertex) {
    double& cell = cells[near.list.facts(vertex).cell];
    if (doubtful[vertex]) cell = std::min(cell, sums[vertex]);
  }
}

}  // namespace

Buffer<double> detours(const Weights& weights, Job& job) {
  const Graph& graph = weights.graph;
  const Adjacency forward(graph, Direction::forward, true, job.isa());
  const TwoWayLinks backward(graph, Direction::backward, job.isa());
  Dijkstra from_starts(weights, forward);
  ShortestPaths paths(weights, backward);
  const Dijkstra& to_goals = paths.distances;
  job.for_each(2, 5e-8 * graph.nodes(), [&](size_t side) {
    if (side == 0) return from_starts.search(all_starts(graph), {}, Dijkstra::Until::exhausted, job);
    paths.search_everywhere(marked_cells(graph, graph.layout.start()), marked_cells(graph, graph.layout.goal()), job);
  });

  const double best = paths.best();
  const size_t size = graph.cells();
  Buffer<double> cells(size);
  std::ranges::fill(cells, HUGE_VAL);
  for (size_t state = 0; state < graph.automaton.states.size(); ++state) {
    job.tick(1);
    for (size_t cell = 0, node = state * size; graph.automaton.states[state].rests && cell < size; ++cell, ++node)
      cells[cell] = std::min(cells[cell], from_starts.at(node) + to_goals.at(node));
  }
  for (double& cell : cells) cell = cell == HUGE_VAL ? -1 : weights.metric_of(std::max(0.0, cell - best));
  if (std::isnan(best) || (from_starts.is_exact() && to_goals.is_exact())) return cells;
  const double rounding = 2 * std::max(from_starts.slack(best), to_goals.slack(best));
  correct_small_detours(paths, std::max(kDoubtful * best, rounding), cells, job);
  return cells;
}

}  // namespace gridpaths
