#include "query/route_builder.hpp"

#include <cmath>
#include <map>

#include "base/integers.hpp"
#include "base/message.hpp"
#include "model/moves.hpp"
#include "model/sight.hpp"

namespace gridpaths {
namespace {

bool can_smooth(const Model& model) {
  const Problem& problem = model.problem;
  const auto is_step = [](Move move) { return std::abs(move.down) <= 1 && std::abs(move.right) <= 1; };
  return has_open_moves(problem) && !has_costs(problem) &&
         (problem.moves_need_sight || std::ranges::all_of(model.rule->moves, is_step)) && !restricts(problem.turns) &&
         model.vias.empty() && model.closed.empty() && !problem.length && !has_expressions(problem) && !problem.cost &&
         problem.wrap == Wrap::none && !problem.longest && !problem.bottleneck && !problem.hamiltonian &&
         !problem.cycles;
}

/// A sum that keeps what each addition rounds off (Neumaier's), so a long route's length is right to the last digit.
class CompensatedSum {
 public:
  void add(double term) {
    const double sum = sum_ + term;
    lost_ += std::abs(sum_) >= std::abs(term) ? (sum_ - sum) + term : (term - sum) + sum_;
    sum_ = sum;
  }
  [[nodiscard]] double value() const { return sum_ + lost_; }

 private:
  double sum_ = 0, lost_ = 0;
};

mpq_class exact_cost(const GridValues& values, const std::vector<uint32_t>& cells) {
  std::map<int, Int128> by_tens;
  for (const uint32_t cell : cells) {
    const Decimal cost = values.decimal(cell);
    by_tens[cost.tens] += cost.negative ? -Int128{cost.digits} : cost.digits;
  }
  mpq_class sum;
  for (const auto& [tens, digits] : by_tens) {
    mpz_class power;
    mpz_ui_pow_ui(power.get_mpz_t(), 10, std::abs(tens));
    sum += tens < 0 ? mpq_class(to_mpz(digits) / mpq_class(power)) : mpq_class(to_mpz(digits) * power);
  }
  return sum;
}

}  // namespace

RouteBuilder::RouteBuilder(const Model& model)
    : names_(model),
      metric_(model.problem.metric.value_or(Metric::length)),
      smooths_(can_smooth(model)),
      cut_corners_(model.cut_corners) {
  if (model.problem.wrap != Wrap::none) wrapping_ = model.steps;
}

void RouteBuilder::check(bool smooth) const {
  if (smooth && !smooths_) {
    refuse_usage(
        "--smooth knows only walls, so it needs --rule open and moves to neighbours or in sight, without costs, "
        "expressions, --longest, --bottleneck, --via, --close, --length, --wrap or turn options");
  }
}

double RouteBuilder::length_of(Move offset) const {
  std::optional<int64_t> square;
  for (const Step& step : wrapping_) {
    if (step.offset == offset) square = std::min(square.value_or(INT64_MAX), dot(step.way, step.way));
  }
  return std::sqrt(static_cast<double>(square.value_or(dot(offset, offset))));
}

double RouteBuilder::measure(const Graph& graph, const Path& cells, bool smooth) const {
  if (cells.empty()) return 0;
  if (metric_ == Metric::moves && !smooth) return static_cast<double>(cells.size() - 1);
  // Decimals are added as whole numbers where they can be, so that 0.1 and 0.2 make 0.3.
  const bool fixed_point = !graph.values.empty() && graph.values.has_fixed_point();
  const double unit = fixed_point ? std::pow(10, graph.values.places) : 1;
  const auto cost_of = [&](Cell cell) {
    const double cost = graph.values.numbers[cell.row * graph.cols() + cell.col];
    return fixed_point ? std::round(cost * unit) : cost;
  };
  const bool has_cells = metric_ == Metric::cost || metric_ == Metric::friction;
  CompensatedSum sum;
  if (metric_ == Metric::cost) sum.add(cost_of(cells[0]));
  for (size_t i = 1; i < cells.size(); ++i) {
    sum.add(metric_ == Metric::cost ? cost_of(cells[i])
                                    : length_of(cells[i] - cells[i - 1]) *
                                          (has_cells ? cost_of(cells[i - 1]) / 2 + cost_of(cells[i]) / 2 : 1));
  }
  if (!std::isfinite(sum.value())) refuse_limit("the route's cost is above 1e308; scale the costs down");
  return has_cells ? sum.value() / unit : sum.value();
}

void RouteBuilder::build(const Graph& graph, const std::vector<uint32_t>& cells, bool smooth, Route& route) const {
  route.cells.clear();
  const auto cols = static_cast<uint32_t>(graph.cols());
  for (const uint32_t cell : cells) route.cells.push_back({cell / cols, cell % cols});
  if (smooth) pull_taut(graph, route.cells, cut_corners_);
  route.length = measure(graph, route.cells, smooth);
  smooth ? route.moves.clear() : names_.name(route.cells, route.moves);
  route.found = !cells.empty();
  route.exact.reset();
  if (route.found && metric_ == Metric::cost) route.exact = exact_cost(graph.values, cells);
  for (Cell& cell : route.cells) cell = graph.numbering.shown(cell);
}

}  // namespace gridpaths
