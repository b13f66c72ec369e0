#include "base/in_turn.hpp"
#include "engine/flow/flow.hpp"
#include "engine/flow/walkers.hpp"
#include "engine/shortest/many_searches.hpp"
#include "engine/shortest/shortest_paths.hpp"
#include "graph/sums.hpp"
#include "plan/tables.hpp"

namespace gridpaths {

Table dijkstra_flows(const Fans& fans, const Weights& weights, double seconds, Task& task) {
  const TwoWayLinks links(weights.graph, fans.direction, task.job.isa());
  return fan_table(task, fans.size(), seconds, [&] {
    return [&, paths = std::make_shared<ShortestPaths>(weights, links), walkers = std::make_shared<Walkers>()](
               size_t fan, Visits& visits) {
      const std::array hub{fans.hub(fan)};
      if (fans.direction == Direction::forward) {
        paths->search(hub, fans.others(fan), false, task.job);
      } else {
        paths->search(fans.others(fan), hub, false, task.job);
      }
      // Either way, the list leads to the hub.
      walkers->send(*paths->list(ShortestPaths::OnLoop::refuse, task.job), fans, fan, true, visits, task.job);
    };
  });
}

Table dijkstra_counts(std::span<const uint32_t> starts, const Weights& weights, double seconds, Task& task) {
  Graph& graph = task.graph();
  const TwoWayLinks links(graph, Direction::forward, task.job.isa());
  const std::vector<uint32_t> goals = marked_cells(graph, graph.layout.goal());
  const size_t searches = task.model.problem.overall ? std::min<size_t>(1, starts.size()) : starts.size();
  std::unique_ptr<ShortestPaths> only;
  if (searches == 1) {
    only = std::make_unique<ShortestPaths>(weights, links);
    only->search(starts, goals, false, task.job);
    if (only->can_prune()) return flow_table(only->prune(graph, task.job), task);
  }
  return with_ring(task.arithmetic, [&]<class Ring>(const Ring& ring) {
    struct Worker {
      void run(size_t search) {
        if (!has_searched) paths->search(starts.subspan(search, 1), goals, false, job);
        // The list runs backward, so the paths from one of its starts are those to a goal.
        list = paths->list(ShortestPaths::OnLoop::refuse, job);
        counts = flow(ring, *list, Direction::backward, job);
      }
      void merge() {
        WriterOf<Ring> writer(ring, cells, job);
        for (const uint32_t goal : list->starts) writer.add(list->facts(goal).cell, counts[goal]);
      }

      const Ring& ring;
      std::span<const uint32_t> starts, goals;
      CountsOf<Ring>& cells;
      Job& job;
      bool has_searched;
      std::unique_ptr<ShortestPaths> paths;
      const NodeList* list = nullptr;
      CountsOf<Ring> counts{};
    };
    CountsOf<Ring> cells(graph.cells());
    run_and_merge_in_turn(task.job, searches, 1, seconds, [&] {
      return Worker{ring,
                    starts,
                    goals,
                    cells,
                    task.job,
                    searches == 1,
                    searches == 1 ? std::move(only) : std::make_unique<ShortestPaths>(weights, links)};
    });
    return table_of(task, std::move(cells));
  });
}

}  // namespace gridpaths
