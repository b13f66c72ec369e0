// Poses a MoveGraph to the dense frontier, where it is one of streets between neighbours.
#include "engine/avoiding/method.hpp"

#include <algorithm>
#include <cstdlib>

#include "engine/avoiding/dense/dense.hpp"
#include "engine/avoiding/edges.hpp"
#include "number/rings.hpp"

namespace gridpaths::avoiding {
namespace {

constexpr std::string_view kReason = "paths between neighbours cannot cross, so every frontier has a rank";

/// In the smallest box that holds every path.
std::optional<Streets> streets_of(const MoveGraph& graph) {
  if (graph.rules || graph.weighted || graph.bounds_length() || graph.objective != MoveGraph::Objective::none)
    return std::nullopt;
  Cell low = graph.places[graph.starts[0].place].cell;
  Cell high = low;
  const auto include = [&](uint32_t place) {
    const Cell cell = graph.places[place].cell;
    low = {std::min(low.row, cell.row), std::min(low.col, cell.col)};
    high = {std::max(high.row, cell.row), std::max(high.col, cell.col)};
  };
  for (const MoveGraph::Start& start : graph.starts) include(start.place);
  for (uint32_t from = 0; from < graph.places.size(); ++from) {
    for (const Arc& arc : graph.arcs_from(from)) {
      const Cell here = graph.places[from].cell;
      const Cell there = graph.places[arc.to].cell;
      if (std::abs(here.row - there.row) + std::abs(here.col - there.col) != 1) return std::nullopt;
      include(arc.to);
    }
  }
  Streets streets{high.row - low.row + 1, high.col - low.col + 1, {}, graph.cycles};
  streets.crossings.resize(streets.rows * streets.cols);
  const auto crossing = [&](uint32_t place) -> Streets::Crossing& {
    const Cell cell = graph.places[place].cell;
    Streets::Crossing& found = streets.at(cell.row - low.row, cell.col - low.col);
    found.node = place;
    found.goal = graph.places[place].goal;
    found.required = graph.places[place].required;
    return found;
  };
  for (const MoveGraph::Start& start : graph.starts) crossing(start.place).start = !graph.cycles;
  const uint32_t start = graph.sole_start();
  const uint32_t goal = graph.sole_goal();
  for (const Edge& edge : edges_of(graph)) {
    // The way into the only start, or out of the only goal, is never taken, so it does no harm to open it.
    for (size_t side = 0; side < 2; ++side) {
      if (edge.arcs[side] == kNone && edge.ends[1 - side] != start && edge.ends[side] != goal) return std::nullopt;
    }
    crossing(edge.ends[1]);
    const bool across = graph.places[edge.ends[0]].cell.row == graph.places[edge.ends[1]].cell.row;
    bool& street = across ? crossing(edge.ends[0]).east : crossing(edge.ends[0]).south;
    if (std::exchange(street, true)) return std::nullopt;
  }
  return streets;
}

/// Calls visit(crossing, streets) for each start, or each goal, with the streets on which it is the only one.
template <class Visit>
void each_end(Streets streets, bool Streets::Crossing::*role, Visit visit) {
  std::vector<size_t> ends;
  for (size_t cell = 0; cell < streets.crossings.size(); ++cell) {
    if (std::exchange(streets.crossings[cell].*role, false)) ends.push_back(cell);
  }
  for (const size_t cell : ends) {
    streets.crossings[cell].*role = true;
    visit(streets.crossings[cell], streets);
    streets.crossings[cell].*role = false;
  }
}

Sums sum_densely(const MoveGraph& graph, const Schedule& schedule, Want want, const Arithmetic& arithmetic, Job& job) {
  Sums sums;
  if (is_for_each_place(want)) sums.places.assign(graph.places.size(), in_arithmetic(0, arithmetic));
  if (want == Want::stands) {
    const DenseVisits visits = visits_densely(schedule, job);
    sums.total = {as_number(visits.total, arithmetic)};
    for (size_t cell = 0; cell < visits.through.size(); ++cell) {
      if (visits.through[cell] != 0)
        sums.places[schedule.streets.crossings[cell].node] = {as_number(visits.through[cell], arithmetic)};
    }
  } else if (is_for_each_place(want)) {
    each_end(schedule.streets, want == Want::ends ? &Streets::Crossing::goal : &Streets::Crossing::start,
             [&](const Streets::Crossing& end, const Streets& streets) {
               sums.places[end.node] = {count_densely(Schedule(streets), arithmetic, job)};
             });
  } else {
    sums.total = {count_densely(schedule, arithmetic, job)};
    if (!is_zero(sums.total.numerator)) sums.best = graph.best.value_or(0);
  }
  return sums;
}

Bid<Sums> sums(const SharedGraph& graph, Want want, const Arithmetic& arithmetic, Job& job) {
  const std::optional<Streets> streets = want == Want::tallies || want == Want::sum ? std::nullopt : streets_of(*graph);
  if (!streets) return std::nullopt;
  const auto schedule = std::make_shared<const Schedule>(*streets);
  Cost cost =
      want == Want::stands ? dense_visits_cost(*schedule) : dense_count_cost(*schedule, arithmetic, job.runtime());
  // With only one of the ends, a sweep has about a quarter as much to do.
  if (is_for_each_place(want) && want != Want::stands)
    cost.seconds *=
        0.75 + 0.25 * static_cast<double>(want == Want::ends ? goals_of(*graph).size() : graph->starts.size());
  return {{kReason, cost, [=, &job] { return sum_densely(*graph, *schedule, want, arithmetic, job); }}};
}

class DenseDrawer final : public Drawer {
 public:
  DenseDrawer(SharedGraph graph, const Schedule& schedule, Job& job)
      : graph_(std::move(graph)), sampler_(schedule, job), job_(job) {
    total = sampler_.total();
  }

  std::vector<Walk> walks(const std::vector<mpz_class>& indices) override {
    std::vector<Walk> found;
    for (const mpz_class& index : indices) {
      job_.tick(static_cast<double>(found.size()) / static_cast<double>(indices.size()));
      Walk& walk = found.emplace_back(Walk{sampler_.path(index), {}});
      std::vector<uint32_t>& places = walk.places;
      if (graph_->cycles) {
        places.pop_back();
        std::rotate(places.begin(), std::ranges::min_element(places), places.end());
        places.push_back(places[0]);
        if (places[1] > places[places.size() - 2]) std::ranges::reverse(places);
      }
      for (size_t i = 1; i < places.size(); ++i)
        walk.moves.push_back(std::ranges::find(graph_->arcs_from(places[i - 1]), places[i], &Arc::to)->move);
    }
    return found;
  }

 private:
  SharedGraph graph_;
  DenseSampler sampler_;
  Job& job_;
};

Bid<std::unique_ptr<Drawer>> drawer(const SharedGraph& graph, Job& job) {
  const std::optional<Streets> streets = streets_of(*graph);
  if (!streets) return std::nullopt;
  const auto schedule = std::make_shared<const Schedule>(*streets);
  return {{kReason, DenseSampler::cost(*schedule),
           [=, &job]() -> std::unique_ptr<Drawer> { return std::make_unique<DenseDrawer>(graph, *schedule, job); }}};
}

}  // namespace

const Method kDense{sums, drawer};

}  // namespace gridpaths::avoiding
