#include "plan/task.hpp"

#include <algorithm>
#include <numeric>

#include "base/sorted.hpp"
#include "model/avoidance.hpp"
#include "model/objective.hpp"
#include "number/rings.hpp"
#include "plan/planner.hpp"

namespace gridpaths {

Task::Task(const Model& posed, const Arithmetic& numbers)
    : Planning(posed.job, numbers), model(posed), lengths(posed.lengths) {
  const Problem& problem = model.problem;
  if (seeks_best(problem)) features |= kBest;
  if (problem.cost || problem.longest || problem.bottleneck) features |= kCosted;
  if (model.rules.needs_state_space) features |= kStateSpace;
  if (needs_avoiding_engine()) features |= kSelfAvoiding;
  if (lengths && !model.longest_path && (features & ~kBest) == 0) drop_idle_lengths();
}

bool Task::needs_avoiding_engine() {
  if (forced == Engine::frontier || forced == Engine::hashed || forced == Engine::backtrack)
    return avoids_cells(model.problem);
  if (!must_avoid(model)) return false;
  return !loops_are_detours(model) || (has_costs(model.problem) && !(graph().values.lowest > 0));
}

// A path with more moves than there are nodes needs a loop.
void Task::drop_idle_lengths() {
  const Lengths given = lengths.value_or(Lengths{});
  if (model.shape().cells() > kMostStoredCells || static_cast<double>(given.most) < nodes()) return;
  const std::variant<NodeList, Cell> found = try_node_list(graph(), nullptr, job);
  const NodeList* const list = std::get_if<NodeList>(&found);
  if (list == nullptr) return;
  const uint64_t beyond = list->size();
  lengths = given.least == 0 ? std::nullopt : std::optional(Lengths{std::min(given.least, beyond), beyond});
}

const Automaton& Task::automaton() {
  if (graph_) return graph_->automaton;
  if (too_many_states_) throw Error(*too_many_states_);
  try {
    return automaton_ ? *automaton_ : automaton_.emplace(model.automaton());
  } catch (const Error& error) {
    too_many_states_ = error;
    throw;
  }
}

Graph& Task::graph() { return graph_ ? *graph_ : graph_.emplace(build_graph(model, automaton())); }

Graph& Task::unrolled_graph() {
  Graph& whole = graph();
  if (!lengths) return whole;
  whole.automaton = unrolled(whole.automaton, *lengths);
  whole.longest_path = lengths->most;
  lengths.reset();
  return whole;
}

void Task::keep_moves() {
  std::vector<Move> moves = model.rule->moves;
  if (model.problem.rule == Rule::jump) {
    for (Move& move : moves) {
      const int64_t common = std::max<int64_t>(1, std::gcd(move.down, move.right));
      move = {move.down / common, move.right / common};
    }
  }
  sort_distinct(moves);
  if (moves.size() < model.rule->moves.size() || model.problem.wrap != Wrap::none) features |= kStateSpace;
}

double Task::bits() {
  if (measured_bits_) return *measured_bits_;
  // A weight mostly adds a few bits, above and below the line.
  const double growth = automaton().growth() + (model.problem.weight ? 4 : 0);
  if (lengths) return static_cast<double>(lengths->most) * growth;
  const auto rows = static_cast<double>(model.shape().rows);
  const auto cols = static_cast<double>(model.shape().cols);
  // Paths that can wind mostly cross the grid about once.
  const bool winds = !model.longest_path || model.rule->descent != 0;
  const double by_choices = (winds ? rows + cols : static_cast<double>(*model.longest_path)) * growth;
  if (model.steps.size() != 2 || model.problem.slide || model.problem.weight) return by_choices;
  // On a narrow grid, few moves can go the short way, and that limits the choices more than their number does.
  return std::min(by_choices, std::min(rows, cols) * std::log2(4 * std::max(rows, cols) / std::min(rows, cols)));
}

double Task::words() { return words_per_value(arithmetic, is_exact() ? bits() : 0); }

std::optional<Lengths> Task::bounded_lengths() const {
  return lengths || std::isfinite(quickest) ? lengths : model.problem.length;
}

bool Task::would_drift() const {
  return arithmetic.kind == Arithmetic::Kind::approximate &&
         bounded_lengths().value_or(Lengths{}).most > kLongestInDoubles;
}

Cost Task::reading() const {
  const Cost cost = cost_of_graph(model);
  return {model.shape().cells() > kMostStoredCells ? HUGE_VAL : cost.seconds, cost.bytes};
}

// No engine that visits the cells takes less for each, and on a long strip, powers take about a millisecond.
double Task::least_seconds() const { return 1e-5 + std::min(1e-3, 1e-10 * model.shape().cells()); }

// Exact counts are assumed to grow as fast as they can. An approximate count shows how fast they really do.
bool Task::sharpen(const std::function<bool()>& is_affordable) {
  if (!is_exact() || measured_bits_ || features != 0) return false;
  measured_bits_ = 0;
  const bool could_help = is_affordable();
  measured_bits_.reset();
  if (!could_help) return true;
  Task rough(model, Arithmetic::approximate());
  if (rough.lengths) rough.lengths->least = 0;
  rough.forced.reset();
  rough.explains = rough.reads_last = false;
  rough.patience = 2;
  try {
    if (const std::optional<Fraction> total = try_solve(&EngineKind::total, rough))
      measured_bits_ = 64 + std::max(0.0, Approximate::log2(std::get<Approx>(total->numerator)));
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::limit) throw;
  }
  return true;
}

std::string Task::way_out() const {
  const bool is_strip = std::min(model.shape().rows, model.shape().cols) <= 16 && model.is_thin();
  if (has(kSelfAvoiding) && !is_strip) return "self-avoiding paths need a narrower grid, or a short --length";
  if (gives_counts && is_exact()) return Planning::way_out();
  return model.lengths ? "shorten --length, or make the problem smaller" : "make the problem smaller";
}

}  // namespace gridpaths
