// Friction, moves in sight, flows and detours, against sums over the naive enumerator's paths.
#include <charconv>
#include <cmath>
#include <numeric>
#include <set>

#include "cases.hpp"
#include "model/moves.hpp"
#include "simd/decimal_kernels.hpp"

namespace gridpaths::testing {
namespace {

using Values = std::vector<double>;

Values values_of(const Table& table) {
  const auto cells = std::get<std::span<const double>>(table.values);
  return {cells.begin(), cells.end()};
}

::testing::AssertionResult near(const Values& found, const Values& expected) {
  for (size_t cell = 0; cell < expected.size(); ++cell) {
    if (!(std::abs(found[cell] - expected[cell]) <= 1e-10 * std::abs(expected[cell])))
      return ::testing::AssertionFailure() << found[cell] << " for " << expected[cell] << " in cell " << cell;
  }
  return ::testing::AssertionSuccess();
}

/// One walker from each start of these paths.
void add_walkers(const std::vector<Path>& paths, int64_t cols, Values& visits) {
  std::map<Cell, double> ways;
  for (const Path& path : paths) ++ways[path[0]];
  for (const Path& path : paths) {
    for (const Cell cell : path) visits[cell.row * cols + cell.col] += 1 / ways[path[0]];
  }
}

Case between(Case posed, Query query) {
  posed.problem.starts = {{Cells::Kind::cell, query.start}};
  posed.problem.goals = {{Cells::Kind::cell, query.goal}};
  return posed;
}

void fill_with(Case& made, const std::vector<std::string>& costs, Dice& dice) {
  for (auto& row : made.cells) {
    for (std::string& word : row) word = word == "#" || word == "nan" ? "nan" : dice.pick(costs);
  }
}

/// Any small problem, often with friction or with moves that need sight.
Case small_map(Dice& dice, bool shortest) {
  Case made = dice.small(shortest);
  Problem& problem = made.problem;
  if (problem.rule != Rule::arrows && shortest && dice.percent(25)) {
    problem.moves = doubled_moves(dice.pick<size_t>({16, 16, 32, 64}));
    problem.moves_need_sight = true;
    // The turns of so many moves would need a state space, which is another engine's.
    if (problem.moves.size() > 16) problem.turns = {};
  }
  if (!shortest || made.empty || problem.slide || problem.rule != Rule::open || dice.percent(40)) return made;
  problem.metric = dice.percent(70) ? Metric::friction : Metric::cost;
  // The last of these have too many digits for the search to be exact by itself.
  fill_with(made,
            dice.pick<std::vector<std::string>>(
                {{"1", "1", "2"}, {"1.1", "1.2", "1.3"}, {"1.0000001", "1.0000001", "1.5000003"}}),
            dice);
  return made;
}

TEST(Maps, ShortestPathsAndFlowsAreThoseOfTheEnumerator) {
  int checked = 0;
  for (int seed = 0; seed < 1200 * test_scale() && !HasFailure(); ++seed) {
    Dice dice(seed);
    const Case posed = small_map(dice, seed % 3 != 0);
    const std::optional<std::vector<Path>> paths = Naive(posed).paths();
    if (!paths) continue;
    SCOPED_TRACE(seed);
    Values expected(posed.rows() * posed.cols());
    add_walkers(*paths, posed.cols(), expected);
    // Only a state space can name jumps whose moves are multiples of each other.
    const bool forces = posed.problem.shortest && posed.problem.rule != Rule::jump && dice.percent(50);
    const Runtime runtime = dice.runtime(forces ? std::optional(Engine::dijkstra) : std::nullopt);
    EXPECT_TRUE(near(values_of(table(posed.grid(), posed.problem, TableOf::flow, {}, runtime)), expected));
    if (!posed.problem.shortest) continue;
    AllPaths all(posed.grid(), posed.problem, runtime);
    std::vector<Path> found;
    for (Path path; all.next(path);) found.push_back(path);
    EXPECT_TRUE(found == *paths);
    if (paths->empty()) continue;
    const Naive naive(posed);
    const Route best = route(posed.grid(), posed.problem, false, runtime);
    EXPECT_NEAR(best.length,
                naive.metric(std::ranges::min(*paths, {}, [&](const Path& path) { return naive.metric(path); })), 1e-9);
    EXPECT_TRUE(std::ranges::find(*paths, best.cells) != paths->end());
    ++checked;
  }
  EXPECT_GT(checked, 150 * test_scale());
}

/// Nothing if the enumerator gives up on some query.
std::optional<Values> naive_flows(const Case& posed, const std::vector<Query>& queries) {
  Values visits(posed.rows() * posed.cols());
  for (const Query query : queries) {
    const std::optional<std::vector<Path>> paths = Naive(between(posed, query)).paths();
    if (!paths) return std::nullopt;
    add_walkers(*paths, posed.cols(), visits);
  }
  return visits;
}

TEST(Maps, PairsAndQueriesAddUpOneWalkerEach) {
  int checked = 0;
  for (int seed = 0; seed < 500 * test_scale() && !HasFailure(); ++seed) {
    Dice dice(seed);
    Case posed = small_map(dice, seed % 3 != 0);
    Problem& problem = posed.problem;
    problem.overall = problem.stop_at_goal = false;
    problem.starts = problem.goals = {};
    std::set<Cell> starts;
    std::set<Cell> goals;
    std::vector<Query> queries;
    for (int64_t left = dice.between(1, 5); left > 0; --left) {
      queries.push_back(!queries.empty() && dice.percent(20) ? queries[0] : Query{dice.cell(posed), dice.cell(posed)});
      starts.insert(queries.back().start);
      goals.insert(queries.back().goal);
    }
    std::vector<Query> pairs;
    for (const Cell start : starts) {
      for (const Cell goal : goals) pairs.push_back({start, goal});
    }
    // Without --shortest, no start may have infinitely many paths to any goal.
    if (!naive_flows(posed, pairs)) continue;
    SCOPED_TRACE(seed);
    const Runtime runtime =
        dice.runtime(problem.shortest && dice.percent(50) ? std::optional(Engine::dijkstra) : std::nullopt);
    EXPECT_TRUE(
        near(values_of(query_flow(posed.grid(), problem, queries, runtime)), naive_flows(posed, queries).value()));
    std::erase_if(pairs, [](Query pair) { return pair.start == pair.goal; });
    const Values expected = naive_flows(posed, pairs).value();
    for (const Cell start : starts) problem.starts.push_back({Cells::Kind::cell, start});
    for (const Cell goal : goals) problem.goals.push_back({Cells::Kind::cell, goal});
    EXPECT_TRUE(near(values_of(pair_flow(posed.grid(), problem, runtime)), expected));
    checked += std::ranges::max(expected) > 0 ? 1 : 0;
  }
  EXPECT_GT(checked, 60 * test_scale());
}

TEST(Maps, ADetourIsTheBestPathThatStandsOnTheCell) {
  int checked = 0;
  for (int seed = 0; seed < 500 * test_scale() && !HasFailure(); ++seed) {
    Dice dice(seed);
    Case posed = small_map(dice, true);
    posed.problem.length = Lengths{0, static_cast<uint64_t>(dice.between(2, 5))};
    Case every = posed;
    every.problem.cut_corners = posed.problem.cut_corners.value_or(posed.problem.rule != Rule::open);
    every.problem.shortest = every.problem.overall = false;
    const std::optional<std::vector<Path>> paths = Naive(every).paths();
    if (!paths) continue;
    Values expected(posed.rows() * posed.cols(), HUGE_VAL);
    const Naive naive(posed);
    for (const Path& path : *paths) {
      for (const Cell cell : path)
        expected[cell.row * posed.cols() + cell.col] =
            std::min(expected[cell.row * posed.cols() + cell.col], naive.metric(path));
    }
    const double best = std::ranges::min(expected);
    const Values found =
        values_of(table(posed.grid(), posed.problem, TableOf::detour, {}, dice.runtime(Engine::dijkstra)));
    for (size_t cell = 0; cell < found.size(); ++cell) {
      const double detour = expected[cell] == HUGE_VAL ? -1 : expected[cell] - best;
      const bool ties = std::abs(detour) < 1e-12;
      EXPECT_NEAR(found[cell], ties ? 0 : detour, ties ? 0 : 1e-12) << seed;
    }
    checked += paths->empty() ? 0 : 1;
  }
  EXPECT_GT(checked, 80 * test_scale());
}

TEST(Maps, MissesThatNoDoubleShowsAreNoTies) {
  const Problem costs{.shortest = true, .metric = Metric::cost};
  const Grid thirds = Grid::bytes("7 0.3333333333333333 0.3333333333333333\n0.5 9 0.3333333333333333\n0.25 0.25 7\n");
  EXPECT_TRUE(equals(count(thirds, costs), 1, {}));
  EXPECT_TRUE(
      near(values_of(table(thirds, costs, TableOf::detour)), {0, 0, 0, 1e-16, 8.5833333333333334, 0, 1e-16, 1e-16, 0}));
  EXPECT_TRUE(equals(count(Grid::bytes("1 18014398509481985\n18014398509481984 1\n"), costs), 1, {}));
  EXPECT_TRUE(equals(count(Grid::bytes("1e308 1e-308\n2e-308 1e308\n"), costs), 1, {}));
  // The way along the top costs 665857, and the way below 470832 times the root of 2, which is a millionth less.
  const Problem friction{.moves = moves_named("E,SE,NE"),
                         .cut_corners = true,
                         .goals = {Cells::cell(0, 2)},
                         .shortest = true,
                         .metric = Metric::friction};
  EXPECT_TRUE(route(Grid::bytes("0 665857 0\nnan 470832 nan\n"), friction).cells[1] == (Cell{1, 1}));
  // These differ by less than one part in 1e32, the other way.
  EXPECT_TRUE(route(Grid::bytes("0 14398739476117879 0\nnan 10181446324101389 nan\n"), friction).cells[1] ==
              (Cell{0, 1}));
}

TEST(Maps, ManyRootsStillTieExactly) {
  mpz_class orders;  // of the moves 1,4 and 1,3, which are neighbours among the 64
  mpz_bin_uiui(orders.get_mpz_t(), 60, 25);
  const Problem problem{.moves = doubled_moves(64), .shortest = true, .moves_need_sight = true};
  EXPECT_TRUE(equals(count(Grid::empty(61, 25 * 4 + 35 * 3 + 1), problem), orders, {}));
}

TEST(Maps, ARouteOverFreeCellsTakesTheFewestMoves) {
  const Grid lake = Grid::bytes("0 0 0 0\n0 0 1 0\n0 1 0 0\n");
  const Problem problem{.goals = {Cells::cell(2, 2)}, .shortest = true, .metric = Metric::cost};
  const Runtime runtime{.engine = Engine::dijkstra};
  EXPECT_TRUE(route(lake, problem, false, runtime).cells ==
              (Path{{0, 0}, {0, 1}, {0, 2}, {0, 3}, {1, 3}, {2, 3}, {2, 2}}));
  const Route value = route_value(Grid::bytes("0 0 0.1\n0 7 0.2\n9 0 0\n"), problem, runtime);
  EXPECT_TRUE(value.found && value.exact == mpq_class(3, 10) && value.length == 0.3);
  EXPECT_NE(refusal_of([&] { count(lake, problem, {}, runtime); }).find("infinitely many"), std::string::npos);
  EXPECT_EQ(values_of(table(lake, problem, TableOf::distance, {}, runtime)),
            (Values{0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0}));
}

TEST(Maps, EveryStartHasItsOwnShortestPaths) {
  for (int seed = 0; seed < 12 * test_scale(); ++seed) {
    Dice dice(seed);
    Case map = dice.grid(Rule::open, dice.between(2, 9), dice.between(2, 12), 15);
    map.problem.moves = moves_named(dice.pick<std::string>({"4", "8", "8,knight"}));
    map.problem.starts = {Cells::all()};
    map.problem.shortest = true;
    map.problem.metric = Metric::moves;
    const Arithmetic arithmetic = dice.arithmetic();
    const Table expected = table(map.grid(), map.problem, TableOf::from_start, {}, dice.runtime(Engine::dijkstra));
    const Table found = table(map.grid(), map.problem, TableOf::from_start, arithmetic, dice.runtime(Engine::wave));
    for (int64_t cell = 0; cell < map.rows() * map.cols(); ++cell)
      ASSERT_TRUE(equals(found.at(cell / map.cols(), cell % map.cols()),
                         to_integer(expected.at(cell / map.cols(), cell % map.cols())), arithmetic))
          << seed;
  }
  const Problem corners{.starts = {Cells::cell(0, 0), Cells::cell(0, 1)}, .shortest = true};
  mpz_class first;
  mpz_class second;
  mpz_bin_uiui(first.get_mpz_t(), 238, 119);
  mpz_bin_uiui(second.get_mpz_t(), 237, 119);
  EXPECT_TRUE(
      equals(table(Grid::empty(120, 120), corners, TableOf::from_start, {}, {.engine = Engine::wave}).at(119, 119),
             first + second, {}));
}

TEST(Maps, FlowsOutliveCountsThatNoDoubleHolds) {
  const std::vector<Query> across{{{0, 0}, {519, 519}}};
  const Values found =
      values_of(query_flow(Grid::empty(520, 520), {.shortest = true}, across, {.engine = Engine::wave}));
  EXPECT_NEAR(found[1], 0.5, 1e-12);
  EXPECT_NEAR(std::accumulate(found.begin(), found.end(), 0.0), 1039, 1e-8);
}

TEST(Maps, AWindowGivesTheRouteOfTheWholeArray) {
  constexpr int64_t kSide = 200;
  int windows = 0;
  for (int seed = 0; seed < 25 * test_scale(); ++seed) {
    Dice dice(seed);
    std::vector<float> costs(kSide * kSide);
    const int64_t dearest = dice.pick<int64_t>({2, 30, 100'000});
    for (float& cost : costs) cost = dice.percent(10) ? NAN : static_cast<float>(dice.between(1, dearest)) / 7;
    const Grid grid = Grid::array({costs.data(), Array::Type::f32, kSide, kSide, kSide * sizeof(float), sizeof(float)});
    const Problem problem{.moves = moves_named("8"), .metric = dice.percent(50) ? Metric::cost : Metric::friction};
    const Cell start{dice.between(0, kSide - 6), dice.between(0, kSide - 6)};
    const Query query{start, start + Move{dice.between(0, 5), dice.between(0, 5)}};
    const auto note = [&](const Method& method) {
      windows += method.reason.find("small part") != std::string_view::npos ? 1 : 0;
    };
    const Route found = route(grid, between({.problem = problem}, query).problem, false, {.explain = note});
    Planner whole(grid, problem);
    EXPECT_TRUE(found.cells == whole.route(query).cells) << seed;
    EXPECT_NEAR(found.length, whole.route(query).length, 1e-12 * found.length) << seed;
    costs[(start.row + kSide / 2) % kSide * kSide] = -1;
    Problem friction = between({.problem = problem}, query).problem;
    friction.metric = Metric::friction;
    EXPECT_NE(refusal_of([&] { route(grid, friction); }).find("--wall value:-1"), std::string::npos);
  }
  EXPECT_GT(windows, 10 * test_scale());
}

TEST(Maps, ASingleBecomesItsShortestDecimal) {
  Dice dice(1);
  Values singles{0, 0.1F, 1e-4F, 16777215, 1234567.875, -2.5e-3F, 3e38F, 1e-45F};
  for (int power = -30; power < 30; ++power) singles.push_back(std::ldexp(1, power));
  while (singles.size() < 50'001)
    singles.push_back(std::bit_cast<float>(static_cast<uint32_t>(dice.between(0x38000000, 0x4C000000))));
  Values expected;
  for (const double single : singles) {
    std::array<char, 40> text{};
    std::to_chars(text.data(), &text.back(), static_cast<float>(single), std::chars_format::scientific);
    expected.push_back(std::strtod(text.data(), nullptr));
  }
  singles.resize(singles.size() + 8);
  for (const std::string& name : instruction_sets()) {
    Values found(expected.size());
    decimal_kernels(choose_isa(name)).widen_singles(singles.data(), found.size(), found.data());
    EXPECT_TRUE(found == expected) << name;
  }
}

}  // namespace
}  // namespace gridpaths::testing
