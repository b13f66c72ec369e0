#include "naive_walks.hpp"

#include <algorithm>

#include "base/integers.hpp"
#include "base/message.hpp"

namespace gridpaths::testing {
namespace {

using S = const Stroll&;
using Vector = std::vector<int64_t>;

/// In its text, `Y` stands for the last coordinate.
struct Formula {
  std::string text;
  std::function<int64_t(S, size_t y)> value;
  std::string tracker;
};

int64_t highest(S s, size_t axis) {
  return (*std::ranges::max_element(s.points, {}, [&](const Vector& point) { return point[axis]; }))[axis];
}

// clang-format off
const std::vector<Formula>& regions() {
  static const std::vector<Formula> all = {
      {"Y>=0", [](S s, size_t y) { return s.at(y) >= 0; }},
      {"x>=0,Y>=0", [](S s, size_t y) { return s.at(0) >= 0 && s.at(y) >= 0; }},
      {"x>=-1 and Y<=1", [](S s, size_t y) { return s.at(0) >= -1 && s.at(y) <= 1; }},
      {"3Y<=2x+1", [](S s, size_t y) { return 3 * s.at(y) <= 2 * s.at(0) + 1; }},
      {"-2<Y<=n", [](S s, size_t y) { return -2 < s.at(y) && s.at(y) <= s.n; }},
      {"x>=0 and Y>=0 or x<=0", [](S s, size_t y) { return (s.at(0) >= 0 && s.at(y) >= 0) || s.at(0) <= 0; }},
      {"x!=2 or Y=1, x+Y>=-2", [](S s, size_t y) { return (s.at(0) != 2 || s.at(y) == 1) && s.at(0) + s.at(y) >= -2; }},
      {"abs(x-Y)<=2", [](S s, size_t y) { return std::abs(s.at(0) - s.at(y)) <= 2; }},
      {"x*Y!=2", [](S s, size_t y) { return s.at(0) * s.at(y) != 2; }},
      {"Y<=k+1", [](S s, size_t y) { return s.at(y) <= s.k + 1; }},
      {"2Y<=steps+2", [](S s, size_t y) { return 2 * s.at(y) <= std::ssize(s.steps) + 2; }},
      {"top-Y<2", [](S s, size_t y) { return highest(s, y) - s.at(y) < 2; }, "top = Y -> max(top, Y)"}};
  return all;
}

const std::vector<Formula>& conditions_on_moves() {
  static const std::vector<Formula> all = {
      {"not ends('ab')", [](S s, size_t) { return !s.ends({0, 1}); }},
      {"not (ends('ab') and Y == 0)", [](S s, size_t y) { return !(s.ends({0, 1}) && s.at(y) == 0); }},
      {"move != 'b' or (x + Y) % 2", [](S s, size_t y) { return !s.ends({1}) || (s.at(0) + s.at(y)) % 2 != 0; }},
      {"dY <= 0 or x != 1", [](S s, size_t y) { return s.delta(y) <= 0 || s.at(0) != 1; }},
      {"turn or steps % 3", [](S s, size_t) { return s.turns() || s.steps.size() % 3 != 0; }},
      {"move != 'b' or seen < 2", [](S s, size_t) { return !s.ends({1}) || std::ranges::count(s.steps, 1) <= 2; },
       "seen = 0 -> min(2, seen + (move == 'b'))"}};
  return all;
}

const std::vector<Formula>& conditions_on_ends() {
  static const std::vector<Formula> all = {
      {"move != 'a'", [](S s, size_t) { return !s.ends({0}); }},
      {"(Y + n) % 2", [](S s, size_t y) { return (s.at(y) + s.n) % 2 != 0; }},
      {"made == k", [](S s, size_t) { return std::ranges::count(s.steps, 0) == s.k; }, "made = 0 -> made + (move == 'a')"}};
  return all;
}

const std::vector<Formula>& sums() {
  static const std::vector<Formula> all = {
      {"turn", [](S s, size_t) { return s.turns(); }},
      {"ends('ab') and Y == 0", [](S s, size_t y) { return s.ends({0, 1}) && s.at(y) == 0; }},
      {"abs(Y)", [](S s, size_t y) { return std::abs(s.at(y)); }},
      {"3 * (move == 'a') + 1", [](S s, size_t) { return s.ends({0}) ? 4 : 1; }},
      {"[0, 1, 700][abs(Y) % 3]", [](S s, size_t y) { return Vector{0, 1, 700}[std::abs(s.at(y)) % 3]; }},
      {"Y - 2dx", [](S s, size_t y) { return s.at(y) - 2 * s.delta(0); }}};
  return all;
}

const std::vector<Formula>& weights_in_sixths() {
  static const std::vector<Formula> all = {
      {"2 if move == 'a' else 1", [](S s, size_t) { return s.ends({0}) ? 12 : 6; }},
      {"1 + (Y == 1)", [](S s, size_t y) { return s.at(y) == 1 ? 12 : 6; }},
      {"abs(Y + n)", [](S s, size_t y) { return 6 * std::abs(s.at(y) + s.n); }},
      {"1/3 if turn else 0.5", [](S s, size_t) { return s.turns() ? 2 : 3; }}};
  return all;
}
// clang-format on

std::vector<Vector> random_steps(Dice& dice, size_t dimensions, bool advances) {
  std::vector<Vector> steps(dice.between(2, 4), Vector(dimensions));
  const int64_t most = dice.percent(25) ? 2 : 1;
  for (Vector& step : steps) {
    for (int64_t& coordinate : step) coordinate = dice.between(-most, most);
    if (advances) step[0] = dice.between(1, most);
  }
  if (!advances && dice.percent(30)) {
    // A mirror image of each of two steps.
    const bool swaps = dice.percent(50);
    steps = {steps[0], steps[1], steps[0], steps[1]};
    for (Vector& step : std::span(steps).last(2)) swaps ? std::swap(step[0], step.back()) : void(step.back() *= -1);
  }
  return steps;
}

void set_goal(WalkCase& walks, Dice& dice, bool advances) {
  const size_t dimensions = walks.series.vectors[0].size();
  if (!advances && dice.percent(45)) return;
  std::vector<std::string> parts;
  for (size_t axis = 0; axis < dimensions; ++axis) {
    const int64_t kind = axis == 0 && advances ? 0 : dice.between(dimensions > 2 ? -5 : 1, 6);
    const bool is_free = kind < 0 || kind > 4;
    parts.emplace_back(is_free ? "*" : std::array{"n", "0", "0", "1", "k-1"}[kind]);
    if (!is_free)
      walks.accept.emplace_back([=](S s) { return s.at(axis) == std::array<int64_t, 5>{s.n, 0, 0, 1, s.k - 1}[kind]; });
  }
  walks.series.goal = listed(parts);
}

}  // namespace

WalkCase WalkCase::random(Dice& dice) {
  WalkCase walks{{.offset = static_cast<uint64_t>(dice.between(0, 2)), .terms = 4}};
  Series& series = walks.series;
  const size_t dimensions = dice.pick<size_t>({1, 2, 2, 2, 3, 3, 4, 5, 6});
  // Without a length, every step raises x, which the goal fixes.
  const bool advances = dice.percent(30);
  series.vectors = random_steps(dice, dimensions, advances);
  for (size_t step = 0; step < series.vectors.size(); ++step) series.step_names.emplace_back(1, 'a' + step);
  series.start.resize(dimensions);
  if (dice.percent(30)) series.start.back() = dice.between(0, 1);
  set_goal(walks, dice, advances);
  if (!advances || dice.percent(20)) {
    const int64_t extra = dice.between(-1, 1);
    const int64_t per_k = dice.percent(10) ? 1 : 0;
    series.length = join("n+", extra, per_k == 1 ? "-k" : "");
    walks.length = [=](S s) { return s.n + extra - per_k * s.k; };
  }
  const auto is_apart = [&](const Vector& step) {
    return step[0] == 1 && std::ranges::count(series.vectors, step) == 1;
  };
  series.slide = advances && std::ranges::all_of(series.vectors, is_apart) && dice.percent(50);
  series.self_avoiding = dice.percent(12);

  const auto add = [&](const std::vector<Formula>& formulas, Function& function) {
    Formula formula = dice.pick(formulas);
    for (std::string* const text : {&formula.text, &formula.tracker})
      std::ranges::replace(*text, 'Y', "xyzuvw"[dimensions - 1]);
    if (!formula.tracker.empty()) series.track.push_back(formula.tracker);
    function = [=](S s) { return formula.value(s, dimensions - 1); };
    return formula.text;
  };
  if (dice.percent(75)) series.within.push_back(add(regions(), walks.within.emplace_back()));
  for (size_t axis = 1; axis + 1 < dimensions && dice.percent(70); ++axis) {
    series.within.push_back(join("xyzuvw"[axis], ">=0"));
    walks.within.emplace_back([=](S s) { return s.at(axis) >= 0; });
  }
  if (dice.percent(30)) series.allow.push_back(add(conditions_on_moves(), walks.allow.emplace_back()));
  if (dice.percent(15)) series.accept.push_back(add(conditions_on_ends(), walks.accept.emplace_back()));
  if (dice.percent(10)) {
    series.turns.forbid_names = {{"b", "b", "a"}};
    walks.allow.emplace_back([](S s) { return !s.ends({1, 1, 0}); });
  }
  if (dice.percent(20)) series.weight = add(weights_in_sixths(), walks.sixths);
  walks.has_k = is_triangle(series);
  if (dice.percent(40)) (dice.percent(50) ? series.tally : series.total) = add(sums(), walks.sum);
  const bool may_be_negative = series.tally && series.tally->ends_with("dx");
  if (series.tally ? walks.has_k || may_be_negative || dice.percent(20) : walks.has_k && dice.percent(30))
    series.k = "-1..2n-3";
  return walks;
}

void WalkCase::each_walk(int64_t n, int64_t k,
                         const std::function<void(const LatticeWalk&, const mpq_class&, int64_t)>& visit) const {
  Stroll stroll{{series.start}, {}, n, k};
  const auto all_hold = [&](const std::vector<Function>& conditions) {
    return std::ranges::all_of(conditions, [&](const Function& condition) { return condition(stroll) != 0; });
  };
  const std::function<void(const mpq_class&, int64_t)> go_on = [&](const mpq_class& weight, int64_t so_far) {
    if ((!length || length(stroll) == std::ssize(stroll.steps)) && all_hold(accept))
      visit(stroll.points, weight, so_far);
    if (length && length(stroll) <= std::ssize(stroll.steps)) return;
    for (size_t step = 0; step < series.vectors.size(); ++step) {
      Vector point = stroll.points.back();
      for (bool slides = true; slides; slides = series.slide) {
        std::ranges::transform(point, series.vectors[step], point.begin(), std::plus());
        if ((!length || series.slide) && point[0] > n) break;
        if (series.self_avoiding && std::ranges::count(stroll.points, point) != 0) continue;
        stroll.points.push_back(point);
        stroll.steps.push_back(step);
        if (all_hold(allow) && all_hold(within) && (!sixths || sixths(stroll) != 0))
          go_on(sixths ? mpq_class(weight * to_mpz(sixths(stroll)) / 6) : weight, so_far + (sum ? sum(stroll) : 0));
        stroll.points.pop_back();
        stroll.steps.pop_back();
      }
    }
  };
  if (all_hold(within)) go_on(1, 0);
}

std::map<int64_t, mpq_class> WalkCase::expected(int64_t n, int64_t k) const {
  std::map<int64_t, mpq_class> terms;
  each_walk(n, k, [&](const LatticeWalk& /*walk*/, const mpq_class& weight, int64_t so_far) {
    terms[series.tally ? so_far : k] += series.total ? weight * to_mpz(so_far) : weight;
  });
  return terms;
}

std::string WalkCase::text() const {
  const auto spelled = [](const Vector& vector) { return listed(vector); };
  std::string text = "--steps \"";
  for (size_t i = 0; i < series.vectors.size(); ++i)
    text += join(series.step_names[i], '=', spelled(series.vectors[i]), ' ');
  text += join("\" --start \"", spelled(series.start), "\" --goal \"", series.goal, "\" --offset ", series.offset);
  for (const auto& [name, list] : {std::pair("within", &series.within),
                                   {"allow", &series.allow},
                                   {"accept", &series.accept},
                                   {"track", &series.track}}) {
    for (const std::string& value : *list) text += join(" --", name, " \"", value, '"');
  }
  for (const auto& [name, value] : {std::pair("length", &series.length),
                                    {"weight", &series.weight},
                                    {"tally", &series.tally},
                                    {"total", &series.total},
                                    {"k", &series.k}}) {
    if (*value) text += join(" --", name, " \"", **value, '"');
  }
  return join(text, series.slide ? " --slide" : "", series.self_avoiding ? " --self-avoiding" : "",
              series.turns.forbid_names.empty() ? "" : " --forbid bba");
}

}  // namespace gridpaths::testing
