#include <algorithm>

#include "engine/avoiding/single_paths.hpp"
#include "number/rings.hpp"

namespace gridpaths::avoiding {
namespace {

/// The busiest option that leads to a path; of nearly equal ones, the first. Asking whether one does is what takes
/// time.
Prefix::Step choose(const Solver& solver, const MoveGraph& graph, Prefix& prefix,
                    const std::vector<Fraction>& through) {
  constexpr double kNearlyAll = 1 - 1e-6;
  const auto traffic = [&](const Prefix::Step& step) { return std::get<Approx>(through[step.place].numerator); };
  const auto is_quieter = [&](const Prefix::Step& a, const Prefix::Step& b) {
    return Approximate::ratio(traffic(a), traffic(b)) < 1;
  };
  const auto leads_on = [&](const Prefix::Step& step) {
    prefix.push(step);
    const bool found = solver.has_path(graph, prefix);
    prefix.pop();
    return found;
  };
  std::vector<Prefix::Step> options = prefix.options();
  std::erase_if(options, [&](const Prefix::Step& step) { return Approximate::is_zero(traffic(step)); });
  auto busiest = std::ranges::max_element(options, is_quieter);
  while (options.size() > 1 && !leads_on(*busiest)) {
    options.erase(busiest);
    busiest = std::ranges::max_element(options, is_quieter);
  }
  return *std::find_if(options.begin(), busiest, [&](const Prefix::Step& step) {
    return Approximate::ratio(traffic(step), traffic(*busiest)) >= kNearlyAll && leads_on(step);
  });
}

}  // namespace

Walk most_travelled(const Solver& solver, const MoveGraph& graph) {
  const std::vector<Fraction> through = solver.sums(graph, Want::stands, Arithmetic::approximate()).places;
  const auto start = std::find_if(graph.starts.begin(), graph.starts.end() - 1, [&](const MoveGraph::Start& one) {
    Prefix prefix(graph, one);
    return !is_zero(through[one.place].numerator) && solver.has_path(graph, prefix);
  });
  Prefix prefix(graph, *start);
  while (!prefix.is_path()) prefix.push(choose(solver, graph, prefix, through));
  return prefix.walk();
}

}  // namespace gridpaths::avoiding
