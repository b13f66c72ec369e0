// What the planner and an engine tell each other.
#pragma once

#include <cmath>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "base/budget.hpp"
#include "base/job.hpp"
#include "gridpaths/number.hpp"

namespace gridpaths {

/// What sets a problem apart from plain paths on a Graph. An engine is asked only if it handles all that apply.
enum Feature : unsigned {
  kBest = 1,          ///< only the best paths count, and they are still to be found
  kNarrowed = 2,      ///< they have been found, and Task::narrowed holds them
  kStateSpace = 4,    ///< masks cannot express it, so its moves must come from a StateSpace
  kSelfAvoiding = 8,  ///< no path may stand on a cell twice
  kCosted = 16,       ///< the best paths are still to be found, by --cost, --longest or --bottleneck
};

/// Past this many moves, sums in doubles could drift by more than the 1e-9 that --approx promises.
constexpr uint64_t kLongestInDoubles = 10'000'000;

/// A question on its way to an engine. Task is one about a grid.
struct Planning {
  Planning(Job& running, const Arithmetic& numbers) : job(running), arithmetic(numbers) {}
  Planning(const Planning&) = delete;
  Planning& operator=(const Planning&) = delete;
  virtual ~Planning() = default;

  [[nodiscard]] bool has(Feature feature) const { return (features & feature) != 0; }
  [[nodiscard]] bool is_exact() const { return arithmetic.kind == Arithmetic::Kind::exact; }
  /// Whether an estimate may spend this long on a closer look, given the offers so far.
  [[nodiscard]] bool worth(double seconds) const { return seconds < quickest; }

  /// Of holding the whole input in memory, which the planner adds to the offers that do.
  [[nodiscard]] virtual Cost reading() const { return {}; }
  /// An offer below this is taken without asking further.
  [[nodiscard]] virtual double least_seconds() const { return 0; }
  /// Called before a refusal. If it can make the estimates lower, it does so and returns true.
  virtual bool sharpen(const std::function<bool()>& /*is_affordable*/) { return false; }
  /// The advice in a refusal for lack of memory or time.
  [[nodiscard]] virtual std::string way_out() const {
    return is_exact() ? "use --mod or --approx, or make the problem smaller" : "make the problem smaller";
  }

  Job& job;
  Arithmetic arithmetic;
  unsigned features = 0;
  std::optional<Engine> forced = job.runtime().engine;
  bool explains = true;
  double patience = HUGE_VAL;  ///< offers of more seconds are passed over
  double quickest = HUGE_VAL;  ///< of the affordable offers so far
};

/// How an engine would get at the cells.
enum class Input {
  stored,    ///< from Task::graph()
  streamed,  ///< a band at a time. Such an offer ends the asking, since a look at the grid would store it.
  unread,    ///< not at all, or in a way of its own
};

/// An engine's promise to give an Answer, at about that cost.
template <class Answer>
struct Offer {
  std::string_view reason;
  Cost cost;
  /// May give nothing after all, such as on meeting a loop. The next offer then runs.
  std::function<std::optional<Answer>()> run;
  Input input = Input::stored;
  bool is_guess = false;  ///< the size shows only on the way, so the cost ranks the offer but does not refuse it
};

/// Nothing where the engine declines.
template <class Answer>
using Bid = std::optional<Offer<Answer>>;

}  // namespace gridpaths
