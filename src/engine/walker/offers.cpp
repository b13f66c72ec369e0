// The offers of the two searches for a series. One takes any walks that may revisit a point, and one all others.
#include <cmath>

#include "engine/layers/lattice_layout.hpp"
#include "engine/walker/backtracking.hpp"
#include "engine/walker/dense_tallies.hpp"
#include "engine/walker/levels.hpp"
#include "engine/walker/ring_sums.hpp"
#include "engine/walker/samplers.hpp"
#include "plan/planner.hpp"
#include "walks/limits.hpp"

namespace gridpaths {
namespace {

constexpr std::string_view kStatesReason = "it takes any rule, point by point and state by state";
constexpr std::string_view kBacktrackReason = "self-avoiding walks are listed one by one";

constexpr int64_t kFewValues = 16;

struct SearchSize {
  double levels = 1;
  double nodes = 0, widest = 0;  ///< in all, and at one time
  double arcs_per_node = 0;
  double bits = 0;
  bool is_guess = true;
};

SearchSize size_of_known_lengths(const Walks& walks) {
  constexpr int kSamples = 4;
  SearchSize size{static_cast<double>(walks.longest()) + 1};
  const std::optional<LatticeLayout> layout = LatticeLayout::of(walks, {});
  const auto kinds = static_cast<double>(walks.steps.size());
  for (int sample = 0; sample <= kSamples; ++sample) {
    const double level = sample == kSamples ? size.levels - 1 : std::floor(size.levels * (sample + 0.5) / kSamples);
    // A point depends only on how often each step is made.
    double points = std::exp(std::min(600.0, std::lgamma(level + kinds) - std::lgamma(level + 1) - std::lgamma(kinds)));
    if (layout) points = std::min(points, 1 + layout->size_of(static_cast<uint64_t>(level)).cells);
    size.nodes += sample == kSamples ? 0 : points * size.levels / kSamples;
    size.widest = std::max(size.widest, 2 * points);
  }
  size.is_guess = !walks.rules.allow.empty() || !walks.rules.within.empty();
  return size;
}

SearchSize size_of(const SeriesTask& task) {
  const Walks& walks = task.walks;
  SearchSize size;
  double side = 1;
  if (walks.length && !walks.slide) {
    size = size_of_known_lengths(walks);
  } else {
    const Box box = box_of_walks(walks);
    const Potential potential(walks);
    size.levels = std::max(1.0, potential.highest);
    size.nodes = 1;
    for (size_t axis = 0; axis < walks.dimensions; ++axis) {
      // Walks that nothing bounds in some direction must die out by themselves.
      const double own =
          box[axis].size() < Span::kFar ? static_cast<double>(box[axis].size()) : std::max(size.levels, 100.0);
      size.nodes *= own;
      side = std::max(side, own);
    }
    size.widest = walks.slide ? size.nodes : std::min(size.nodes, 3 * size.nodes / size.levels);
    size.nodes *= walks.length ? size.levels : 0.5;
    size.is_guess = !walks.is_plain() || !is_bounded(box, walks.dimensions) || !potential.is_strict;
  }
  double states = std::pow(2, std::min<size_t>(walks.rules.registers.size(), 3));
  // What a tracker takes shows only on the way. One that can grow mostly does so with the length.
  for (const Register& entry : walks.rules.registers) {
    size.is_guess = size.is_guess || entry.is_tracker;
    if (entry.is_tracker && !entry.next.tree->range.within({-kFewValues, kFewValues})) states *= 1 + size.levels / 16;
  }
  size.nodes *= states;
  size.widest *= states;
  size.arcs_per_node = static_cast<double>(walks.steps.size()) * (walks.slide ? 1 + side / 3 : 1);
  size.bits = size.levels * std::log2(static_cast<double>(walks.steps.size()) + (walks.slide ? 1 : 0));
  return size;
}

Bid<bool> state_terms(SeriesTask& task) {
  if (!task.worth(2e-4)) return std::nullopt;
  const SearchSize size = size_of(task);
  const bool tallies = task.walks.statistic == Walks::Statistic::tally;
  const bool is_dense = tallies && !task.walks.rules.weight && Potential(task.walks).is_strict;
  // A tally has about as many sums as a walk has steps, or the square of that if it reads the place.
  const double sums = tallies ? 1 + size.levels / 4 : task.walks.statistic == Walks::Statistic::total ? 2 : 1;
  const double words = words_per_value(task.arithmetic, size.bits);
  const double per_value = is_dense ? 3e-10 * words : 1e-8 + 6e-10 * words;
  const Cost cost{size.nodes * size.arcs_per_node * (5e-8 + sums * per_value),
                  size.widest * (60 + sums * (is_dense ? 8 * words : 60 + 8 * words))};
  const auto run = [is_dense, &task] {
    if (!is_dense || !tally_densely(task)) sum_walks(task, search_levels);
    return true;
  };
  return {{kStatesReason, task.in_all(cost, size.bits), run, Input::stored, size.is_guess}};
}

Bid<WalkSampler> state_walks(SeriesTask& task) {
  if (!task.worth(2e-4)) return std::nullopt;
  const SearchSize size = size_of(task);
  const double sums = task.walks.statistic == Walks::Statistic::tally ? 1 + size.levels / 4 : 1;
  const Cost cost{size.nodes * size.arcs_per_node * sums * (2e-7 + 1e-11 * size.bits),
                  size.nodes * (60 + 40 * size.arcs_per_node + sums * (100 + size.bits / 16))};
  return {{kStatesReason, cost, [&task] { return level_sampler(task); }, Input::stored, size.is_guess}};
}

Bid<bool> backtrack_terms(SeriesTask& task) {
  const auto stepper = std::make_shared<Stepper>(task.walks, task.walks.rules);
  const bool is_plain = task.walks.is_plain();
  const double seconds = backtracking_size(task.walks, *stepper) * (is_plain ? 8e-9 : 8e-8);
  const auto run = [=, &task] {
    is_plain ? count_backtracking(task, *stepper, seconds) : sum_walks(task, search_backtracking);
    return true;
  };
  return {{kBacktrackReason, task.in_all({seconds, 1e5}, 64), run, Input::stored, !is_plain}};
}

Bid<WalkSampler> backtrack_walks(SeriesTask& task) {
  const double seconds = 4e-7 * backtracking_size(task.walks, Stepper(task.walks, task.walks.rules));
  return {{kBacktrackReason,
           {seconds, 1e5},
           [&task] { return backtracking_sampler(task); },
           Input::stored,
           !task.walks.is_plain()}};
}

}  // namespace

extern const EngineKind lattice_states_engine{.name = Engine::states, .terms = state_terms, .walks = state_walks};
extern const EngineKind lattice_backtrack_engine{
    .name = Engine::backtrack, .needs = kSelfAvoiding, .terms = backtrack_terms, .walks = backtrack_walks};

}  // namespace gridpaths
