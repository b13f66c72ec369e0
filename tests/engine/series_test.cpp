#include "cases.hpp"
#include "words/moves.hpp"

namespace gridpaths::testing {
namespace {

struct Region {
  std::string text;
  bool (*holds)(int64_t x, int64_t y, int64_t n);
};

struct Goal {
  std::string text;
  bool (*holds)(int64_t x, int64_t y, int64_t n, int64_t k);
};

struct Walks {
  Series series;
  Region region;
  Goal goal;
  int64_t per_n = 0, extra = 0;  ///< of the length

  /// Without a length, or with slides, no step of the cases below returns from beyond this.
  static constexpr int64_t kFar = 14;

  [[nodiscard]] int64_t from(int64_t x, int64_t y, std::vector<Move>& steps, int64_t n, int64_t k) const {
    if (!region.holds(x, y, n) || !obeys(series.turns, steps)) return 0;
    const bool arrived = goal.holds(x, y, n, k);
    if (series.length && std::ssize(steps) >= per_n * n + extra)
      return arrived && std::ssize(steps) == per_n * n + extra ? 1 : 0;
    int64_t ways = arrived && !series.length ? 1 : 0;
    for (const Move step : series.steps) {
      steps.push_back(step);
      for (int64_t times = 1; times <= (series.slide ? kFar : 1); ++times) {
        const int64_t to_x = x + times * step.right, to_y = y - times * step.down;
        if ((series.length && !series.slide) || (to_x <= n && (to_y <= n + 1 || step.right > 0)))
          ways += from(to_x, to_y, steps, n, k);
      }
      steps.pop_back();
    }
    return ways;
  }
};

Walks random_walks(Dice& dice) {
  // clang-format off
  const std::vector<Region> regions = {
      {"0<=1", [](int64_t, int64_t, int64_t) { return true; }},
      {"x>=0,y>=0", [](int64_t x, int64_t y, int64_t) { return x >= 0 && y >= 0; }},
      {"y>=0", [](int64_t, int64_t y, int64_t) { return y >= 0; }},
      {"3y<=2x+1", [](int64_t x, int64_t y, int64_t) { return 3 * y <= 2 * x + 1; }},
      {"-2<y<=n", [](int64_t, int64_t y, int64_t n) { return -2 < y && y <= n; }},
      {"x>=0 or y>=0", [](int64_t x, int64_t y, int64_t) { return x >= 0 || y >= 0; }},
      {"x<1 or x>1 or y=2, x+y>=-2", [](int64_t x, int64_t y, int64_t) { return (x != 1 || y == 2) && x + y >= -2; }},
      {"-x<=y<=x", [](int64_t x, int64_t y, int64_t) { return -x <= y && y <= x; }},
      {"x>=0,y<=0", [](int64_t x, int64_t y, int64_t) { return x >= 0 && y <= 0; }}};
  const std::vector<Goal> goals = {
      {"n,n", [](int64_t x, int64_t y, int64_t n, int64_t) { return x == n && y == n; }},
      {"n,k", [](int64_t x, int64_t y, int64_t n, int64_t k) { return x == n && y == k; }},
      {"n,0", [](int64_t x, int64_t y, int64_t n, int64_t) { return x == n && y == 0; }},
      {"n,*", [](int64_t x, int64_t, int64_t n, int64_t) { return x == n; }},
      {"0,0", [](int64_t x, int64_t y, int64_t, int64_t) { return x == 0 && y == 0; }},
      {"1-k,-1", [](int64_t x, int64_t y, int64_t, int64_t k) { return x == 1 - k && y == -1; }},
      {"*,1", [](int64_t, int64_t y, int64_t, int64_t) { return y == 1; }},
      {"*,*", [](int64_t, int64_t, int64_t, int64_t) { return true; }},
      {"*,*", [](int64_t, int64_t, int64_t, int64_t) { return true; }}};
  // clang-format on
  Walks walks{{.offset = static_cast<uint64_t>(dice.between(0, 1)), .terms = 4}, dice.pick(regions), dice.pick(goals)};
  Series& series = walks.series;
  const int64_t kind = dice.between(0, 9);
  std::string steps =
      dice.pick<std::string>({"4", "NE,NW,SE,SW", "E,W,NE,SW", "NE,W,S", "E,W", "NE,SE,E,E", "1,2 2,1 -1,-1",
                              "2,0 -2,0 0,3 0,-3", "E,N", "0,0 N S", "E,S,NW", "NE", "1,2 1,-2 2,1 2,-1"});
  if (kind < 3) {
    const bool upright = dice.percent(50);
    steps = upright ? dice.pick<std::string>({"E,N", "E,N,NE"})
                    : dice.pick<std::string>({"NE,SE,2,0", "NE,E,SE", "1,2 1,-2 2,1 2,-1"});
    walks.goal = goals[dice.between(0, upright ? 2 : 3)];
    series.slide = upright && dice.percent(50);
  }
  series.steps = parse_moves(steps, Axes::x_y);
  while (kind > 7 && series.steps.size() < 5 && dice.percent(60))
    series.steps.push_back({dice.between(-2, 2), dice.between(-2, 2)});
  if (kind >= 3 || (series.slide && dice.percent(40))) {
    walks.per_n = series.steps.size() < 4 ? dice.between(0, 2) : 1;
    walks.extra = dice.between(-1, 1);
    series.length = std::to_string(walks.extra) + '+' + std::to_string(walks.per_n) + 'n';
  }
  if (dice.percent(30)) {
    series.start_x = dice.between(0, 1);
    series.start_y = dice.between(-1, 1);
  }
  if (dice.percent(50)) series.turns = dice.turns(series.steps);
  series.goal = walks.goal.text;
  series.within = {walks.region.text};
  return walks;
}

TEST(Series, AgreeWithEveryWalk) {
  for (int seed = 0; seed < 2500 * test_scale() && !HasFailure(); ++seed) {
    Dice dice(seed);
    const Walks walks = random_walks(dice);
    const Arithmetic arithmetic = dice.arithmetic();
    const std::vector<std::vector<Number>> rows = series(walks.series, arithmetic, dice.runtime({}));
    for (size_t i = 0; i < walks.series.terms; ++i) {
      const auto n = static_cast<int64_t>(i + walks.series.offset);
      ASSERT_EQ(rows[i].size(), is_triangle(walks.series) ? n + 1 : 1);
      for (int64_t k = 0; k < std::ssize(rows[i]); ++k) {
        std::vector<Move> steps;
        EXPECT_TRUE(equals(rows[i][k], walks.from(walks.series.start_x, walks.series.start_y, steps, n, k), arithmetic))
            << "seed " << seed << ", n " << n << ", k " << k << ", " << walks.region.text << ", " << walks.goal.text;
      }
    }
  }
}

mpz_class choose(uint64_t n, uint64_t k) {
  mpz_class value;
  mpz_bin_uiui(value.get_mpz_t(), n, k);
  return value;
}

TEST(Series, LongRunsMatchClosedForms) {
  const Series anywhere{.steps = moves_named("4"), .length = "n", .within = {"x>=0,y>=0"}, .terms = 90};
  Series returning = anywhere;
  returning.length = "2n";
  returning.goal = "0,0";
  returning.terms = 45;
  for (const std::string& instruction_set : instruction_sets()) {
    for (const unsigned threads : {1, 3}) {
      for (const Arithmetic& arithmetic :
           {Arithmetic::exact(), Arithmetic::approximate(), Arithmetic::modulo(998'244'353)}) {
        const Runtime runtime{threads, instruction_set, Engine::layers};
        const auto free = series(anywhere, arithmetic, runtime), closed = series(returning, arithmetic, runtime);
        for (uint64_t n = 0; n < free.size(); ++n)
          ASSERT_TRUE(equals(free[n][0], choose(n, n / 2) * choose(n + 1, (n + 1) / 2), arithmetic)) << n;
        for (uint64_t n = 0; n < closed.size(); ++n)
          ASSERT_TRUE(
              equals(closed[n][0], choose(2 * n, n) * choose(2 * n + 2, n + 1) / to_mpz((n + 1) * (n + 2)), arithmetic))
              << n;
      }
    }
  }
}

TEST(Series, FreeEndsAreTheSumsOverAllEnds) {
  for (int seed = 0; seed < 60; ++seed) {
    Dice dice(seed);
    Series walks{.length = "n",
                 .within = {dice.pick<std::string>({"x>=0,y>=0", "x>=-1,y<=2", "y>=-3", "x<=0", "0<=x<=5,y<=0"})},
                 .terms = 16};
    while (walks.steps.size() < 4) walks.steps.push_back({dice.between(-2, 2), dice.between(-1, 1)});
    const auto anywhere = series(walks, {}, dice.runtime(Engine::layers));
    std::vector<mpz_class> sums(walks.terms);
    for (int x = -16; x <= 16; ++x) {
      walks.goal = std::to_string(x) + ",*";
      const auto column = series(walks);
      for (size_t n = 0; n < sums.size(); ++n) sums[n] += std::get<mpz_class>(column[n][0]);
    }
    for (size_t n = 0; n < sums.size(); ++n) ASSERT_TRUE(equals(anywhere[n][0], sums[n], {})) << seed;
  }
}

TEST(Series, TurnOptionsCanMakeAnOpenRegionFinite) {
  Series walks{.steps = moves_named("E,N"), .goal = "n,*", .terms = 30};
  EXPECT_NE(refusal_of([&] { series(walks); }).find("--length"), std::string::npos);
  walks.turns.forbid = {moves_named("N,N,N")};
  EXPECT_EQ(to_string(series(walks)[29][0]), "205891132094649");  // 3^30
}

}  // namespace
}  // namespace gridpaths::testing
