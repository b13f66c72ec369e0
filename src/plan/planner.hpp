// The one place that picks an engine: it asks each for an offer, and runs the cheapest.
#pragma once

#include "graph/sampler.hpp"
#include "gridpaths/count.hpp"
#include "gridpaths/route.hpp"
#include "plan/task.hpp"

namespace gridpaths {

struct SeriesTask;
struct WalkSampler;

/// An engine, as the needs that it can meet. Each function makes an offer without running. It may look at the grid,
/// through the task, where Planning::worth() allows.
struct EngineKind {
  Engine name;
  unsigned needs = 0;    ///< features without which it is not asked
  unsigned handles = 0;  ///< features that it can take besides

  Bid<Fraction> (*total)(Task&) = nullptr;
  Bid<Tally> (*tally)(Task&) = nullptr;
  Bid<uint64_t> (*starts)(Task&) = nullptr;  ///< how many have a path
  Bid<Table> (*table)(Task&) = nullptr;      ///< of Task::of
  Bid<std::unique_ptr<Sampler>> (*sampler)(Task&) = nullptr;
  Bid<std::unique_ptr<Lister>> (*lister)(Task&) = nullptr;
  Bid<Dag> (*best_paths)(Task&) = nullptr;
  Bid<Route> (*route)(Task&) = nullptr;       ///< otherwise it is followed through the best paths
  Bid<bool> (*terms)(SeriesTask&) = nullptr;  ///< it stores them in the task
  Bid<WalkSampler> (*walks)(SeriesTask&) = nullptr;
};

/// In the order of the enum.
std::vector<std::string_view> engine_names();

/// The part of try_solve() that is the same for every need. The offers of `ask` store their answers.
bool run_cheapest(Planning& planning, const std::function<Bid<bool>(const EngineKind&)>& ask);

/// Refuses a question that no engine, or not the forced one, will take.
[[noreturn]] void refuse_unanswered(const Planning& planning);

/// The answer of the cheapest offer, or nothing if all engines decline. Refuses one that passes the limits.
template <class Answer, class Question>
std::optional<Answer> try_solve(Bid<Answer> (*EngineKind::*need)(Question&), Question& question) {
  std::optional<Answer> answer;
  run_cheapest(question, [&](const EngineKind& engine) -> Bid<bool> {
    Bid<Answer> offer = engine.*need != nullptr ? (engine.*need)(question) : std::nullopt;
    if (!offer) return std::nullopt;
    const auto store = [&answer, run = std::move(offer->run)] {
      std::optional<Answer> found = run();
      if (found) answer.emplace(std::move(*found));
      return found ? std::optional(true) : std::nullopt;
    };
    return Offer<bool>{offer->reason, offer->cost, store, offer->input, offer->is_guess};
  });
  return answer;
}

template <class Answer, class Question>
Answer solve(Bid<Answer> (*EngineKind::*need)(Question&), Question& question) {
  std::optional<Answer> answer = try_solve(need, question);
  if (!answer) refuse_unanswered(question);
  return std::move(*answer);
}

/// Finds the best paths, which any engine that handles kNarrowed can then sum.
const Dag& narrow(Task& task);

/// A forced engine that only sums leaves the search for the best paths to the planner.
void free_the_search(Task& task);

/// solve(), after a search for the best paths if they are wanted and no engine answers as it searches.
template <class Answer>
Answer answer(Bid<Answer> (*EngineKind::*need)(Task&), Task& task) {
  if (task.has(kBest)) {
    if (std::optional<Answer> direct = try_solve(need, task)) return std::move(*direct);
    narrow(task);
  }
  return solve(need, task);
}

}  // namespace gridpaths
