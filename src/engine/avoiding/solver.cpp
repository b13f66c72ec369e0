#include "engine/avoiding/solver.hpp"

#include "number/rings.hpp"
#include "number/totals.hpp"

namespace gridpaths::avoiding {
namespace {

/// Runs the engine's offer for a part of the graph that it took. Backtracking takes any graph.
template <class Ask>
auto run_offer(const Method& method, Job& job, Ask ask) {
  auto offer = ask(method);
  if (!offer) offer = ask(kBacktracking);
  if (!offer.value().is_guess) afford(offer.value().cost, job.runtime(), "use a narrower grid");
  return std::move(offer.value().run().value());
}

}  // namespace

Fraction in_arithmetic(const mpq_class& value, const Arithmetic& arithmetic) {
  if (arithmetic.kind == Arithmetic::Kind::exact) return {value.get_num(), value.get_den()};
  if (arithmetic.kind == Arithmetic::Kind::modular)
    return {Modular::number(Modular{arithmetic.modulus}.of_fraction(value))};
  return {Approximate::of_fraction(value)};
}

void add_to(Fraction& total, const Fraction& term, const Arithmetic& arithmetic) {
  if (arithmetic.kind == Arithmetic::Kind::approximate) return add_number(total.numerator, term.numerator);
  const auto rational = [](const Fraction& value) { return mpq_class(to_integer(value.numerator), value.denominator); };
  total = in_arithmetic(rational(total) + rational(term), arithmetic);
}

size_t Solver::parts() const {
  return starts_compete_ || whole_->objective == MoveGraph::Objective::none ? 1 : whole_->starts.size();
}

MoveGraph Solver::part(size_t index) const {
  MoveGraph graph = *whole_;
  if (parts() > 1) graph.starts = {whole_->starts[index]};
  return graph;
}

MoveGraph Solver::scored_part(size_t index) const {
  MoveGraph graph = part(index);
  if (graph.objective == MoveGraph::Objective::none) return graph;
  graph.best = best(graph);
  if (!graph.best) graph.starts.clear();
  return graph;
}

Sums Solver::sums(MoveGraph graph, Want want, const Arithmetic& arithmetic) const {
  job.tick(0);
  const SharedGraph simple = simplified(std::move(graph));
  if (!simple->starts.empty())
    return run_offer(method_, job, [&](const Method& method) { return method.sums(simple, want, arithmetic, job); });
  const Fraction zero = in_arithmetic(0, arithmetic);
  return {std::nullopt, zero, std::vector(is_for_each_place(want) ? simple->places.size() : 0, zero)};
}

std::optional<Score> Solver::best(MoveGraph graph) const {
  return sums(std::move(graph), Want::best, Arithmetic::approximate()).best;
}

std::unique_ptr<Drawer> Solver::drawer(MoveGraph graph) const {
  const SharedGraph simple = simplified(std::move(graph));
  if (simple->starts.empty()) return nullptr;
  return run_offer(method_, job, [&](const Method& method) { return method.drawer(simple, job); });
}

mpz_class Solver::count(const MoveGraph& graph, Prefix& prefix) const {
  if (!graph.cycles || prefix.moves() > 0) return to_integer(sums(prefix.rest(), Want::total, {}).total.numerator);
  mpz_class total;
  for (const Prefix::Step& step : prefix.options()) {
    prefix.push(step);
    total += count(graph, prefix);
    prefix.pop();
  }
  return total;
}

bool Solver::has_path(const MoveGraph& graph, Prefix& prefix) const {
  if (!graph.cycles || prefix.moves() > 0) return best(prefix.rest()).has_value();
  return std::ranges::any_of(prefix.options(), [&](const Prefix::Step& step) {
    prefix.push(step);
    const bool found = has_path(graph, prefix);
    prefix.pop();
    return found;
  });
}

}  // namespace gridpaths::avoiding
