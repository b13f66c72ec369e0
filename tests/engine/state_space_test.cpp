// Random expressions, named moves and wrapping on every engine, against the enumeration of every path.
#include <set>

#include "base/integers.hpp"
#include "formulas.hpp"
#include "model/turns.hpp"

namespace gridpaths::testing {
namespace {

struct Expected {
  std::vector<Path> paths;
  std::vector<Labels> labels;
};

/// Calls `check` with each case that the enumerator can be sure of, and checks the refusal of the others that fault.
void for_cases(int count, Wanted wanted, const std::function<void(const Case&, const Expected&, Dice&)>& check) {
  int with_paths = 0;
  count = static_cast<int>(count * test_scale());
  for (int seed = 0; seed < count && !::testing::Test::HasFailure(); ++seed) {
    Dice dice(seed);
    const Case posed = case_with_expressions({wanted.weight && dice.percent(wanted.sum ? 40 : 100), wanted.sum}, dice);
    std::string options;
    for (const auto* const list :
         {&posed.problem.track, &posed.problem.allow, &posed.problem.within, &posed.problem.accept}) {
      for (const std::string& text : *list) options += text + "; ";
      options += "| ";
    }
    SCOPED_TRACE("seed " + std::to_string(seed) + '\n' + posed.text() + options + posed.problem.weight.value_or("") +
                 " | " + posed.problem.total.value_or(""));
    Naive naive(posed);
    try {
      const std::optional<std::vector<Path>> paths = naive.paths();
      if (!paths) continue;
      check(posed, {*paths, naive.labels()}, dice);
      with_paths += paths->empty() ? 0 : 1;
    } catch (const std::domain_error&) {
      EXPECT_NE(refusal_of([&] { weighted_count(posed.grid(), posed.problem); }).find("zero"), std::string::npos);
    }
  }
  EXPECT_GT(with_paths, count / 8);
}

::testing::AssertionResult is_fraction(const Fraction& found, const mpq_class& expected, const Arithmetic& arithmetic) {
  bool same = false;
  if (arithmetic.kind == Arithmetic::Kind::approximate) {
    same = std::abs(to_double(found.numerator) - expected.get_d()) <= 1e-11 * std::abs(expected.get_d());
  } else if (arithmetic.kind == Arithmetic::Kind::modular) {
    const mpz_class modulus = arithmetic.modulus == 0 ? mpz_class(mpz_class(1) << 64) : to_mpz(arithmetic.modulus);
    const mpz_class& residue = to_integer(found.numerator);
    same = residue >= 0 && residue < modulus && (residue * expected.get_den() - expected.get_num()) % modulus == 0;
  } else {
    same = to_integer(found.numerator) == expected.get_num() && found.denominator == expected.get_den();
  }
  if (same) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << to_string(found) << " for " << expected.get_str() << ", in arithmetic "
                                       << static_cast<int>(arithmetic.kind) << ' ' << arithmetic.modulus;
}

/// Dense matrices are slow on many nodes, so powers that would take long count as declining.
Runtime quick(Runtime runtime) {
  runtime.explain = [](const Method& method) {
    if (method.engine == Engine::power && method.seconds > 2e-3) throw Error(Error::Kind::usage, "--engine power");
  };
  return runtime;
}

mpq_class worth(const Case& posed, const Labels& labels) {
  return labels.weight * to_mpz(posed.problem.total ? labels.sum : 1);
}

/// Checks the count on every engine that takes the case, and that those named take some.
void expect_counts(int cases, Wanted wanted, const std::set<Engine>& engines) {
  std::set<Engine> used;
  for_cases(cases, wanted, [&](const Case& posed, const Expected& expected, Dice& dice) {
    mpq_class total;
    for (const Labels& labels : expected.labels) total += worth(posed, labels);
    for (const std::optional<Engine> engine : engine_choices()) {
      const Arithmetic arithmetic = dice.arithmetic();
      const auto check = [&] {
        EXPECT_TRUE(is_fraction(weighted_count(posed.grid(), posed.problem, arithmetic, quick(dice.runtime(engine))),
                                total, arithmetic))
            << (engine ? name_of(*engine) : "");
      };
      if (if_engine_applies(check) && engine && expected.paths.size() > 1) used.insert(*engine);
    }
  });
  for (const Engine engine : engines) EXPECT_TRUE(used.contains(engine)) << name_of(engine);
}

TEST(StateSpace, ALimitOnSlidesGivesWhatAnyOtherConditionWould) {
  int routes = 0;
  for (int seed = 0; seed < 200 * test_scale() && !HasFailure(); ++seed) {
    Dice dice(seed);
    Case posed = dice.grid(Rule::open, dice.between(2, 14), dice.between(2, 14), 15);
    Problem& problem = posed.problem;
    problem.moves = moves_named(dice.pick<std::string>({"4", "8", "E,S", "knight"}));
    problem.slide = problem.shortest = true;
    problem.metric = Metric::moves;
    problem.starts = {{Cells::Kind::cell, dice.cell(posed)}, {Cells::Kind::cell, dice.cell(posed)}};
    problem.stop_at_goal = dice.percent(20);
    const std::string limit = dice.pick<std::string>({"abs(drow) + abs(dcol) <= ", "dcol < ", "abs(drow) != "}) +
                              std::to_string(dice.between(1, dice.percent(80) ? 5 : 30));
    // The second spelling reads a place, so it is no mere limit.
    Problem disguised = problem;
    problem.allow = {limit};
    disguised.allow = {limit + " or row * row == 2"};
    const Route expected = route(posed.grid(), disguised);
    const Route found = route_value(posed.grid(), problem);
    EXPECT_EQ(std::pair(found.found, found.length), std::pair(expected.found, expected.length)) << seed;
    EXPECT_EQ(to_integer(count(posed.grid(), problem)), to_integer(count(posed.grid(), disguised))) << seed;
    routes += expected.length > 1 ? 1 : 0;
  }
  EXPECT_GT(routes, 40 * test_scale());
}

TEST(StateSpace, ConditionsAndTrackers) {
  expect_counts(1200, {}, {Engine::flow, Engine::sweep, Engine::layers, Engine::hops, Engine::power, Engine::states});
}

TEST(StateSpace, Weights) {
  expect_counts(600, {.weight = true}, {Engine::flow, Engine::sweep, Engine::scan, Engine::hops, Engine::power});
}

TEST(StateSpace, Totals) {
  expect_counts(600, {true, true}, {Engine::flow, Engine::sweep, Engine::scan, Engine::hops, Engine::power});
}

TEST(StateSpace, Tallies) {
  for_cases(500, {true, true}, [](Case posed, const Expected& expected, Dice& dice) {
    std::swap(posed.problem.total, posed.problem.tally);
    std::map<int64_t, mpq_class> counts;
    for (const Labels& labels : expected.labels) counts[labels.sum] += labels.weight;
    for (const std::optional<Engine> engine : {std::optional<Engine>(), {Engine::hops}, {Engine::flow}}) {
      if_engine_applies([&] {
        const Arithmetic arithmetic = dice.arithmetic();
        const Tally found = tally(posed.grid(), posed.problem, arithmetic, quick(dice.runtime(engine)));
        ASSERT_EQ(found.size(), counts.size());
        auto next = counts.begin();
        for (const auto& [sum, count] : found) {
          EXPECT_EQ(sum, next->first);
          EXPECT_TRUE(is_fraction(count, next++->second, arithmetic));
        }
      });
    }
  });
}

TEST(StateSpace, WideTalliesAreGaussianBinomials) {
  constexpr int kSide = 45;
  // The coefficients of the product of (1 - x^(n + i)) / (1 - x^i), for i from 1 to n.
  std::vector<mpz_class> expected(kSide * kSide + 1);
  expected[0] = 1;
  for (int i = 1; i <= kSide; ++i) {
    for (int sum = kSide * kSide; sum >= kSide + i; --sum) expected[sum] -= expected[sum - kSide - i];
    for (int sum = i; sum <= kSide * kSide; ++sum) expected[sum] += expected[sum - i];
  }
  Dice dice(1);
  for (const Arithmetic& arithmetic :
       {Arithmetic::exact(), Arithmetic::approximate(), Arithmetic::modulo(7), dice.arithmetic()}) {
    const Tally found =
        tally(Grid::empty(kSide + 1, kSide + 1), {.tally = "-3*row*dcol"}, arithmetic, dice.runtime({}));
    ASSERT_EQ(found.size(), expected.size());
    for (const auto& [sum, count] : found) ASSERT_TRUE(equals(count.numerator, expected.at(-sum / 3), arithmetic));
  }
}

TEST(StateSpace, Tables) {
  for (const Wanted wanted : {Wanted{}, Wanted{true}, Wanted{true, true}}) {
    for_cases(250, wanted, [](const Case& posed, const Expected& expected, Dice& dice) {
      const bool to_all = !posed.problem.stop_at_goal && !posed.problem.goals.empty() &&
                          posed.problem.goals[0].kind == Cells::Kind::all;
      const bool from_all = !posed.problem.starts.empty() && posed.problem.starts[0].kind == Cells::Kind::all;
      const TableOf of = from_all                     ? TableOf::to_goal
                         : to_all && dice.percent(60) ? TableOf::from_start
                                                      : TableOf::through;
      std::map<Cell, mpq_class> cells;
      for (size_t i = 0; i < expected.paths.size(); ++i) {
        const std::span path(expected.paths[i]);
        for (const Cell cell : of == TableOf::through ? path : of == TableOf::to_goal ? path.first(1) : path.last(1))
          cells[cell] += worth(posed, expected.labels[i]);
      }
      for (const std::optional<Engine> engine :
           {std::optional<Engine>(), {Engine::hops}, {Engine::power}, {Engine::flow}}) {
        if_engine_applies([&] {
          const Arithmetic arithmetic = dice.arithmetic();
          const Table found = table(posed.grid(), posed.problem, of, arithmetic, quick(dice.runtime(engine)));
          for (int64_t cell = 0; cell < posed.rows() * posed.cols(); ++cell) {
            const Cell at{cell / posed.cols(), cell % posed.cols()};
            ASSERT_TRUE(is_fraction(found.fraction_at(at.row, at.col), cells[at], arithmetic))
                << (engine ? name_of(*engine) : "");
          }
        });
      }
    });
  }
}

TEST(StateSpace, PathsComeInOrderWithTheirMoves) {
  for_cases(700, {}, [](const Case& posed, const Expected& expected, Dice& dice) {
    AllPaths all(posed.grid(), posed.problem);
    std::set<Cell> starts;
    size_t count = 0;
    for (Path path; all.next(path); ++count) {
      ASSERT_LT(count, expected.paths.size());
      ASSERT_TRUE(path == expected.paths[count]);
      ASSERT_EQ(all.moves(), expected.labels[count].moves);
      starts.insert(path[0]);
    }
    ASSERT_EQ(count, expected.paths.size());
    EXPECT_EQ(count_reachable(posed.grid(), posed.problem), starts.size());
    if (count == 0) return;
    const int64_t rank = dice.between(0, static_cast<int64_t>(count) - 1);
    EXPECT_EQ(nth_moves(posed.grid(), posed.problem, to_mpz(rank)), expected.labels[rank].moves);
    const std::string refusal =
        refusal_of([&] { EXPECT_EQ(rank_of(posed.grid(), posed.problem, expected.paths[rank]), to_mpz(rank)); });
    EXPECT_TRUE(refusal.empty() || refusal.find("two moves") != std::string::npos) << refusal;
  });
}

TEST(StateSpace, SamplesFollowTheWeights) {
  constexpr int kDraws = 6000;
  const Problem problem{.goals = {Cells::all()}, .weight = "1/2 if move == 'E' else 3"};
  std::map<Moves, int> drawn;
  sample_moves(Grid::empty(2, 2), problem, kDraws, 1, [&](const Moves& moves) { ++drawn[moves]; });
  const std::map<Moves, double> weights{{{}, 1}, {{"E"}, 0.5}, {{"S"}, 3}, {{"E", "S"}, 1.5}, {{"S", "E"}, 1.5}};
  for (const auto& [moves, weight] : weights)
    EXPECT_NEAR(drawn[moves], kDraws * weight / 7.5, 4 * std::sqrt(kDraws * weight / 7.5));
}

TEST(StateSpace, LargeGridsAgreeWithTheGeneralEngine) {
  std::set<Engine> used;
  for (int seed = 0; seed < 60 * test_scale() && !::testing::Test::HasFailure(); ++seed) {
    Dice dice(seed);
    const auto [rows, cols] = dice.pick<std::pair<int, int>>({{140, 20}, {20, 150}, {40, 70}});
    Case posed = dice.grid(Rule::jump, rows, cols, dice.pick<int64_t>({0, 3}));
    Problem& problem = posed.problem;
    problem.rule = Rule::numbers;
    problem.moves = moves_named(dice.pick<std::string>({"E,S", "E,S", "E,S,SE", "SW,S,SE", "0,2 1,0 2,-1"}));
    problem.starts = {Cells::row(0), Cells::cell(rows / 2, 3)};
    problem.goals = {dice.pick<Cells>({Cells::row(-1), Cells::all()})};
    add_expressions(posed, {seed % 3 == 1, seed % 6 >= 4}, dice);
    const Grid grid = posed.grid();
    Fraction exact;
    if (!refusal_of([&] {
           exact = weighted_count(grid, problem, {}, {.engine = Engine::flow, .max_memory = 30'000'000});
         }).empty())
      continue;
    for (const Engine engine : {Engine::sweep, Engine::states}) {
      for (const Arithmetic& arithmetic :
           {Arithmetic::modulo(1'000'000'007), Arithmetic::approximate(), dice.arithmetic()}) {
        const auto check = [&] {
          const mpq_class expected(to_integer(exact.numerator), exact.denominator);
          EXPECT_TRUE(
              is_fraction(weighted_count(grid, problem, arithmetic, quick(dice.runtime(engine))), expected, arithmetic))
              << seed << name_of(engine);
        };
        if (if_engine_applies(check)) used.insert(engine);
      }
    }
  }
  EXPECT_EQ(used.size(), 2);
}

}  // namespace
}  // namespace gridpaths::testing
