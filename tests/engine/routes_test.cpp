#include <cmath>

#include "cases.hpp"

namespace gridpaths::testing {
namespace {

Case map_with_blocks(Dice& dice) {
  Case made = dice.grid(Rule::open, dice.between(2, 40), dice.between(2, 80), dice.pick<int64_t>({0, 1, 5, 15, 30}));
  for (int64_t blocks = dice.between(0, 8); blocks > 0; --blocks) {
    const Cell corner = dice.cell(made), size{dice.between(1, 9), dice.between(1, 9)};
    for (int64_t row = corner.row; row < std::min(made.rows(), corner.row + size.row); ++row) {
      for (int64_t col = corner.col; col < std::min(made.cols(), corner.col + size.col); ++col)
        made.cells[row][col] = "#";
    }
  }
  made.problem.moves = moves_named(dice.pick<std::string>({"4", "8", "8", "SE,S,E,W,N,NW,SW,NE"}));
  made.problem.shortest = true;
  return made;
}

Problem between(Problem problem, Query query) {
  problem.starts = {{Cells::Kind::cell, query.start}};
  problem.goals = {{Cells::Kind::cell, query.goal}};
  return problem;
}

/// Whether the segment meets the cell's closed square.
bool touches(Cell from, Cell to, Cell cell) {
  const int64_t down = to.row - from.row, right = to.col - from.col;
  const bool near = cell.row >= std::min(from.row, to.row) && cell.row <= std::max(from.row, to.row) &&
                    cell.col >= std::min(from.col, to.col) && cell.col <= std::max(from.col, to.col);
  return near &&
         2 * std::abs((cell.row - from.row) * right - (cell.col - from.col) * down) <= std::abs(down) + std::abs(right);
}

TEST(Routes, TheSearchAmongCornersFindsEveryShortestPath) {
  for (int seed = 0; seed < 200 * test_scale() && !HasFailure(); ++seed) {
    Dice dice(seed);
    const Case map = map_with_blocks(dice);
    const Grid grid = map.grid();
    const Runtime general{.engine = Engine::dijkstra};
    Planner planner(grid, map.problem), slow(grid, map.problem, general);
    for (int queries = 0; queries < 8; ++queries) {
      const Query query{dice.cell(map), dice.cell(map)};
      const Problem problem = between(map.problem, query);
      ASSERT_TRUE(std::ranges::equal(std::get<0>(table(grid, problem, TableOf::through).values),
                                     std::get<0>(table(grid, problem, TableOf::through, {}, general).values)))
          << seed;
      const Route expected = route(grid, problem, false, general);
      EXPECT_TRUE(planner.route(query).cells == expected.cells) << seed;
      EXPECT_TRUE(slow.route(query).cells == expected.cells) << seed;
    }
  }
}

TEST(Routes, NoSmoothedSegmentTouchesAWall) {
  int shortened = 0;
  for (int seed = 0; seed < 200; ++seed) {
    Dice dice(seed);
    const Case map = map_with_blocks(dice);
    const Problem problem = between(map.problem, {dice.cell(map), dice.cell(map)});
    const Route plain = route(map.grid(), problem), smooth = route(map.grid(), problem, true);
    EXPECT_LE(smooth.length, plain.length + 1e-9);
    shortened += smooth.length < plain.length - 0.5 ? 1 : 0;
    for (size_t i = 1; i < smooth.cells.size(); ++i) {
      for (int64_t cell = 0; cell < map.rows() * map.cols(); ++cell) {
        const Cell at{cell / map.cols(), cell % map.cols()};
        ASSERT_FALSE(map.cells[at.row][at.col] == "#" && touches(smooth.cells[i - 1], smooth.cells[i], at)) << seed;
      }
    }
  }
  EXPECT_GT(shortened, 50);
}

TEST(Routes, ThreadsKeepTheOrderOfQueries) {
  Dice dice(3);
  const Case map = map_with_blocks(dice);
  std::vector<Query> queries(50);
  for (Query& query : queries) query = {dice.cell(map), dice.cell(map)};
  Planner planner(map.grid(), map.problem, {.threads = 3, .engine = Engine::dijkstra});
  std::string together, expected;
  planner.route_all(
      queries, false,
      [](const Route& found, size_t /*index*/, std::string& text) { text += std::to_string(found.length); },
      [&](std::string_view text) { together += text; });
  for (const Query query : queries) expected += std::to_string(planner.route(query).length);
  EXPECT_EQ(together, expected);
}

TEST(Routes, TiesSurviveWhereSumsOfDoublesDiffer) {
  mpz_class orders;  // of 150 diagonal steps among 399, which is far above 2^64
  mpz_bin_uiui(orders.get_mpz_t(), 399, 150);
  for (const std::optional<Engine> engine : {std::optional<Engine>(), {Engine::corners}, {Engine::dijkstra}}) {
    EXPECT_TRUE(
        equals(count(Grid::empty(151, 400), {.moves = moves_named("8"), .shortest = true}, {}, {.engine = engine}),
               orders, {}));
  }
  const Problem costs{.shortest = true, .metric = Metric::cost};
  EXPECT_TRUE(equals(count(Grid::bytes("1 0.1 0.2\n0.15 9 1\n0.15 1 1\n"), costs), 2, {}));
  EXPECT_TRUE(equals(count(Grid::bytes("1e30 1e-30\n2e-30 1e30\n"), costs), 1, {}));
  EXPECT_TRUE(equals(count(Grid::empty(9, 9), {.moves = moves_named("1,1 2,2"), .shortest = true}), 34, {}));
}

TEST(Routes, APlannerKeepsTheLengthsForEveryQuery) {
  Planner planner(Grid::empty(5, 5), {.moves = moves_named("E,S"), .length = Lengths{0, 5}});
  EXPECT_EQ(planner.route({{0, 0}, {2, 3}}).length, 5);
  EXPECT_TRUE(planner.route({{0, 0}, {3, 3}}).cells.empty());
}

}  // namespace
}  // namespace gridpaths::testing
