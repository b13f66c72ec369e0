// The general engine for best paths: any costs, on any state space.
#include <algorithm>
#include <map>
#include <numeric>

#include "base/memory.hpp"
#include "base/message.hpp"
#include "base/sorted.hpp"
#include "engine/best/metrics.hpp"
#include "engine/best/outcome.hpp"
#include "engine/best/raster_order.hpp"
#include "engine/flow/flow.hpp"
#include "model/objective.hpp"
#include "plan/planner.hpp"
#include "plan/tables.hpp"

namespace gridpaths {
namespace {

/// A path is among the best if each of its edges is tight: for a sum, if it adds just the difference between the
/// metrics at its ends, and for a bottleneck, if it costs no more than the best.
template <class Cost>
class BestPaths {
 public:
  BestPaths(Task& task, Prices<Cost>& prices)
      : task_(task),
        prices_(prices),
        bottleneck_(task.model.problem.bottleneck),
        has_empty_paths_(bottleneck_ && !prices.charges_start()),
        graph_(task.state_space(), prices, has_empty_paths_),
        starts_(graph_.starts()) {
    std::iota(starts_.begin(), starts_.end(), 0);
  }

  Route route() {
    if (const std::optional<RasterOrder> order =
            task_.needs_cells || bottleneck_ ? std::nullopt : RasterOrder::of(task_.model)) {
      const std::optional<Sum> least = least_in_order(*order, task_.state_space(), prices_, task_.job);
      return least ? prices_.route_of(*least) : Route{};
    }
    if (!task_.needs_cells && is_monotone()) graph_.forget_edges();
    const Search forward = search_from(starts_, task_.needs_cells ? Until::ties : Until::first_end);
    const std::optional<Sum> best = best_of(forward);
    if (!best) return {};
    Route found = prices_.route_of(*best);
    if (task_.needs_cells) follow_best(to_ends(forward, starts_, *best), task_, found);
    return found;
  }

  NodeList paths() {
    if (has_one_best(task_, starts_.size())) {
      const Search forward = search_from(starts_, Until::ties);
      const std::optional<Sum> best = best_of(forward);
      return list_best(best ? to_ends(forward, starts_, *best) : TightArcs{1}, task_);
    }
    PricedGraph<Cost> reversed = graph_.reversed(task_.job);
    const Search backward = search_back(reversed);
    std::erase_if(starts_, [&](uint32_t start) { return !backward.has(start); });
    const auto is_tight = [&](uint32_t from, const Edge& edge) {
      return backward.has(edge.to) && backward[from] == backward[edge.to] + edge.cost;
    };
    return list_best(arcs(starts_, is_tight, [&](uint32_t end) { return backward[end] == 0; }), task_);
  }

  Table table() {
    if (task_.of == TableOf::distance) return table_of_metrics(by_cell(search_from(starts_, Until::all)));
    if (task_.of == TableOf::detour) return detours();
    if (task_.of == TableOf::to_goal) return bottlenecks_to_goals();
    if (bottleneck_) return bottlenecks_from_starts();
    // Starts that do not compete need a search each.
    const size_t searches = has_one_best(task_, starts_.size()) ? 1 : starts_.size();
    const auto list = [&](size_t search) {
      const std::span<const uint32_t> some = std::span(starts_).subspan(search, starts_.size() / searches);
      const Search forward = search_from(some, Until::all);
      const ByCell best = by_cell(forward);
      return list_best(along_sums(forward, some, [&](uint32_t end) { return forward[end] == best[graph_.cell(end)]; }),
                       task_);
    };
    return flow_table(searches, list, task_);
  }

 private:
  using Search = Metrics<Cost>;
  using Sum = typename Search::Sum;
  using Edge = typename Search::Edge;
  using ByCell = std::vector<std::optional<Sum>>;
  using Test = std::function<bool(uint32_t)>;

  enum class Until { first_end, ties, all };

  /// Whether no move makes a path better.
  [[nodiscard]] bool is_monotone() const { return bottleneck_ || prices_.never_gain(); }

  /// Whether a slide need not pass a cell that is as near as its origin, because that cell's own slides go on from it.
  [[nodiscard]] bool slides_can_be_cut() const {
    const Problem& problem = task_.model.problem;
    return task_.model.rules.slides.are_all_rules && task_.state_space().rules().registers.empty() &&
           problem.metric == Metric::moves && !problem.longest && !bottleneck_;
  }

  [[nodiscard]] Sum before_moving(uint32_t start) const {
    return has_empty_paths_ ? Search::lowest() : Sum(prices_.of_start(graph_.cell(start)));
  }

  /// A path without moves has the metric 0, even as a bottleneck.
  [[nodiscard]] Sum finished(const Sum& sum) const {
    return has_empty_paths_ && sum == Search::lowest() ? Sum(0) : sum;
  }

  static void keep_least(std::optional<Sum>& least, const Sum& sum) {
    if (!least || sum < *least) least = sum;
  }

  Search search_from(std::span<const uint32_t> starts, Until until) {
    Search search(graph_, bottleneck_, task_.job);
    for (const uint32_t start : starts) search.begin_at(start, before_moving(start));
    if (!is_monotone()) {
      search.search_by_components();
      return search;
    }
    if (until == Until::first_end && slides_can_be_cut()) {
      task_.state_space().cut_slides([&](uint32_t from, uint32_t cell) {
        const std::optional<uint32_t> passed = graph_.find({cell});
        return passed && search.has(*passed) && search[*passed] <= search[graph_.find({from}).value_or(0)];
      });
    }
    std::optional<Sum> best;
    search.search_nearest_first([&](uint32_t vertex) {
      if (graph_.ends(vertex)) keep_least(best, finished(search[vertex]));
      return until != Until::all && best && (until == Until::ties ? search[vertex] > *best : search[vertex] >= *best);
    });
    task_.state_space().cut_slides({});
    return search;
  }

  /// The metrics of the ways on from each vertex. A start's empty path is left out where it is a case apart.
  Search search_back(PricedGraph<Cost>& reversed) {
    Search search(reversed, bottleneck_, task_.job);
    for (uint32_t vertex = has_empty_paths_ ? graph_.starts() : 0; vertex < graph_.size(); ++vertex) {
      if (graph_.ends(vertex)) search.begin_at(vertex, bottleneck_ ? Search::lowest() : Sum(0));
    }
    is_monotone() ? search.search_nearest_first(nullptr) : search.search_by_components();
    return search;
  }

  /// The metric of a start's own best paths.
  std::optional<Sum> best_from(uint32_t start, const Search& backward) const {
    std::optional<Sum> best;
    if (has_empty_paths_ && graph_.ends(start)) best = 0;
    if (backward.has(start)) keep_least(best, backward.joined(before_moving(start), backward[start]));
    return best;
  }

  template <class Visit>
  void each_end(const Search& forward, Visit visit) const {
    for (uint32_t vertex = 0; vertex < graph_.size(); ++vertex) {
      if (graph_.ends(vertex) && forward.has(vertex)) visit(vertex, finished(forward[vertex]));
    }
  }

  std::optional<Sum> best_of(const Search& forward) const {
    std::optional<Sum> best;
    each_end(forward, [&](uint32_t /*end*/, const Sum& sum) { keep_least(best, sum); });
    return best;
  }

  ByCell by_cell(const Search& forward) const {
    ByCell cells(task_.graph().cells());
    each_end(forward, [&](uint32_t end, const Sum& sum) { keep_least(cells[graph_.cell(end)], sum); });
    return cells;
  }

  /// The tests must outlive the result.
  TightArcs arcs(std::span<const uint32_t> starts, std::function<bool(uint32_t, const Edge&)> is_tight, Test ends) {
    TightArcs tight{graph_.size() + 1};
    for (const uint32_t start : starts) tight.starts.push_back({start});
    tight.expand = [this, is_tight = std::move(is_tight), ends = std::move(ends)](Node node, std::vector<Arc>& found) {
      for (const Edge& edge : graph_.edges(node.cell)) {
        if (is_tight(node.cell, edge)) found.push_back({{edge.to}, edge.label});
      }
      return Facts{graph_.cell(node.cell), true, graph_.ends(node.cell) && ends(node.cell)};
    };
    return tight;
  }

  /// Vertices whose sum is above `most` are left alone, since the search may have stopped short of them.
  TightArcs along_sums(const Search& forward, std::span<const uint32_t> starts, Test ends, const Sum* most = nullptr) {
    const auto counts = [&forward, most](uint32_t vertex) {
      return forward.has(vertex) && (most == nullptr || forward[vertex] <= *most);
    };
    std::vector<uint32_t> best_starts;
    std::ranges::copy_if(starts, std::back_inserter(best_starts),
                         [&](uint32_t start) { return counts(start) && forward[start] == before_moving(start); });
    const auto is_tight = [&forward, counts](uint32_t from, const Edge& edge) {
      return counts(edge.to) && forward[edge.to] == forward[from] + edge.cost;
    };
    return arcs(best_starts, is_tight, std::move(ends));
  }

  /// The paths on which nothing costs more than `most`.
  TightArcs within(const Sum& most, std::span<const uint32_t> starts, Test ends) {
    std::vector<uint32_t> cheap;
    std::ranges::copy_if(starts, std::back_inserter(cheap),
                         [&](uint32_t start) { return before_moving(start) <= most; });
    const auto may_end = [this, &most, ends = std::move(ends)](uint32_t end) {
      return (!has_empty_paths_ || end >= graph_.starts() || most == 0) && ends(end);
    };
    return arcs(
        cheap, [&most](uint32_t /*from*/, const Edge& edge) { return edge.cost <= most; }, may_end);
  }

  TightArcs to_ends(const Search& forward, std::span<const uint32_t> starts, const Sum& best) {
    if (bottleneck_) return within(best, starts, [](uint32_t /*end*/) { return true; });
    return along_sums(
        forward, starts, [&](uint32_t end) { return forward[end] == best; }, is_monotone() ? &best : nullptr);
  }

  // Cells that have different bottlenecks have different tight edges, so these two list the paths once for each.
  Table bottlenecks_from_starts() {
    const ByCell best = by_cell(search_from(starts_, Until::all));
    std::vector<Sum> levels;
    for (const std::optional<Sum>& sum : best) {
      if (sum) levels.push_back(*sum);
    }
    sort_distinct(levels);
    const auto list = [&](size_t level) {
      const auto ends = [&](uint32_t end) { return best[graph_.cell(end)] == levels[level]; };
      return list_best(within(levels[level], starts_, ends), task_);
    };
    return flow_table(levels.size(), list, task_);
  }

  Table bottlenecks_to_goals() {
    PricedGraph<Cost> reversed = graph_.reversed(task_.job);
    const Search backward = search_back(reversed);
    std::map<Sum, std::vector<uint32_t>> by_level;
    for (const uint32_t start : starts_) {
      if (const std::optional<Sum> best = best_from(start, backward)) by_level[*best].push_back(start);
    }
    const std::vector<std::pair<Sum, std::vector<uint32_t>>> levels(by_level.begin(), by_level.end());
    const auto list = [&](size_t level) {
      return list_best(within(levels[level].first, levels[level].second, [](uint32_t /*end*/) { return true; }), task_);
    };
    return flow_table(levels.size(), list, task_);
  }

  Table detours() {
    const Search forward = search_from(starts_, Until::all);
    PricedGraph<Cost> reversed = graph_.reversed(task_.job);
    const Search backward = search_back(reversed);
    const Sum best = best_of(forward).value_or(0);
    ByCell cells(task_.graph().cells());
    for (uint32_t vertex = 0; vertex < graph_.size(); ++vertex) {
      std::optional<Sum> through = vertex < graph_.starts() ? best_from(vertex, backward) : std::nullopt;
      if (forward.has(vertex) && backward.has(vertex))
        keep_least(through, forward.joined(forward[vertex], backward[vertex]));
      if (through) keep_least(cells[graph_.cell(vertex)], *through - best);
    }
    // A worse path has a smaller metric under --longest, but its detour is positive too.
    for (std::optional<Sum>& cell : cells) {
      if (cell && task_.model.problem.longest) cell = -*cell;
    }
    return table_of_metrics(cells);
  }

  Table table_of_metrics(const ByCell& cells) const {
    Buffer<double> metrics(cells.size());
    std::ranges::transform(cells, metrics.begin(),
                           [&](const std::optional<Sum>& sum) { return sum ? prices_.metric(*sum) : -1; });
    return table_of(task_, std::move(metrics));
  }

  Task& task_;
  Prices<Cost>& prices_;
  bool bottleneck_;
  bool has_empty_paths_;  ///< whose metric, as a bottleneck, needs a rule of its own
  PricedGraph<Cost> graph_;
  std::vector<uint32_t> starts_;
};

template <class Ask>
auto search(Task& task, Ask ask) {
  StateSpace& space = task.state_space();
  try {
    return with_prices(task.model, space, [&]<class Cost>(Prices<Cost>& prices) {
      BestPaths<Cost> best(task, prices);
      return ask(best);
    });
  } catch (const OutOfMemory& full) {
    const std::string advice = space.automaton().advice();
    throw full.advising(advice.empty() ? "use a smaller grid" : advice);
  }
}

template <class Answer, class Run>
Bid<Answer> offer(Task& task, Run run) {
  const double nodes =
      task.model.shape().cells() * std::pow(4.0, std::min<size_t>(4, task.model.rules.rest.registers.size()));
  const auto refusing_gains = [&task, run]() -> Answer {
    try {
      return run();
    } catch (const GainingLoop& loop) {
      refuse_input("the metric is unbounded, as each round of a loop through ",
                   task.model.numbering.text(task.graph().cell_at(loop.cell)),
                   " improves it; bound the paths with --length, or keep them from coming back with --self-avoiding");
    }
  };
  // It is the last resort, so it must not outbid an engine that knows its own cost.
  const double seconds = std::max(3e-7 * nodes, std::isfinite(task.quickest) ? 2 * task.quickest : 0);
  return {{"a search of cells and states finds the best paths, whatever the costs",
           {seconds, 100 * nodes},
           refusing_gains,
           Input::stored,
           true}};
}

Bid<Route> route(Task& task) {
  if (is_plain_search(task)) return std::nullopt;
  return offer<Route>(task, [&task] {
    try {
      return search(task, [](auto& best) { return best.route(); });
    } catch (const GainingLoop&) {
      return Route{.length = task.model.problem.longest ? HUGE_VAL : -HUGE_VAL, .found = true, .unbounded = true};
    }
  });
}

Bid<Dag> best_paths(Task& task) {
  return offer<Dag>(task, [&task] { return Dag(search(task, [](auto& best) { return best.paths(); })); });
}

Bid<Table> table(Task& task) {
  const bool by_levels = task.of == TableOf::to_goal && task.model.problem.bottleneck;
  if (task.of != TableOf::distance && task.of != TableOf::detour && task.of != TableOf::from_start && !by_levels)
    return std::nullopt;
  return offer<Table>(task, [&task] { return search(task, [](auto& best) { return best.table(); }); });
}

}  // namespace

extern const EngineKind relax_engine{.name = Engine::relax,
                                     .needs = kBest,
                                     .handles = kCosted | kStateSpace,
                                     .table = table,
                                     .best_paths = best_paths,
                                     .route = route};

}  // namespace gridpaths
