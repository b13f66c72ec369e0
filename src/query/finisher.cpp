#include "query/finisher.hpp"

#include <cmath>

#include "base/message.hpp"
#include "model/moves.hpp"
#include "model/sight.hpp"

namespace gridpaths {

bool can_smooth(const Model& model) {
  const Problem& problem = model.problem;
  const auto is_step = [](Move move) { return std::abs(move.down) <= 1 && std::abs(move.right) <= 1; };
  return has_open_moves(problem) && problem.metric != Metric::cost && !problem.cost && !problem.longest &&
         !problem.bottleneck && std::ranges::all_of(model.rule->moves, is_step) && !restricts(problem.turns) &&
         !has_expressions(problem) && problem.wrap == Wrap::none && model.vias.empty() && model.closed.empty() &&
         !problem.length;
}

Finisher::Finisher(const Model& model) : weights(model), smooths(can_smooth(model)), cut_corners(model.cut_corners) {}

void check_smooth(bool smooths, bool smooth) {
  if (smooth && !smooths) {
    refuse_usage(
        "--smooth knows only walls, so it needs --rule open and moves to neighbours, without costs, --longest, "
        "--bottleneck, --via, "
        "--close, --length or turn options");
  }
}

void Finisher::finish(const Graph& graph, const std::vector<uint32_t>& cells, bool smooth, Route& route) const {
  route.cells.clear();
  const auto cols = static_cast<uint32_t>(graph.cols());
  for (const uint32_t cell : cells) route.cells.push_back({cell / cols, cell % cols});
  if (smooth) pull_taut(graph, route.cells, cut_corners);
  long double length = 0;
  for (size_t i = 0; i < route.cells.size(); ++i) {
    if (weights.metric == Metric::cost) length += weights.digits[cells[i]] * std::pow(10.0L, weights.tens_of(cells[i]));
    if (weights.metric == Metric::cost || i == 0) continue;
    const Move move = route.cells[i] - route.cells[i - 1];
    length += weights.metric == Metric::moves && !smooth ? 1 : std::sqrt(static_cast<double>(dot(move, move)));
  }
  route.length = static_cast<double>(length);
  route.found = !cells.empty();
  if (std::isinf(route.length)) refuse_limit("the route's cost is above 1e308; scale the costs down");
  for (Cell& cell : route.cells) cell = graph.numbering.shown(cell);
}

}  // namespace gridpaths
