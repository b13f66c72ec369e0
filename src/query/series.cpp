#include "gridpaths/series.hpp"

#include <algorithm>

#include "base/message.hpp"
#include "engine/layers/plane_layers.hpp"
#include "model/moves.hpp"
#include "number/totals.hpp"
#include "query/plane_graph.hpp"
#include "words/linear.hpp"

namespace gridpaths {
namespace {

constexpr int64_t kLongestStep = 1000;
constexpr uint64_t kLargestN = 1'000'000'000'000;

void check(const Series& series) {
  if (series.steps.empty()) refuse_usage("series needs --steps");
  check_moves(series.steps, series.slide, "--steps");
  for (const Move step : series.steps) {
    if (std::max(std::abs(step.down), std::abs(step.right)) > kLongestStep)
      refuse_limit("--steps: a step goes at most ", kLongestStep, " each way");
  }
  if (series.offset > kLargestN || series.terms > kLargestN - series.offset)
    refuse_limit("n goes up to 1e12; lower --terms or --offset");
  const auto far = [](int64_t coordinate) { return std::abs(static_cast<double>(coordinate)) > kLargestN; };
  if (far(series.start_x) || far(series.start_y)) refuse_limit("--start: coordinates go up to 1e12");
}

/// The terms of a series, as targets on the plane.
class Terms {
 public:
  explicit Terms(const Series& series) : series_(series) {
    std::tie(x_, y_) = parse_goal(series.goal);
    if (series.length) length_ = parse_linear(*series.length, "n");
    for (const std::string& text : series.within) {
      for (Cases& clause : parse_within(text)) clauses_.push_back(std::move(clause));
    }
    // Where every step advances equally in some direction, the goal gives the length.
    for (const Move normal : series.slide ? std::vector<Move>() : hull_normals(series.steps)) {
      const auto level = [&](Move step) { return dot(normal, step) == dot(normal, series.steps[0]); };
      if (dot(normal, series.steps[0]) != 0 && std::ranges::all_of(series.steps, level) && (normal.down == 0 || y_) &&
          (normal.right == 0 || x_))
        clock_ = normal;
    }
  }

  /// Whether each n needs a pass of its own.
  [[nodiscard]] bool separate() const {
    const auto moves = [](const Chain& chain) {
      return std::ranges::any_of(chain, [](const Linear& form) { return form.n != 0; });
    };
    return (series_.slide && length_) ||
           std::ranges::any_of(clauses_, [&](const Cases& clause) { return std::ranges::any_of(clause, moves); });
  }

  [[nodiscard]] Region region(int64_t n) const {
    Region region;
    for (const Cases& clause : clauses_) {
      region.emplace_back();
      for (const Chain& chain : clause) {
        region.back().emplace_back();
        for (const Linear& form : chain) {
          region.back().back().push_back(
              {{-form.y, form.x}, form.constant + form.n * n + form.x * series_.start_x + form.y * series_.start_y});
        }
      }
    }
    return region;
  }

  /// Nothing if no walk can count.
  [[nodiscard]] std::optional<Target> target(int64_t n, int64_t k, Number* total) const {
    const auto value = [&](const Linear& form) { return form.constant + form.n * n + form.k * k; };
    Target target{.total = total};
    if (x_) target.right = value(*x_) - series_.start_x;
    if (y_) target.down = series_.start_y - value(*y_);
    if (!length_ && !clock_) return target;
    const Int128 length = length_ ? value(*length_) : *target.level(*clock_) / dot(*clock_, series_.steps[0]);
    target.length = static_cast<uint64_t>(std::min<Int128>(length, INT64_MAX));
    return length < 0 ? std::nullopt : std::optional(target);
  }

 private:
  const Series& series_;
  std::optional<Linear> x_, y_, length_;
  std::vector<Cases> clauses_;
  std::optional<Move> clock_;
};

/// Passes cost about the same as the last, the largest, which runs first and so can speak for all.
Runtime for_passes(const Runtime& runtime, double passes, double& done) {
  Runtime inner = runtime;
  inner.explain = [&runtime, passes, &done](Method method) {
    if (done != 0) return;
    method.seconds *= std::max(1.0, passes / 4);
    afford({method.seconds, method.bytes}, runtime, "ask for fewer --terms, or use --mod");
    if (runtime.explain) runtime.explain(method);
  };
  // Layers grow with the square of their number, or so, and passes shrink likewise.
  if (runtime.progress && passes > 1)
    inner.progress = [&runtime, passes, &done](double part) {
      runtime.progress(1 - std::pow(1 - (done + part) / passes, 3));
    };
  return inner;
}

}  // namespace

bool is_triangle(const Series& series) {
  const auto [x, y] = parse_goal(series.goal);
  return (x && x->k != 0) || (y && y->k != 0);
}

std::vector<std::vector<Number>> series(const Series& series, const Arithmetic& arithmetic, const Runtime& runtime) {
  check(series);
  const Terms terms(series);
  const bool triangle = is_triangle(series);
  const auto count = static_cast<double>(series.terms), last = count + static_cast<double>(series.offset);
  const double numbers = triangle ? count * (last - count / 2 + 1) : count;
  afford({1e-7 * numbers, 300 * numbers}, runtime, "ask for fewer --terms");
  double done = 0;
  const Runtime inner = for_passes(runtime, terms.separate() ? count : 1, done);
  // Sizes are refused on the last term alone, before there is a list of all.
  if (numbers > 1e5 && !terms.separate()) {
    struct Affordable {};
    Series only_last = series;
    only_last.offset += series.terms - 1, only_last.terms = 1;
    Runtime probe = runtime;
    probe.explain = [](const Method& /*method*/) { throw Affordable(); };
    try {
      if (series.terms > 1) gridpaths::series(only_last, arithmetic, probe);
    } catch (const Affordable&) {
    }
  }

  Job job(inner);
  std::vector<std::vector<Number>> rows(series.terms);
  Plane plane{series};
  const Number zero = as_number(0, arithmetic);
  for (uint64_t index = series.terms; index-- > 0;) {
    const auto n = static_cast<int64_t>(series.offset + index);
    rows[index].assign(triangle ? n + 1 : 1, zero);
    for (size_t k = 0; k < rows[index].size(); ++k) {
      if (const std::optional<Target> target = terms.target(n, static_cast<int64_t>(k), &rows[index][k]))
        plane.targets.push_back(*target);
    }
    if ((index != 0 && !terms.separate()) || plane.targets.empty()) continue;
    plane.region = terms.region(n);
    plane.targets[0].length && !series.slide ? walk_layers(plane, arithmetic, job) : walk_graph(plane, arithmetic, job);
    plane.targets.clear();
    ++done;
  }
  for (std::vector<Number>& row : rows) {
    for (Number& number : row) number = finished(std::move(number), arithmetic);
  }
  return rows;
}

}  // namespace gridpaths
