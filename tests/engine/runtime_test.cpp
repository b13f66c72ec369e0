// Stops, progress, limits and loops.
#include "cases.hpp"
#include "number/binomials.hpp"

#include "base/integers.hpp"

namespace gridpaths::testing {
namespace {

TEST(Runtime, AStopEndsEveryEngine) {
  const Problem walks{.moves = moves_named("8"), .length = Lengths{100'000, 100'000}};
  const Arithmetic composite = Arithmetic::modulo(1'000'000);
  const std::vector<std::function<void(const Runtime&)>> jobs = {
      [&](const Runtime& runtime) {
        count(Grid::empty(1'000'000, 9'000), {.moves = moves_named("E,S,SW")}, composite, runtime);
      },
      [&](const Runtime& runtime) { count(Grid::empty(400, 400), walks, composite, runtime); },
      [&](const Runtime& runtime) {
        count(Grid::empty(30, 30), {.moves = walks.moves, .length = Lengths{1, UINT64_MAX}}, composite, runtime);
      },
      [&](const Runtime& runtime) {
        count(Grid::empty(9'000'000'000, 9'000'000'000), {}, Arithmetic::modulo((mpz_class(1) << 64) - 59), runtime);
      },
      [&](const Runtime& runtime) {
        series({.steps = walks.moves, .length = "n", .within = {"x>=0,y>=0"}, .terms = 4000}, composite, runtime);
      }};
  for (const auto& job : jobs) {
    std::stop_source stop;
    const auto report = [&](double done) { EXPECT_TRUE(done >= 0 && done <= 1 && (stop.request_stop() || true)); };
    EXPECT_THROW(job({.stop = stop.get_token(), .progress = report}), Stopped);
  }
}

TEST(Runtime, AMemoryLimitRefusesWithTheWayOut) {
  const std::string refusal =
      refusal_of([] { table(Grid::empty(1000, 1000), {}, TableOf::from_start, {}, {.max_memory = 50'000'000}); });
  EXPECT_NE(refusal.find("--approx"), std::string::npos) << refusal;
}

TEST(Loops, MatterOnlyOnAWayFromStartToGoal) {
  for (int seed = 0; seed < 600; ++seed) {
    Dice dice(seed);
    Case posed = dice.grid(Rule::arrows, 3, 3, 20);
    // A path of nine moves or more revisits a cell, and if there is any, there is one below eighteen.
    Problem looping = posed.problem, short_enough = posed.problem;
    looping.length = {9, 40};
    short_enough.length = {0, 8};
    const std::string refusal = refusal_of([&] {
      EXPECT_EQ(to_string(count(posed.grid(), posed.problem)), to_string(count(posed.grid(), short_enough)));
    });
    EXPECT_EQ(refusal.find("infinitely many") != std::string::npos,
              to_string(count(posed.grid(), looping, {}, {.engine = Engine::hops})) != "0")
        << seed;
  }
}

TEST(Binomials, MatchGmpForAnyModulusWithAndWithoutTables) {
  const Runtime runtime;
  Job job(runtime);
  Dice dice(1);
  for (const uint64_t modulus : std::vector<uint64_t>{1, 2, 8, 9, 1009 * 1013, 1009 * 1009 * 4, 720720,
                                                      1'000'000'000'000'000'000, UINT64_MAX, 0}) {
    for (const double calls : {0.0, 1e9}) {
      const Binomials<Modular> binomials({modulus}, {3000, 1500, calls}, job);
      for (int i = 0; i < 40; ++i) {
        const int64_t n = dice.between(0, 3000), k = dice.between(0, n);
        mpz_class expected;
        mpz_bin_uiui(expected.get_mpz_t(), n, k);
        ASSERT_TRUE(equals(to_mpz(binomials(n, k)), expected, {Arithmetic::Kind::modular, modulus})) << n << ' ' << k;
      }
    }
  }
}

TEST(Approximations, KeepTheirDigitsAtHugeExponents) {
  // 2^(10^18), whose logarithm is 301029995663981195.2137388947...
  const Problem doubling{.moves = moves_named("0,0 E W"),
                         .goals = {Cells::all()},
                         .length = Lengths{1'000'000'000'000'000'000, 1'000'000'000'000'000'000}};
  EXPECT_EQ(to_string(count(Grid::empty(1, 2), doubling, Arithmetic::approximate())),
            "1.6358327351e+301029995663981195");
}

}  // namespace
}  // namespace gridpaths::testing
