// Jobs that are easy once they are simplified, or go by powers.
#include "base/integers.hpp"
#include "cases.hpp"

namespace gridpaths::testing {
namespace {

/// Where `number` is an approximation that may lie far outside a double's range.
double log2_of(const Number& number) {
  const auto& approx = std::get<Approx>(number);
  return std::log2(approx.mantissa) + static_cast<double>(approx.exponent);
}

TEST(Planning, StripsByPowersAgreeWithTheGeneralEngine) {
  int by_powers = 0;
  for (int seed = 0; seed < 250 * test_scale() && !::testing::Test::HasFailure(); ++seed) {
    Dice dice(seed);
    const bool tall = dice.percent(50);
    const int64_t length = dice.between(20, 90);
    const int64_t width = dice.between(1, 3);
    const Grid grid = tall ? Grid::empty(length, width) : Grid::empty(width, length);
    const auto somewhere = [&] {
      const Cell cell{dice.between(0, width - 1), dice.between(0, length - 1)};
      return tall ? Cell{cell.col, cell.row} : cell;
    };
    const auto some_cells = [&] {
      return dice.pick<Cells>(
          {Cells::all(), Cells::row(somewhere().row), Cells::col(somewhere().col), {Cells::Kind::cell, somewhere()}});
    };
    Problem problem{.moves = moves_named(dice.pick<std::string>(
                        {"E,S", "E,NE,SE", "N,W", "0,1 0,3 1,0", "E,S,SE", "N,S,E", "W,SW,2,0"}))};
    for (Move& move : problem.moves) move = tall ? Move{move.right, move.down} : move;
    if (dice.percent(40)) problem.turns = dice.turns(problem.moves);
    problem.slide = problem.moves.size() == 2 && dice.percent(30);
    problem.cut_corners = dice.percent(50);
    problem.starts = {some_cells(), some_cells()};
    problem.goals = {some_cells(), some_cells()};
    problem.stop_at_goal = dice.percent(15);
    while (dice.percent(50)) problem.walls.push_back({Cells::Kind::cell, somewhere()});
    if (dice.percent(20)) problem.vias = {somewhere()};
    mpz_class expected;
    if (!refusal_of([&] { expected = to_integer(count(grid, problem, {}, {.engine = Engine::flow})); }).empty())
      continue;
    const Arithmetic arithmetic = dice.arithmetic();
    by_powers += if_engine_applies([&] {
      EXPECT_TRUE(equals(count(grid, problem, arithmetic, {.engine = Engine::power}), expected, arithmetic)) << seed;
    });
  }
  EXPECT_GT(by_powers, 100 * test_scale());
}

TEST(Planning, AVeryLongStripIsQuick) {
  // Two rows have a path for each column at which it goes down.
  EXPECT_EQ(to_string(count(Grid::empty(2, 1'000'000'000'000'000'000),
                            {.turns = {.max_turns = 2, .forbid = {moves_named("S,S")}}})),
            "1000000000000000000");
}

TEST(Planning, ACroppedGridGivesWhatTheWholeOneDoes) {
  constexpr int64_t kSide = 60;
  const Grid written = Grid::bytes([] {
    std::string text;
    for (int64_t row = 0; row < kSide; ++row) text += std::string(kSide, '.') + '\n';
    return text;
  }());
  for (int seed = 0; seed < 200 * test_scale() && !::testing::Test::HasFailure(); ++seed) {
    Dice dice(seed);
    const auto near = [&] { return Cell{dice.between(25, 33), dice.between(25, 33)}; };
    Problem problem{.moves = moves_named(dice.pick<std::string>({"E,S", "N,W,NW", "4", "SW,S,SE", "knight"})),
                    .one_based = dice.percent(30)};
    if (problem.moves.size() > 3 || dice.percent(30)) problem.length = {0, static_cast<uint64_t>(dice.between(0, 6))};
    problem.starts = {{Cells::Kind::cell, near()}, {Cells::Kind::cell, near()}};
    problem.goals = {dice.pick<Cells>({Cells::row(near().row), Cells::col(near().col), {Cells::Kind::cell, near()}})};
    problem.walls = {{Cells::Kind::cell, near()}, Cells::cell(1, 1)};
    problem.closed = {{near(), near()}};
    if (dice.percent(20)) problem.vias = {near()};
    const mpz_class expected = to_integer(count(written, problem));
    ASSERT_EQ(to_integer(count(Grid::empty(kSide, kSide), problem)), expected) << seed;
    if (expected == 0) continue;
    const Path path = nth_path(Grid::empty(kSide, kSide), problem, expected / 2);
    EXPECT_TRUE(path == nth_path(written, problem, expected / 2)) << seed;
    EXPECT_EQ(rank_of(Grid::empty(kSide, kSide), problem, path), expected / 2) << seed;
  }
}

TEST(Planning, ANearGoalOnAHugeGridCostsLittle) {
  const Problem problem{.goals = {Cells::cell(6, 9)}, .turns = {.max_run = 3}};
  EXPECT_EQ(to_string(count(Grid::empty(1'000'000'000, 1'000'000'000), problem, {}, {.max_memory = 20'000'000})),
            to_string(count(Grid::empty(7, 10), problem)));
}

TEST(Planning, TablesOfHugeLengthsKeepTheirDigits) {
  // Each move stays or crosses, so each of the two cells has 2^(length - 1) paths, and half of all the visits.
  constexpr uint64_t kLength = uint64_t{1} << 20;
  for (const uint64_t length : {kLength << 5, kLength << 40}) {
    const Problem problem{.moves = moves_named("0,0 E W"), .goals = {Cells::all()}, .length = Lengths{length, length}};
    const Grid grid = Grid::empty(1, 2);
    const auto approx = std::get<Approx>(table(grid, problem, TableOf::from_start, Arithmetic::approximate()).at(0, 1));
    EXPECT_NEAR(std::ldexp(approx.mantissa, static_cast<int>(approx.exponent - static_cast<int64_t>(length - 1))), 1,
                1e-12);
    EXPECT_NEAR(to_double(table(grid, problem, TableOf::share).at(0, 1)) / static_cast<double>(length), 0.5, 1e-12);
    for (const unsigned modulus : {2U, 1'000'000'007U, 999'999'999U}) {
      mpz_class expected;
      mpz_powm(expected.get_mpz_t(), mpz_class(2).get_mpz_t(), to_mpz(length - 1).get_mpz_t(),
               mpz_class(modulus).get_mpz_t());
      EXPECT_EQ(to_integer(table(grid, problem, TableOf::from_start, Arithmetic::modulo(modulus)).at(0, 1)), expected);
    }
  }
}

TEST(Approximations, TheSmallestSharesKeepTheirDigits) {
  constexpr int kSide = 640;
  // One path in C(2n - 2, n - 1) stands on the far corner.
  const double expected = -(std::lgamma(2 * kSide - 1) - 2 * std::lgamma(kSide)) / std::log(2);
  for (const std::optional<Engine> engine :
       {std::optional<Engine>(), {Engine::sweep}, {Engine::scan}, {Engine::flow}, {Engine::wave}, {Engine::dijkstra}}) {
    const Problem problem{.shortest = engine != Engine::sweep && engine != Engine::scan};
    const Table shares = table(Grid::empty(kSide, kSide), problem, TableOf::share, {}, {.engine = engine});
    EXPECT_NEAR(log2_of(shares.at(0, kSide - 1)), expected, 1e-9) << (engine ? name_of(*engine) : "");
  }
}

TEST(Planning, ExplainingNamesTheEngineThatRuns) {
  const auto engine_of = [](const Grid& grid, const Problem& problem) {
    std::vector<Engine> engines;
    count(grid, problem, Arithmetic::modulo(1'000'003),
          {.explain = [&](const Method& method) { engines.push_back(method.engine); }});
    return engines.back();
  };
  const Grid grid = Grid::empty(300, 300);
  EXPECT_EQ(engine_of(grid, {}), Engine::formula);
  EXPECT_EQ(engine_of(grid, {.within = {"row <= col"}}), Engine::sweep);
  EXPECT_EQ(engine_of(grid, {.total = "turn"}), Engine::sweep);
  EXPECT_EQ(engine_of(grid, {.moves = moves_named("4"), .length = Lengths{600, 700}}), Engine::layers);
  EXPECT_EQ(engine_of(grid, {.allow = {"not wall(row + 1, col) or col > 5"}}), Engine::flow);
}

}  // namespace
}  // namespace gridpaths::testing
