#include "gridpaths/series.hpp"

#include <algorithm>
#include <cmath>

#include "base/message.hpp"
#include "model/turns.hpp"
#include "number/rings.hpp"
#include "plan/planner.hpp"
#include "plan/series_task.hpp"
#include "walks/stepper.hpp"
#include "words/steps.hpp"

namespace gridpaths {
namespace {

bool can_start(const Walks& walks) {
  return walks.is_plain() ? walks.region.contains({}) : Stepper(walks, walks.rules).start().has_value();
}

LatticeWalk points_of(const std::vector<Stride>& strides, const SeriesModel& model) {
  const auto dimensions = static_cast<ptrdiff_t>(model.shared().dimensions);
  Point point = model.shared().start;
  LatticeWalk walk{{point.begin(), point.begin() + dimensions}};
  for (const Stride stride : strides) {
    point = point.plus(model.step_set().steps[stride.step], stride.times);
    walk.emplace_back(point.begin(), point.begin() + dimensions);
  }
  return walk;
}

/// Whether some walk counts for one of the terms. Nothing if that cannot be told.
std::optional<bool> has_a_walk(Series series, const Runtime& runtime) {
  series.total.reset();
  try {
    return !std::ranges::all_of(sequence(series, Arithmetic::approximate(), runtime).numerators, is_zero);
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

bool is_triangle(const Series& series) {
  // Any steps will do to check the goal.
  const SeriesModel checked(
      {.goal = series.goal, .terms = 0, .vectors = {std::vector<int64_t>(coordinates_of(series.goal).size())}});
  return series.tally || names_k(series);
}

Sequence sequence(const Series& series, const Arithmetic& arithmetic, const Runtime& runtime) {
  const SeriesModel model(series);
  const double passes = model.passes();
  double done = 0;
  Runtime inner = runtime;
  // Passes shrink with about the square of their number.
  if (runtime.progress && passes > 1)
    inner.progress = [&](double part) { runtime.progress(1 - std::pow(1 - (done + part) / passes, 3)); };
  Job job(inner);
  TermTable table(model, arithmetic, inner);
  const double numbers = table.size() + static_cast<double>(series.terms);
  afford({1e-7 * numbers, 30 * numbers}, runtime, "ask for fewer --terms");
  bool is_first = true;
  model.each_pass([&](const Walks& walks) {
    job.tick(0);
    SeriesTask task(walks, table, job, arithmetic);
    if (can_start(walks)) {
      task.explains = std::exchange(is_first, false);
      task.passes = task.explains ? passes - done : 1;
      solve(&EngineKind::terms, task);
    }
    ++done;
  });
  return table.finish();
}

std::vector<std::vector<Number>> series(const Series& series, const Arithmetic& arithmetic, const Runtime& runtime) {
  Sequence terms = sequence(series, arithmetic, runtime);
  if (!terms.denominators.empty()) refuse_usage("a term is a fraction; call sequence() for those");
  std::vector<std::vector<Number>> rows(series.terms);
  for (size_t n = 0; n < rows.size(); ++n) {
    const Sequence::Row row = terms.is_triangle ? terms.rows[n] : Sequence::Row{0, n, n + 1};
    for (size_t index = row.begin; index < row.end; ++index) rows[n].push_back(std::move(terms.numerators[index]));
  }
  return rows;
}

std::optional<std::string> why_no_walk(const Series& series, const Runtime& runtime) {
  const Runtime quiet{.threads = runtime.threads, .max_memory = runtime.max_memory, .stop = runtime.stop};
  if (series.terms == 0 || has_a_walk(series, quiet) != false) return std::nullopt;
  const SeriesModel model(series);
  if (model.columns().value_or(model.terms()).size() == 0) return "--k leaves every row empty";
  bool starts = false;
  model.each_pass([&](const Walks& walks) { starts = starts || can_start(walks); });
  if (!starts) return series.within.empty() ? "--heading breaks a turn option" : "the start is not --within the region";

  // Leaving out a rule can make the walks far more, so only the first terms are tried.
  constexpr uint64_t kFewTerms = 8, kLongWalk = 40;
  Series few = series;
  few.terms = std::min(series.terms, kFewTerms);
  const bool is_cheap = series.offset + few.terms <= kLongWalk;
  const auto is_cause = [&](bool is_given, const std::function<void(Series&)>& leave_out) {
    Series looser = few;
    leave_out(looser);
    return is_given && is_cheap && has_a_walk(looser, quiet) == true;
  };
  if (is_cause(series.tally && series.k && !model.has_k(), [](Series& s) { s.tally = s.k = std::nullopt; }))
    return "no walk has a sum in the range of --k";
  if (is_cause(!series.accept.empty(), [](Series& s) { s.accept.clear(); }))
    return "--accept holds at the end of no walk";
  if (is_cause(series.weight.has_value(), [](Series& s) { s.weight.reset(); }))
    return "every walk has a step whose --weight is 0";
  if (is_cause(!series.allow.empty(), [](Series& s) { s.allow.clear(); })) return "--allow bars a step of every walk";
  if (is_cause(restricts(series.turns), [](Series& s) { s.turns = {}; })) return "the turn options rule out every walk";
  if (is_cause(series.self_avoiding, [](Series& s) { s.self_avoiding = false; })) return "no walk is --self-avoiding";
  if (is_cause(!series.within.empty() && !series.self_avoiding, [](Series& s) { s.within.clear(); }))
    return "no walk stays --within the region";
  return join("no walk that the options allow leads from the start to the goal",
              series.length ? " in --length steps" : "");
}

void sample_walks(const Series& series, uint64_t count, uint64_t seed, const std::function<void(LatticeWalk)>& take,
                  const Runtime& runtime) {
  if (series.total) refuse_usage("--sample draws the walks that a term counts, and --total counts none; leave one out");
  const SeriesModel model(series);
  const int64_t n = model.terms().ns.end - 1;
  const Span ks = model.columns().value_or(model.terms()).ks(n);
  if (series.terms == 0 || ks.empty()) refuse_usage("--sample needs a last term; raise --terms, or widen --k");
  const int64_t k = model.has_k() ? ks.end - 1 : 0;
  const Walks walks = model.walks_of({Span::only(n), {k}, {k}});
  Job job(runtime);
  TermTable unused(model, {}, runtime);
  SeriesTask task(walks, unused, job, {});
  task.samples = true;
  if (series.tally && model.columns()) task.sampled_sum = ks.end - 1;
  uint64_t steps = walks.length ? walks.longest() : 1000;
  afford({1e-7 * static_cast<double>(count) * static_cast<double>(steps + 1)}, runtime, "ask for a smaller --sample");
  const WalkSampler sampler =
      can_start(walks) && !task.targets().empty() ? solve(&EngineKind::walks, task) : WalkSampler();
  if (!sampler.draw)
    refuse_input("the last term, for n = ", n, ", is 0, so there is no walk to draw; pick another with --terms");

  constexpr uint64_t kStepsPerBatch = 2'000'000;
  std::mt19937_64 random(seed);
  for (uint64_t left = count; left > 0;) {
    const uint64_t batch = std::clamp<uint64_t>(kStepsPerBatch / (steps + 16), 1, left);
    left -= batch;
    for (const std::vector<Stride>& strides : sampler.draw(batch, random)) {
      steps = strides.size();
      take(points_of(strides, model));
    }
  }
}

}  // namespace gridpaths
