// The three engines for self-avoiding paths, as the planner sees them.
#include "engine/avoiding/offers.hpp"

#include <cmath>

#include "engine/avoiding/edges.hpp"
#include "engine/avoiding/hashed/strip.hpp"
#include "engine/avoiding/posed.hpp"
#include "engine/avoiding/single_paths.hpp"
#include "engine/avoiding/tables.hpp"
#include "model/moves.hpp"
#include "model/objective.hpp"
#include "number/rings.hpp"
#include "plan/crop.hpp"
#include "plan/planner.hpp"

namespace gridpaths {
namespace avoiding {
namespace {

/// What the three share.
struct Shared {
  explicit Shared(Task& task) : posed(task.model, task.has(kBest)), whole(simplified(std::move(posed.graph))) {
    // The rules look up the tolls there.
    posed.graph.tolls = whole->tolls;
  }

  Posed posed;
  SharedGraph whole;
};

Solver solver_for(const Method& method, Task& task) {
  const Problem& problem = task.model.problem;
  return {method, task.kept<Shared>(task).whole, starts_compete(problem) || problem.cycles, task.job};
}

/// Refuses at once an empty grid that would take long even to list.
void check_width(const Task& task) {
  constexpr int64_t kWide = 200;
  const Model& model = task.model;
  const int64_t width = std::min(model.shape().rows, model.shape().cols);
  if (model.problem.length || !has_only_named_cells(model)) return;
  const bool is_open = model.problem.walls.empty() && std::ranges::is_permutation(model.rule->moves, four_moves());
  if (is_open && width > kWide && !seeks_least(model.problem))
    afford({0, std::pow(3.0, std::min(static_cast<double>(width), 600.0))}, task.job.runtime(), task.way_out());
  afford({1e-6 * model.shape().cells(), 500 * model.shape().cells()}, task.job.runtime(), task.way_out());
}

/// The offer to answer a query with that engine. The first of its questions stands for all in the estimate.
template <class Answer, class Ask, class Run>
Bid<Answer> offer(const Method& method, Task& task, Ask demand_of, Run run) {
  // Merely to estimate a search takes about this long.
  constexpr double kSecondsToEstimate = 5e-4;
  if (&method != &kDense && !task.worth(kSecondsToEstimate)) return std::nullopt;
  const Solver solver = solver_for(method, task);
  const auto bound = [=]() -> std::optional<Answer> { return run(solver); };
  const SharedGraph& whole = task.kept<Shared>(task).whole;
  if (whole->starts.empty()) return {{"there is plainly no path", {}, bound}};
  const Demand demand = demand_of(solver);
  const Arithmetic arithmetic =
      demand.want == Want::best || demand.want == Want::has_path ? Arithmetic::approximate() : task.arithmetic;
  const Bid<Sums> first = method.sums(whole, demand.want, arithmetic, task.job);
  if (!first) return std::nullopt;
  // A search through all the starts and goals costs as much as one through each.
  const double times = &method == &kBacktracking ? std::sqrt(demand.times) : demand.times;
  Offer<Answer> made{
      first->reason, {first->cost.seconds * times, first->cost.bytes}, bound, Input::stored, first->is_guess};
  // Random descents mostly die early in a long grid, so a search may be endlessly longer than its estimate. If another
  // engine has made an offer, it gives way in time. A sampler or lister goes on after its run, and so cannot.
  if (&method == &kBacktracking && std::isfinite(task.quickest) && std::is_copy_constructible_v<Answer>) {
    made.run = [=, &task, patience = std::max(task.quickest, 10 * made.cost.seconds)]() -> std::optional<Answer> {
      MoveGraph limited = *whole;
      limited.patience = patience;
      try {
        return run(solver.of(std::make_shared<const MoveGraph>(std::move(limited))));
      } catch (const OutOfPatience&) {
        return std::nullopt;
      }
    };
  }
  return made;
}

auto for_each_part(Want want) {
  return [want](const Solver& solver) { return Demand{want, static_cast<double>(solver.parts())}; };
}

template <const Method& kMethod>
Bid<Fraction> total(Task& task) {
  if (&kMethod == &kHashed) {
    if (Bid<Fraction> strip = offer_long_strip(task); strip && (task.forced || task.model.shape().cells() > 2e4))
      return strip;
  } else if (task.model.shape().cells() > 2e4 && !task.forced) {
    // Listing the cells of a long strip would take longer than its powers do.
    const Bid<Fraction> strip = offer_long_strip(task);
    if (strip && strip->cost.seconds < 2e-6 * task.model.shape().cells()) return std::nullopt;
  }
  check_width(task);
  const Want want = task.model.problem.total ? Want::sum : Want::total;
  return offer<Fraction>(kMethod, task, for_each_part(want), [want, &task](const Solver& solver) {
    Fraction sum = in_arithmetic(0, task.arithmetic);
    for (size_t index = 0; index < solver.parts(); ++index)
      add_to(sum, solver.sums(solver.part(index), want, task.arithmetic).total, task.arithmetic);
    return sum;
  });
}

template <const Method& kMethod>
Bid<Tally> tally(Task& task) {
  check_width(task);
  return offer<Tally>(kMethod, task, for_each_part(Want::tallies), [&task](const Solver& solver) {
    std::map<int64_t, Fraction> counts;
    for (size_t index = 0; index < solver.parts(); ++index) {
      for (const auto& [sum, count] : solver.sums(solver.part(index), Want::tallies, task.arithmetic).tallies) {
        if (const auto [entry, is_new] = counts.try_emplace(sum, count); !is_new)
          add_to(entry->second, count, task.arithmetic);
      }
    }
    return Tally(counts.begin(), counts.end());
  });
}

template <const Method& kMethod>
Bid<uint64_t> starts(Task& task) {
  return offer<uint64_t>(kMethod, task, for_each_part(Want::has_path), [](const Solver& solver) {
    const Sums sums = solver.sums(solver.whole(), Want::has_path, Arithmetic::approximate());
    return std::ranges::count_if(sums.places, [](const Fraction& paths) { return !is_zero(paths.numerator); });
  });
}

template <const Method& kMethod>
Bid<Table> table(Task& task) {
  check_width(task);
  return offer<Table>(
      kMethod, task, [&](const Solver& solver) { return table_demand(task, solver); },
      [&task](const Solver& solver) { return tabulate(task, solver, task.kept<Shared>(task).posed.scoring); });
}

/// A question at each fork of a path.
double forks_of(const MoveGraph& graph) {
  double forks = 1;
  for (uint32_t place = 0; place < graph.places.size(); ++place) forks += graph.arcs_from(place).size() > 2 ? 0.5 : 0;
  return forks;
}

/// Each engine draws in an order of its own. So that a seed gives the same paths everywhere, this choice looks at
/// nothing but the problem.
struct Drawing {
  explicit Drawing(Task& task) {
    for (const Method* const one : {&kDense, &kHashed, &kBacktracking}) {
      if (method != nullptr && seconds < 1e-3) break;
      const auto bid = one->drawer(task.kept<Shared>(task).whole, task.job);
      if (!bid || (method != nullptr && bid->cost.seconds >= seconds)) continue;
      method = one;
      seconds = bid->cost.seconds;
    }
  }

  const Method* method = nullptr;
  double seconds = 0;
};

template <const Method& kMethod>
Bid<std::unique_ptr<Sampler>> sampler(Task& task) {
  using Answer = std::unique_ptr<Sampler>;
  check_width(task);
  const Numbering& numbering = task.model.numbering;
  const SharedGraph& whole = task.kept<Shared>(task).whole;
  if (task.needs_ranks || whole->starts.empty()) {
    const auto demand = [](const Solver& solver) {
      return Demand{Want::total, static_cast<double>(solver.whole().starts.size()) + forks_of(solver.whole())};
    };
    return offer<Answer>(kMethod, task, demand, [&](const Solver& solver) { return make_ranker(solver, numbering); });
  }
  if (!task.forced && task.kept<Drawing>(task).method != &kMethod) return std::nullopt;
  const auto first = kMethod.drawer(whole, task.job);
  if (!first) return std::nullopt;
  const Solver solver = solver_for(kMethod, task);
  const auto parts = static_cast<double>(solver.parts());
  return {{first->reason,
           {first->cost.seconds * parts, first->cost.bytes * parts},
           [solver, &numbering] { return make_sampler(solver, numbering); },
           Input::stored,
           first->is_guess}};
}

template <const Method& kMethod>
Bid<std::unique_ptr<Lister>> lister(Task& task) {
  constexpr bool kSearches = &kMethod == &kBacktracking;
  // Once a search has found one path, it mostly finds the next far sooner than a frontier could.
  const auto demand = [](const Solver& solver) {
    return Demand{Want::best, kSearches ? 1 : 100 * forks_of(solver.whole())};
  };
  return offer<std::unique_ptr<Lister>>(kMethod, task, demand, [&task](const Solver& solver) {
    return make_lister(solver, kSearches, task.model.numbering);
  });
}

template <const Method& kMethod>
Bid<Route> route(Task& task) {
  check_width(task);
  const auto demand = [&](const Solver& solver) {
    return task.needs_cells ? Demand{Want::stands, 1 + forks_of(solver.whole()) / 4} : Demand{Want::best};
  };
  return offer<Route>(kMethod, task, demand, [&task](const Solver& solver) {
    MoveGraph graph = solver.whole();
    graph.best = solver.best(graph);
    if (!graph.best) return Route{};
    Route found = task.kept<Shared>(task).posed.scoring.route_of(*graph.best);
    if (!task.needs_cells) return found;
    Trail trail = trail_of(most_travelled(solver, graph), graph, task.model.numbering);
    found.cells = std::move(trail.cells);
    const std::vector<std::string> names = move_set(task.model).names;
    for (const uint32_t move : trail.moves) found.moves.push_back(names[move]);
    return found;
  });
}

template <const Method& kMethod>
constexpr EngineKind kind_of(Engine name) {
  return {.name = name,
          .needs = kSelfAvoiding,
          .handles = kBest | kCosted | kStateSpace,
          .total = total<kMethod>,
          .tally = tally<kMethod>,
          .starts = starts<kMethod>,
          .table = table<kMethod>,
          .sampler = sampler<kMethod>,
          .lister = lister<kMethod>,
          .route = route<kMethod>};
}

}  // namespace
}  // namespace avoiding

extern const EngineKind frontier_engine = avoiding::kind_of<avoiding::kDense>(Engine::frontier);
extern const EngineKind hashed_engine = avoiding::kind_of<avoiding::kHashed>(Engine::hashed);
extern const EngineKind backtrack_engine = avoiding::kind_of<avoiding::kBacktracking>(Engine::backtrack);

// The edges of two paths between the same ends differ by some rings. A spanning forest leaves one free choice for each
// edge outside it.
double bits_of_self_avoiding(const Model& model) {
  const avoiding::Posed posed(model, false);
  const avoiding::MoveGraph& graph = posed.graph;
  const auto starts = static_cast<double>(graph.starts.size());
  const auto goals = static_cast<double>(goals_of(graph).size());
  std::vector<uint32_t> leaders(graph.places.size());
  std::iota(leaders.begin(), leaders.end(), 0);
  const auto leader_of = [&](uint32_t place) {
    while (leaders[place] != place) place = leaders[place] = leaders[leaders[place]];
    return place;
  };
  double bits = graph.cycles ? 0 : std::log2(std::max(1.0, starts * goals));
  for (const avoiding::Edge& edge : edges_of(graph)) {
    const uint32_t one = leader_of(edge.ends[0]);
    const uint32_t other = leader_of(edge.ends[1]);
    leaders[other] = one;
    if (one == other) ++bits;
  }
  return bits;
}

}  // namespace gridpaths
