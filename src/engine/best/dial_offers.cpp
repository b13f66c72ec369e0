// The offers of the searches on a table of transitions.
#include <algorithm>

#include "engine/best/findings.hpp"
#include "engine/best/outcome.hpp"
#include "plan/planner.hpp"
#include "plan/tables.hpp"

namespace gridpaths {
namespace {

/// Marks the nodes that lie on best paths, going back from the ends along tight arcs.
TightArcs tight_arcs(Task& task, const PricedTable& table, Prices<int64_t>& prices, Findings& found) {
  constexpr uint32_t kMarked = uint32_t{1} << 31;
  const Graph& graph = task.graph();
  StateSpace& space = task.state_space();
  const auto at = [&found](Node node) -> uint32_t& { return found.distance_of(node); };
  std::vector<Node> pending = found.ends;
  for (const Node end : pending) at(end) |= kMarked;
  for (uint64_t done = 0; !pending.empty(); task.job.tick_rarely(++done, found.distances.size())) {
    const Node to = pending.back();
    pending.pop_back();
    for (size_t step = 0; step < table.steps; ++step) {
      const Move offset = task.model.steps[step].offset;
      const int64_t cell = to.cell - offset.down * graph.cols() - offset.right;
      if (cell < 0 || cell >= graph.cells() || !graph.masks.has(cell, static_cast<int>(step))) continue;
      for (Node from{static_cast<uint32_t>(cell)}; from.state < table.states; ++from.state) {
        const PricedTable::Entry entry =
            table.from(from.state, table.kind_of_cell[cell])[step * table.kinds + table.kind_of_cell[to.cell]];
        if (!entry.exists || entry.state != to.state || at(from) == 0 || at(from) + entry.cost != at(to) - kMarked)
          continue;
        at(from) |= kMarked;
        pending.push_back(from);
      }
    }
  }

  TightArcs tight{static_cast<size_t>(graph.cells()), space.starts()};
  std::erase_if(tight.starts, [&](Node start) { return at(start) != kMarked + prices.of_start(start.cell) + 1; });
  tight.expand = [at, &space, &prices, last = kMarked + found.least.value_or(0) + 1](Node from,
                                                                                     std::vector<Arc>& arcs) {
    for (const Arc& arc : space.arcs(from)) {
      if (at(arc.to) == at(from) + prices.of_move(from.cell, arc)) arcs.push_back(arc);
    }
    return Facts{from.cell, true, at(from) == last && space.ends(from)};
  };
  return tight;
}

std::optional<Findings> search(Task& task, const PricedTable& table, Prices<int64_t>& prices,
                               const std::vector<Node>& starts, Sought sought) {
  std::vector<PricedStart> priced;
  for (const Node start : starts) {
    const int64_t cost = prices.of_start(start.cell);
    if (cost < 0 || cost > PricedTable::kMostCost) return std::nullopt;
    priced.emplace_back(start, cost);
  }
  std::optional<Findings> found = search_by_flooding(task, table, priced, sought);
  return found ? std::move(found) : search_by_buckets(task, table, priced, sought);
}

/// Calls finish(table, prices, findings), unless the problem proves not to suit this search.
template <class Answer, class Finish>
Bid<Answer> offer(Task& task, Sought sought, Finish finish) {
  const Model& model = task.model;
  const Problem& problem = model.problem;
  const PathRules& rules = model.rules.rest;
  if (is_plain_search(task) || problem.bottleneck || problem.slide || problem.rule == Rule::jump ||
      !model.vias.empty() || model.steps.empty() || model.steps.size() > PricedTable::kMostSteps ||
      rules.reads(kRowSlot) || rules.reads(kColSlot) || rules.calls())
    return std::nullopt;
  // Most tables that would fail show it at once, and --explain then need not name this search.
  const GridValues& values = task.graph().values;
  const bool gains = problem.longest || (has_costs(problem) && values.lowest < 0);
  if ((gains && !task.forced) || values.highest - values.lowest > PricedTable::kMostCost) return std::nullopt;
  const auto attempt = [&task, sought, finish]<class Cost>(Prices<Cost>& prices) -> std::optional<Answer> {
    if constexpr (std::is_same_v<Cost, int64_t>) {
      const std::vector<Node> starts = task.state_space().starts();
      if (sought == Sought::paths && !has_one_best(task, starts.size())) return std::nullopt;
      std::optional<PricedTable> table;
      try {
        table = PricedTable::of(task.model, task.state_space(), prices, starts);
      } catch (const Error&) {
        // The table has entries that no path may meet, so only a search can tell whether a fault counts.
        return std::nullopt;
      }
      std::optional<Findings> found = table ? search(task, *table, prices, starts, sought) : std::nullopt;
      if (table && found) return finish(*table, prices, *found);
    }
    return std::nullopt;
  };
  const double cells = model.shape().cells();
  return {{"the states are few and the costs small, so a search on a table of them finds the best paths",
           {4e-8 * cells, 24 * cells},
           [&task, attempt] { return with_prices(task.model, task.state_space(), attempt); }}};
}

Bid<Route> route(Task& task) {
  const auto finish = [&task](const PricedTable& table, Prices<int64_t>& prices, Findings& found) {
    Route best = found.least ? prices.route_of(*found.least) : Route{};
    if (found.least && task.needs_cells) follow_best(tight_arcs(task, table, prices, found), task, best);
    return best;
  };
  return offer<Route>(task, task.needs_cells ? Sought::paths : Sought::least, finish);
}

Bid<Dag> best_paths(Task& task) {
  return offer<Dag>(task, Sought::paths, [&task](const PricedTable& table, Prices<int64_t>& prices, Findings& found) {
    return Dag(list_best(tight_arcs(task, table, prices, found), task));
  });
}

Bid<Table> table(Task& task) {
  if (task.of != TableOf::distance) return std::nullopt;
  return offer<Table>(task, Sought::distances, [&task](const PricedTable&, Prices<int64_t>& prices, Findings& found) {
    Buffer<double> metrics(found.distances.size());
    std::ranges::transform(found.distances, metrics.begin(),
                           [&](uint32_t kept) { return kept == 0 ? -1 : prices.metric(kept - 1); });
    return table_of(task, std::move(metrics));
  });
}

}  // namespace

extern const EngineKind dial_engine{.name = Engine::dial,
                                    .needs = kBest,
                                    .handles = kCosted | kStateSpace,
                                    .table = table,
                                    .best_paths = best_paths,
                                    .route = route};

}  // namespace gridpaths
