#include "plan/planner.hpp"

#include <algorithm>
#include <array>

#include "base/message.hpp"

namespace gridpaths {

#define GRIDPATHS_DECLARATION(name) extern const EngineKind name##_engine;
#define GRIDPATHS_ADDRESS(name) &name##_engine,
#define GRIDPATHS_NAME(name) #name,
// Four engines have a second half, for series.
#define GRIDPATHS_SERIES_ENGINES(ENGINE) \
  ENGINE(plane_sweep) ENGINE(lattice_layers) ENGINE(lattice_states) ENGINE(lattice_backtrack)

GRIDPATHS_ENGINES(GRIDPATHS_DECLARATION)
GRIDPATHS_SERIES_ENGINES(GRIDPATHS_DECLARATION)

namespace {

constexpr std::array kEngines = {GRIDPATHS_ENGINES(GRIDPATHS_ADDRESS) GRIDPATHS_SERIES_ENGINES(GRIDPATHS_ADDRESS)};

struct Candidate {
  Engine engine;
  Offer<bool> offer;
  bool fits;
  bool possible;
};

/// The offers, best first. An estimate that meets a limit counts as declining, unless nothing else is left.
std::vector<Candidate> collect(Planning& planning, const std::function<Bid<bool>(const EngineKind&)>& ask) {
  std::vector<Candidate> candidates;
  std::optional<Error> limit;
  planning.quickest = HUGE_VAL;
  for (const EngineKind* const engine : kEngines) {
    if ((planning.features & ~engine->handles) != engine->needs ||
        planning.forced.value_or(engine->name) != engine->name)
      continue;
    Bid<bool> offer;
    try {
      offer = ask(*engine);
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::limit) throw;
      if (!limit) limit = error;
    }
    if (!offer || offer->cost.seconds > planning.patience) continue;
    const Cost reading = offer->input == Input::stored ? planning.reading() : Cost{};
    const bool possible = std::isfinite(reading.seconds);
    offer->cost = {offer->cost.seconds + (possible ? reading.seconds : 0), offer->cost.bytes + reading.bytes};
    const bool fits = possible && affordable(offer->cost, planning.job.runtime());
    if (fits) planning.quickest = std::min(planning.quickest, offer->cost.seconds);
    const bool settles =
        fits && (offer->input == Input::streamed ||
                 (offer->input == Input::unread && !offer->is_guess && offer->cost.seconds < planning.least_seconds()));
    candidates.push_back({engine->name, std::move(*offer), fits, possible});
    if (settles) break;
  }
  if (candidates.empty() && limit) throw Error(*limit);
  std::ranges::sort(candidates, {}, [](const Candidate& candidate) {
    return std::tuple(!candidate.fits, !candidate.possible, candidate.offer.cost.seconds, candidate.engine);
  });
  return candidates;
}

const EngineKind* forced_kind(const Planning& planning) {
  const auto found =
      std::ranges::find_if(kEngines, [&](const EngineKind* kind) { return planning.forced == kind->name; });
  return found == kEngines.end() ? nullptr : *found;
}

}  // namespace

bool run_cheapest(Planning& planning, const std::function<Bid<bool>(const EngineKind&)>& ask) {
  std::vector<Candidate> candidates = collect(planning, ask);
  const auto first_fits = [](const std::vector<Candidate>& some) { return !some.empty() && some[0].fits; };
  if (!candidates.empty() && !first_fits(candidates) &&
      planning.sharpen([&] { return first_fits(collect(planning, ask)); }))
    candidates = collect(planning, ask);
  const Runtime& runtime = planning.job.runtime();
  for (const Candidate& candidate : candidates) {
    const Offer<bool>& offer = candidate.offer;
    if (!candidate.fits && candidate.possible && !offer.is_guess) afford(offer.cost, runtime, planning.way_out());
    if (runtime.explain && planning.explains)
      runtime.explain({candidate.engine, offer.reason, offer.cost.seconds, offer.cost.bytes});
    try {
      if (offer.run()) return true;
    } catch (const OutOfMemory& full) {
      throw full.advising(planning.way_out());
    }
  }
  return false;
}

void refuse_unanswered(const Planning& planning) {
  if (planning.forced)
    refuse_usage("--engine ", name_of(*planning.forced), " does not apply to this problem; leave it out");
  refuse_usage("these options cannot be combined in this command; leave one out");
}

void free_the_search(Task& task) {
  const EngineKind* const kind = forced_kind(task);
  if (kind != nullptr && kind->best_paths == nullptr && (kind->handles & kNarrowed) != 0) task.forced.reset();
}

const Dag& narrow(Task& task) {
  const std::optional<Engine> forced = task.forced;
  free_the_search(task);
  const Dag& dag = task.narrowed.emplace(solve(&EngineKind::best_paths, task));
  task.forced = task.forced ? std::nullopt : forced;
  task.features = (task.features & ~(kBest | kCosted | kSelfAvoiding)) | kNarrowed;
  task.lengths.reset();
  return dag;
}

std::vector<std::string_view> engine_names() { return {GRIDPATHS_ENGINES(GRIDPATHS_NAME)}; }

std::string_view name_of(Engine engine) { return engine_names().at(static_cast<size_t>(engine)); }

std::string to_string(const Method& method) {
  return join(name_of(method.engine), ", because ", method.reason, "; estimated time ", duration_text(method.seconds),
              ", memory ", memory_text(method.bytes));
}

}  // namespace gridpaths
