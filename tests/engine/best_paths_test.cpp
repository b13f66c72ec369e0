// --cost, --longest, --bottleneck and costs of any sign: the naive enumerator lists all paths, and each is priced here.
#include <cmath>
#include <map>
#include <numeric>

#include "base/message.hpp"
#include "cases.hpp"

namespace gridpaths::testing {
namespace {

constexpr double kTie = 1e-9;
constexpr std::array<std::optional<Engine>, 4> kSearches = {std::nullopt, Engine::relax, Engine::dial, Engine::maxplus};

struct Landing {
  double prev, cell, row, col, drow, dcol;
  bool turn;
};

struct Price {
  const char* text;
  double (*of)(Landing);
};

const std::vector<Price>& prices() {
  static const std::vector<Price> kPrices = {
      {"cell", [](Landing at) { return at.cell; }},
      {"abs(cell) + 3*turn", [](Landing at) { return std::abs(at.cell) + 3 * at.turn; }},
      {"1 + 1000*turn", [](Landing at) { return 1.0 + 1000 * at.turn; }},
      {"cell > prev", [](Landing at) { return at.cell > at.prev ? 1.0 : 0; }},
      {"abs(cell - prev)/3", [](Landing at) { return std::abs(at.cell - at.prev) / 3; }},
      {"cell - prev + drow", [](Landing at) { return at.cell - at.prev + at.drow; }},
      {"1/(1 + row + 2col) - dcol", [](Landing at) { return 1 / (1 + at.row + 2 * at.col) - at.dcol; }},
      {"(row - col) * cell * 1e6", [](Landing at) { return (at.row - at.col) * at.cell * 1e6; }}};
  return kPrices;
}

/// A case whose own problem has no objective, and the options that add one.
struct Posed {
  Case plain;
  Problem problem;
  std::optional<Price> price;
  int64_t budget = -1;  ///< of moves onto cells above 1, if it is not negative
  bool even = false;    ///< whether a path must make an even number of those

  [[nodiscard]] double value(Cell cell) const { return std::stod(plain.cells[cell.row][cell.col]); }

  [[nodiscard]] bool keeps(const Path& path) const {
    const int64_t spent = std::count_if(path.begin() + 1, path.end(), [&](Cell cell) { return value(cell) > 1; });
    return (budget < 0 || spent <= budget) && (!even || spent % 2 == 0);
  }

  /// Negated under --longest.
  [[nodiscard]] double metric(const Path& path) const {
    std::vector<double> costs;
    if (problem.metric == Metric::cost) costs.push_back(value(path[0]));
    std::optional<Move> last = problem.turns.heading;
    for (size_t i = 1; i < path.size(); ++i) {
      const Move way{path[i].row - path[i - 1].row, path[i].col - path[i - 1].col};
      const int64_t times = problem.slide ? std::gcd(way.down, way.right) : 1;
      const Move move{way.down / times, way.right / times};
      const Landing at{value(path[i - 1]), value(path[i]),  1.0 * path[i].row,    1.0 * path[i].col,
                       1.0 * way.down,     1.0 * way.right, last && *last != move};
      last = move;
      costs.push_back(price                            ? price->of(at)
                      : problem.metric == Metric::cost ? at.cell
                      : problem.metric == Metric::moves
                          ? 1
                          : std::hypot(at.drow, at.dcol) *
                                (problem.metric == Metric::friction ? (at.prev + at.cell) / 2 : 1));
    }
    for (double& cost : costs) cost *= problem.longest ? -1 : 1;
    return problem.bottleneck && !costs.empty() ? std::ranges::max(costs)
                                                : std::accumulate(costs.begin(), costs.end(), 0.0);
  }

  [[nodiscard]] std::string text() const {
    std::string moves;
    for (const Move move : problem.moves) moves += join(move.down, ',', move.right, ' ');
    return join(plain.text(), moves, price ? price->text : "", " metric ",
                problem.metric ? static_cast<int>(*problem.metric) : -1, " longest ", problem.longest, " bottleneck ",
                problem.bottleneck, " budget ", budget, " even ", even);
  }
};

bool is_near(double a, double b) { return std::abs(a - b) <= kTie * (1 + std::abs(a) + std::abs(b)); }

Posed pose(Dice& dice, int64_t side, bool may_loop) {
  Posed posed{dice.grid(Rule::open, dice.between(1, side), dice.between(1, side), 10)};
  Problem& plain = posed.plain.problem;
  const auto metric =
      dice.pick<Metric>({Metric::cost, Metric::cost, Metric::cost, Metric::moves, Metric::length, Metric::friction});
  auto words = dice.pick<std::vector<std::string>>({{"0", "1", "2"},
                                                    {"1", "2", "3"},
                                                    {"0.1", "0.2", "0.3", "1.5"},
                                                    {"-1", "1", "2", "3", "4"},
                                                    {"-2", "0", "0.5", "3000000000"}});
  if (metric == Metric::friction && words[0][0] == '-') words[0] = "1";
  if (words.back().size() > 9 && (metric != Metric::cost || may_loop)) words.back() = "3";
  for (auto& row : posed.plain.cells) {
    for (std::string& word : row) word = word == "#" ? "nan" : dice.pick(words);
  }
  plain.rule = Rule::numbers;
  plain.cut_corners = dice.percent(70);
  plain.moves = moves_named(may_loop ? dice.pick<std::string>({"4", "4", "8", "E,W,S", "knight"})
                                     : dice.pick<std::string>({"E,S", "E,S,SE", "SW,S,SE", "N,W,NW", "W,S", "E,N",
                                                               "NE,E,SE", "0,1 0,2 2,1"}));
  plain.slide = dice.percent(10) && plain.moves[1] != Move{0, 2};
  const auto ends = [&]() -> std::vector<Cells> {
    const Cell cell = dice.cell(posed.plain);
    return {
        dice.pick<Cells>({Cells::all(), Cells::row(cell.row), Cells::col(cell.col), Cells::cell(cell.row, cell.col)})};
  };
  if (dice.percent(80)) plain.starts = ends();
  if (dice.percent(80)) plain.goals = ends();
  if (dice.percent(20) && side < 6) plain.turns = dice.turns(plain.moves);
  if (dice.percent(10)) plain.vias = {dice.cell(posed.plain)};

  Problem& problem = posed.problem = plain;
  problem.metric = metric;
  if (dice.percent(45) && words.back().size() < 9) {
    posed.price = dice.pick(prices());
    problem.cost = posed.price->text;
    problem.metric.reset();
  }
  problem.longest = dice.percent(may_loop ? 15 : 50);
  problem.shortest = !problem.longest;
  problem.bottleneck = dice.percent(20);
  problem.overall = dice.percent(50);
  if (dice.percent(25)) {
    posed.budget = dice.between(0, 3);
    posed.even = dice.percent(30);
    problem.track = {"spent = 0 -> spent + (cell > 1)"};
    problem.within = {join("spent <= ", posed.budget)};
    if (posed.even) problem.accept = {"spent % 2 == 0"};
  }
  return posed;
}

/// The paths that are best among those with the same key.
template <class Key>
std::vector<Path> best_by(const Posed& posed, const std::vector<Path>& paths, Key key) {
  std::map<decltype(key(Path{})), double> best;
  for (const Path& path : paths) {
    double& least = best.try_emplace(key(path), HUGE_VAL).first->second;
    least = std::min(least, posed.metric(path));
  }
  std::vector<Path> kept;
  std::ranges::copy_if(paths, std::back_inserter(kept),
                       [&](const Path& path) { return posed.metric(path) - best[key(path)] < 1e-5; });
  return kept;
}

std::vector<Path> listed_paths(const Grid& grid, const Problem& problem, const Runtime& runtime) {
  std::vector<Path> paths;
  AllPaths all(grid, problem, runtime);
  for (Path path; all.next(path);) paths.push_back(path);
  return paths;
}

class BestPaths : public ::testing::Test {
 protected:
  /// Runs `check` on the planner's choice, and on each search that applies.
  void on_each_engine(Dice& dice, const std::function<void(const Runtime&)>& check) {
    for (const std::optional<Engine> engine : kSearches) {
      SCOPED_TRACE(engine ? name_of(*engine) : "any engine");
      if (if_engine_applies([&] { check(dice.runtime(engine)); }) && engine) ++runs_[*engine];
    }
  }

  static std::optional<std::vector<Path>> all_paths(Posed posed, bool from_anywhere, bool to_anywhere) {
    if (from_anywhere) posed.plain.problem.starts = {Cells::all()};
    if (to_anywhere) posed.plain.problem.goals = {Cells::all()};
    std::optional<std::vector<Path>> paths = Naive(posed.plain).paths();
    if (paths) std::erase_if(*paths, [&](const Path& path) { return !posed.keeps(path); });
    return paths;
  }

  void check_table(Dice& dice, const Posed& posed, TableOf of, const std::map<Cell, double>& expected,
                   double otherwise) {
    SCOPED_TRACE(join("table ", static_cast<int>(of)));
    on_each_engine(dice, [&](const Runtime& runtime) {
      const Table found = table(posed.plain.grid(), posed.problem, of, {}, runtime);
      for (int64_t at = 0; at < found.rows * found.cols; ++at) {
        const Cell cell{at / found.cols, at % found.cols};
        ASSERT_PRED2(is_near, to_double(found.at(cell.row, cell.col)),
                     expected.contains(cell) ? expected.at(cell) : otherwise)
            << at;
      }
    });
  }

  void check_tables(Dice& dice, const Posed& posed, const std::vector<Path>& paths) {
    const bool compete = posed.problem.overall || posed.problem.bottleneck;
    std::map<Cell, double> expected;
    const auto keep_least = [&](Cell cell, double metric) {
      expected[cell] = std::min(expected.try_emplace(cell, metric).first->second, metric);
    };
    for (const Path& path : paths) {
      for (const Cell cell : path) keep_least(cell, posed.metric(path));
    }
    double best = HUGE_VAL;
    for (const auto& entry : expected) best = std::min(best, entry.second);
    for (auto& entry : expected) entry.second -= best;
    check_table(dice, posed, TableOf::detour, expected, -1);

    if (const std::optional<std::vector<Path>> outward = all_paths(posed, false, true)) {
      expected.clear();
      for (const Path& path : *outward) keep_least(path.back(), posed.metric(path));
      for (auto& entry : expected) entry.second *= posed.problem.longest ? -1 : 1;
      check_table(dice, posed, TableOf::distance, expected, -1);
      expected.clear();
      const auto ends = [&](const Path& path) { return std::pair(compete ? Cell{} : path[0], path.back()); };
      for (const Path& path : best_by(posed, *outward, ends)) ++expected[path.back()];
      check_table(dice, posed, TableOf::from_start, expected, 0);
    }
    if (const std::optional<std::vector<Path>> inward = all_paths(posed, true, false)) {
      expected.clear();
      for (const Path& path : best_by(posed, *inward, [](const Path& path) { return path[0]; })) ++expected[path[0]];
      check_table(dice, posed, TableOf::to_goal, expected, 0);
    }
  }

  std::map<Engine, int> runs_;
};

TEST_F(BestPaths, AreThoseOfTheNaiveEnumerator) {
  for (int seed = 0; seed < 700 * test_scale() && !HasFailure(); ++seed) {
    Dice dice(seed);
    const bool may_loop = dice.percent(25);
    Posed posed = pose(dice, 4, may_loop);
    if (may_loop) posed.plain.problem.length = posed.problem.length = {static_cast<uint64_t>(dice.between(0, 2)), 3};
    SCOPED_TRACE(join("seed ", seed, '\n', posed.text()));
    const std::optional<std::vector<Path>> paths = all_paths(posed, false, false);
    if (!paths) continue;
    const Grid grid = posed.plain.grid();
    const bool compete = posed.problem.overall || posed.problem.bottleneck;
    const std::vector<Path> wanted =
        best_by(posed, *paths, [&](const Path& path) { return compete ? Cell{} : path[0]; });
    const std::vector<Path> best = best_by(posed, *paths, [](const Path& /*path*/) { return 0; });
    on_each_engine(dice, [&](const Runtime& runtime) {
      ASSERT_TRUE(listed_paths(grid, posed.problem, runtime) == wanted);
      const Arithmetic arithmetic = dice.arithmetic();
      ASSERT_TRUE(equals(count(grid, posed.problem, arithmetic, runtime), wanted.size(), arithmetic));
      ASSERT_TRUE(wanted.empty() || rank_of(grid, posed.problem, wanted.back(), runtime) == wanted.size() - 1);
    });
    for (const bool with_cells : {false, true}) {
      on_each_engine(dice, [&](const Runtime& runtime) {
        const Route found =
            with_cells ? route(grid, posed.problem, false, runtime) : route_value(grid, posed.problem, runtime);
        ASSERT_EQ(found.found, !best.empty());
        if (best.empty()) return;
        ASSERT_PRED2(is_near, found.length, posed.metric(best[0]) * (posed.problem.longest ? -1 : 1));
        ASSERT_TRUE(!with_cells ||
                    (std::ranges::count(best, found.cells) > 0 && found.moves.size() + 1 == found.cells.size()));
      });
    }
    if (seed % 2 == 0) check_tables(dice, posed, *paths);
  }
  for (const Engine engine : {Engine::relax, Engine::dial, Engine::maxplus})
    EXPECT_GT(runs_[engine], 100 * test_scale());
}

/// With a bound on the length there are no loops, and the test above covers that. Once the bound is long enough, making
/// it longer changes the metric only if a loop gains, and the count only if a loop is free.
TEST_F(BestPaths, OnGraphsWithLoopsAreTheLimitOfEverLongerOnes) {
  std::array<int, 3> kinds{};
  for (int seed = 0; seed < 250 * test_scale() && !HasFailure(); ++seed) {
    Dice dice(seed);
    Posed posed = pose(dice, 3, true);
    posed.problem.overall = true;
    posed.problem.slide = false;
    SCOPED_TRACE(join("seed ", seed, '\n', posed.text()));
    const Grid grid = posed.plain.grid();
    const Runtime general{.engine = Engine::relax};
    std::array<Problem, 2> bounded{posed.problem, posed.problem};
    bounded[0].length = {0, 40};
    bounded[1].length = {0, 64};
    const Route expected = route(grid, bounded[0], false, general);
    const bool gains = expected.length != route_value(grid, bounded[1], general).length;
    const mpz_class ties = to_integer(count(grid, bounded[0], {}, general));
    const bool endless = ties != to_integer(count(grid, bounded[1], {}, general));
    ++kinds[gains ? 0 : endless ? 1 : 2];
    on_each_engine(dice, [&](const Runtime& runtime) {
      const Route found = route(grid, posed.problem, false, runtime);
      ASSERT_EQ(found.unbounded, gains);
      ASSERT_EQ(route_value(grid, posed.problem, runtime).length, found.length);
      ASSERT_TRUE(gains || is_near(found.length, expected.length));
      if (!gains && !endless) {
        ASSERT_EQ(to_integer(count(grid, posed.problem, {}, runtime)), ties);
        ASSERT_TRUE(found.cells == expected.cells);
        return;
      }
      const std::string refusal = refusal_of([&] { count(grid, posed.problem, {}, runtime); });
      ASSERT_NE(refusal.find(gains ? "unbounded" : "infinite"), std::string::npos) << refusal;
      if (gains || found.cells.size() < 2) return;
      ASSERT_PRED2(is_near, posed.metric(found.cells), found.length * (posed.problem.longest ? -1 : 1));
      Problem shorter = posed.problem;
      shorter.length = {0, found.cells.size() - 2};
      const Route worse = route_value(grid, shorter, general);
      ASSERT_TRUE(!worse.found || !is_near(worse.length, found.length));
    });
  }
  for (const int kind : kinds) EXPECT_GT(kind, 5 * test_scale());
}

TEST_F(BestPaths, AreTheSameForEveryEngineOnLargerGrids) {
  for (int seed = 0; seed < 120 * test_scale() && !HasFailure(); ++seed) {
    Dice dice(seed);
    Posed posed = pose(dice, seed % 20 == 0 ? 330 : 45, seed % 2 != 0);
    posed.problem.slide = false;
    if (posed.problem.cost && posed.problem.cost->starts_with("1/")) continue;
    SCOPED_TRACE(join("seed ", seed));
    const Grid grid = posed.plain.grid();
    const Route expected = route(grid, posed.problem, false, {.engine = Engine::relax});
    on_each_engine(dice, [&](const Runtime& runtime) {
      if (runtime.engine == Engine::relax) return;
      const Route value = route_value(grid, posed.problem, runtime);
      ASSERT_TRUE(value.length == expected.length || is_near(value.length, expected.length));
      ASSERT_TRUE(route(grid, posed.problem, false, runtime).cells == expected.cells);
    });
  }
  for (const Engine engine : {Engine::dial, Engine::maxplus}) EXPECT_GT(runs_[engine], 10 * test_scale());
}

}  // namespace
}  // namespace gridpaths::testing
