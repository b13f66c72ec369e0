// Random mixes of all the options, against the enumeration of every path.
#include <set>

#include "cases.hpp"
#include "number/rings.hpp"

namespace gridpaths::testing {
namespace {

/// Calls `check` with each case that the enumerator can be sure of.
void for_cases(int count, const std::function<void(const Case&, const std::vector<Path>&, Dice&)>& check) {
  int with_paths = 0;
  count = static_cast<int>(count * test_scale());
  for (int seed = 0; seed < count && !::testing::Test::HasFailure(); ++seed) {
    Dice dice(seed);
    const Case posed = dice.small(seed % 3 == 0);
    const std::optional<std::vector<Path>> paths = Naive(posed).paths();
    if (!paths) continue;
    SCOPED_TRACE("seed " + std::to_string(seed) + '\n' + posed.text());
    check(posed, *paths, dice);
    with_paths += paths->empty() ? 0 : 1;
  }
  EXPECT_GT(with_paths, count / 5);
}

Number cell_of(const Table& table, Cell cell) {
  const auto read = [&]<class Value>(std::span<const Value> values) -> Number {
    const Value& value = values[cell.row * table.cols + cell.col];
    if constexpr (std::is_same_v<Value, double>)
      return Approx{value, 0};
    else if constexpr (std::is_same_v<Value, uint64_t>)
      return to_mpz(value);
    else
      return value;
  };
  return std::visit(read, table.values);
}

double real_at(const Table& table, Cell cell) {
  const Approx value = std::get<Approx>(cell_of(table, cell));
  return std::ldexp(value.mantissa, static_cast<int>(value.exponent));
}

std::vector<Cell> all_cells(const Case& posed) {
  std::vector<Cell> cells;
  cells.reserve(posed.rows() * posed.cols());
  for (int64_t cell = 0; cell < posed.rows() * posed.cols(); ++cell)
    cells.push_back({cell / posed.cols(), cell % posed.cols()});
  return cells;
}

std::map<Cell, int64_t> visits_of(const std::vector<Path>& paths) {
  std::map<Cell, int64_t> visits;
  for (const Path& path : paths) {
    for (const Cell cell : path) ++visits[cell];
  }
  return visits;
}

void expect_table(const Case& posed, TableOf of, std::map<Cell, int64_t> expected, Dice& dice) {
  for (const std::optional<Engine> engine : {std::optional<Engine>(),
                                             {Engine::sweep},
                                             {Engine::scan},
                                             {Engine::wave},
                                             {Engine::flow},
                                             {Engine::layers},
                                             {Engine::hops},
                                             {Engine::power},
                                             {Engine::dijkstra}}) {
    if_engine_applies([&] {
      const Arithmetic arithmetic = dice.arithmetic();
      const Table found = table(posed.grid(), posed.problem, of, arithmetic, dice.runtime(engine));
      for (const Cell cell : all_cells(posed))
        ASSERT_TRUE(equals(cell_of(found, cell), expected[cell], arithmetic))
            << cell.row << ',' << cell.col << ' ' << (engine ? name_of(*engine) : "") << ' ' << static_cast<int>(of);
    });
  }
}

TEST(SmallGrids, EveryEngineCounts) {
  std::set<std::optional<Engine>> used;
  for_cases(6000, [&](const Case& posed, const std::vector<Path>& paths, Dice& dice) {
    for (const std::optional<Engine> engine : engine_choices()) {
      const Arithmetic arithmetic = dice.arithmetic();
      const auto check = [&] {
        EXPECT_TRUE(
            equals(count(posed.grid(), posed.problem, arithmetic, dice.runtime(engine)), paths.size(), arithmetic))
            << (engine ? name_of(*engine) : "");
      };
      if (if_engine_applies(check) && paths.size() > 1) used.insert(engine);
    }
  });
  for (const std::optional<Engine> engine : engine_choices())
    EXPECT_TRUE(used.contains(engine) || engine == Engine::states) << (engine ? name_of(*engine) : "");
}

TEST(SmallGrids, ReachableStartsAndCauses) {
  for_cases(2000, [](const Case& posed, const std::vector<Path>& paths, Dice& dice) {
    std::set<Cell> starts;
    for (const Path& path : paths) starts.insert(path[0]);
    EXPECT_EQ(count_reachable(posed.grid(), posed.problem, dice.runtime({})), starts.size());
    if_engine_applies(
        [&] { EXPECT_EQ(count_reachable(posed.grid(), posed.problem, dice.runtime(Engine::power)), starts.size()); });
    if (!paths.empty() || !posed.problem.length) {
      EXPECT_EQ(why_no_path(posed.grid(), posed.problem).has_value(), paths.empty());
    }
  });
}

TEST(SmallGrids, ThroughAndShare) {
  for_cases(2000, [](const Case& posed, const std::vector<Path>& paths, Dice& dice) {
    std::map<Cell, int64_t> visits = visits_of(paths);
    expect_table(posed, TableOf::through, visits, dice);
    if (paths.empty()) return;
    const Table share = table(posed.grid(), posed.problem, TableOf::share);
    for (const Cell cell : all_cells(posed))
      EXPECT_NEAR(real_at(share, cell), static_cast<double>(visits[cell]) / static_cast<double>(paths.size()), 1e-12);
  });
}

TEST(SmallGrids, EachCellAsAnEnd) {
  for_cases(900, [](const Case& posed, const std::vector<Path>& /*paths*/, Dice& dice) {
    const bool as_goal = !posed.problem.stop_at_goal && dice.percent(60);
    std::map<Cell, int64_t> counts;
    std::map<Cell, double> distances;
    for (const Cell cell : all_cells(posed)) {
      Case changed = posed;
      (as_goal ? changed.problem.goals : changed.problem.starts) = {Cells::cell(cell.row, cell.col)};
      Naive naive(changed);
      const std::optional<std::vector<Path>> paths = naive.paths();
      if (!paths) return;
      counts[cell] = std::ssize(*paths);
      distances[cell] = paths->empty() ? -1 : HUGE_VAL;
      for (const Path& path : *paths) distances[cell] = std::min(distances[cell], naive.metric(path));
    }
    expect_table(posed, as_goal ? TableOf::from_start : TableOf::to_goal, counts, dice);
    if (!as_goal || !posed.problem.shortest) return;
    const Table found = table(posed.grid(), posed.problem, TableOf::distance);
    for (const Cell cell : all_cells(posed)) EXPECT_NEAR(real_at(found, cell), distances[cell], 1e-11);
  });
}

TEST(SmallGrids, PathsComeInOrder) {
  for_cases(2500, [](const Case& posed, const std::vector<Path>& paths, Dice& dice) {
    AllPaths all(posed.grid(), posed.problem);
    std::vector<Path> listed;
    for (Path path; all.next(path);) listed.push_back(path);
    ASSERT_TRUE(listed == paths);

    const auto limit = static_cast<size_t>(dice.between(0, 2 * std::ssize(paths)));
    std::string lines, expected;
    all.write_lines(limit, [&](std::string_view text) { lines += text; });
    for (const Path& path : std::span(paths).first(std::min(limit, paths.size()))) {
      for (const Cell& cell : path)
        expected += std::to_string(cell.row) + ',' + std::to_string(cell.col) + (&cell == &path.back() ? '\n' : ' ');
    }
    EXPECT_EQ(lines, expected);

    EXPECT_NE(refusal_of([&] { nth_path(posed.grid(), posed.problem, paths.size()); }), "");
    for (int tries = 0; tries < 4 && !paths.empty(); ++tries) {
      const int64_t rank = dice.between(0, std::ssize(paths) - 1);
      const Runtime runtime = dice.runtime(std::array{Engine::sweep, Engine::flow, Engine::scan, Engine::wave}[tries]);
      if_engine_applies([&] {
        EXPECT_TRUE(nth_path(posed.grid(), posed.problem, to_mpz(rank), runtime) == paths[rank]);
        EXPECT_EQ(rank_of(posed.grid(), posed.problem, paths[rank], runtime), to_mpz(rank));
      });
    }
  });
}

TEST(SmallGrids, RoutesFollowTheMostPaths) {
  for_cases(4000, [](Case posed, const std::vector<Path>& /*paths*/, Dice& /*dice*/) {
    if (!posed.problem.shortest) return;
    posed.problem.overall = true;
    Naive naive(posed);
    std::vector<Path> left = naive.paths().value_or(std::vector<Path>());
    std::map<Cell, int64_t> visits = visits_of(left);
    for (size_t i = 0; !left.empty() && i < left[0].size(); ++i) {
      const Cell next =
          i == 0 ? left[0][0]
                 : (*std::ranges::max_element(left, {}, [&](const Path& path) { return visits[path[i]]; }))[i];
      std::erase_if(left, [&](const Path& path) { return path[i] != next; });
    }
    const Route found = route(posed.grid(), posed.problem);
    ASSERT_TRUE(found.cells == (left.empty() ? Path() : left[0]));
    EXPECT_NEAR(found.length, left.empty() ? 0 : naive.metric(left[0]), 1e-9);
  });
}

TEST(SmallGrids, SamplesAreUniform) {
  for_cases(400, [](const Case& posed, const std::vector<Path>& paths, Dice& /*dice*/) {
    if (paths.size() < 2 || paths.size() > 60) return;
    constexpr int kEach = 50;
    std::map<Path, int> drawn;
    sample_paths(posed.grid(), posed.problem, kEach * paths.size(), 7, [&](const Path& path) { ++drawn[path]; });
    double chi_squared = 0;
    for (const Path& path : paths) chi_squared += std::pow(drawn[path] - kEach, 2) / kEach;
    EXPECT_EQ(drawn.size(), paths.size());
    // Wilson and Hilferty's approximation, at four standard deviations.
    const auto freedom = static_cast<double>(paths.size() - 1);
    EXPECT_LT(chi_squared, freedom * std::pow(1 - 2 / (9 * freedom) + 4 * std::sqrt(2 / (9 * freedom)), 3));
  });
}

}  // namespace
}  // namespace gridpaths::testing
