// Searches on grids that have too many paths to list, against relaxing every link until nothing changes.
#include <cmath>
#include <numeric>

#include "cases.hpp"

namespace gridpaths::testing {
namespace {

/// Cells are costs, or NaN for walls. Corners may be cut.
struct Terrain {
  int64_t rows, cols;
  std::vector<double> cells;
  Problem problem;

  explicit Terrain(Dice& dice) {
    std::tie(rows, cols) = dice.pick<std::pair<int, int>>({{40, 50}, {5, 300}, {300, 7}, {17, 64}, {110, 90}});
    const int64_t walls = dice.pick<int64_t>({0, 5, 30}), dearest = dice.pick<int64_t>({1, 3, 1000, 1'000'000});
    const int64_t cheapest = dice.between(1, dearest);
    for (int64_t cell = 0; cell < rows * cols; ++cell)
      cells.push_back(cell != 0 && dice.percent(walls) ? NAN : static_cast<double>(dice.between(cheapest, dearest)));
    problem.moves =
        moves_named(dice.pick<std::string>({"4", "8", "knight", "E,S", "E,W,N", "4 2,1 -1,-2", "8 knight"}));
    problem.cut_corners = true;
    problem.threshold = 0.5;
    problem.goals = {Cells::cell(0, 0)};
    problem.metric = dice.pick<Metric>({Metric::length, Metric::moves, Metric::cost});
    problem.shortest = true;
  }

  [[nodiscard]] Grid grid() const {
    return Grid::array({cells.data(), Array::Type::f64, rows, cols, static_cast<ptrdiff_t>(8 * cols), 8});
  }

  /// Calls visit(target, weight).
  void each_move(int64_t cell, const std::function<void(int64_t, double)>& visit) const {
    for (const Move move : problem.moves) {
      const int64_t row = cell / cols + move.down, col = cell % cols + move.right, next = row * cols + col;
      if (row < 0 || row >= rows || col < 0 || col >= cols || std::isnan(cells[cell] + cells[next])) continue;
      visit(next, problem.metric == Metric::cost    ? cells[next]
                  : problem.metric == Metric::moves ? 1
                                                    : std::hypot(move.down, move.right));
    }
  }

  /// From each cell to the goal.
  [[nodiscard]] std::vector<mpz_class> shortest_paths() const {
    constexpr double kTie = 1e-8;
    std::vector<double> distances(cells.size(), HUGE_VAL);
    distances[0] = 0;
    for (bool changed = true; std::exchange(changed, false);) {
      for (int64_t cell = 0; cell < rows * cols; ++cell) {
        each_move(cell, [&](int64_t next, double weight) {
          if (distances[next] + weight < distances[cell] - kTie) {
            distances[cell] = distances[next] + weight;
            changed = true;
          }
        });
      }
    }
    std::vector<int64_t> order(cells.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](int64_t cell) { return distances[cell]; });
    std::vector<mpz_class> ways(cells.size());
    ways[0] = 1;
    for (const int64_t cell : order) {
      each_move(cell, [&](int64_t next, double weight) {
        if (std::abs(distances[next] + weight - distances[cell]) < kTie) ways[cell] += ways[next];
      });
    }
    return ways;
  }
};

TEST(LargeSearches, ShortestPathsAndReachableStarts) {
  for (int seed = 0; seed < 80 * test_scale() && !::testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Dice dice(seed);
    const Terrain terrain(dice);
    const std::vector<mpz_class> ways = terrain.shortest_paths();
    Problem problem = terrain.problem;
    for (const std::optional<Engine> engine : {std::optional<Engine>(), {Engine::dijkstra}}) {
      const Runtime runtime = dice.runtime(engine);
      problem.starts = {Cells::all()};
      EXPECT_TRUE(
          std::ranges::equal(std::get<0>(table(terrain.grid(), problem, TableOf::to_goal, {}, runtime).values), ways));
      EXPECT_EQ(count_reachable(terrain.grid(), problem, dice.runtime({})),
                std::ranges::count_if(ways, [](const mpz_class& some) { return some != 0; }));

      const int64_t start = dice.between(0, std::ssize(ways) - 1);
      const Arithmetic arithmetic = dice.arithmetic();
      problem.starts = {Cells::cell(start / terrain.cols, start % terrain.cols)};
      EXPECT_TRUE(equals(count(terrain.grid(), problem, arithmetic, runtime), ways[start], arithmetic));
      EXPECT_EQ(std::get<0>(table(terrain.grid(), problem, TableOf::through, {}, runtime).values)[0], ways[start]);
    }
    EXPECT_TRUE(route(terrain.grid(), problem).cells ==
                route(terrain.grid(), problem, false, {.engine = Engine::dijkstra}).cells);
  }
}

}  // namespace
}  // namespace gridpaths::testing
