// Self-avoiding paths: each of the three engines against the enumeration of every path, and against each other.
#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <stdexcept>

#include "base/integers.hpp"
#include "cases.hpp"
#include "formulas.hpp"
#include "number/rings.hpp"

namespace gridpaths::testing {
namespace {

const std::vector<std::optional<Engine>> kChoices = {std::nullopt, Engine::frontier, Engine::hashed, Engine::backtrack};

bool keeps_best(const Problem& problem) { return problem.shortest || problem.longest; }

/// Often plain enough for a frontier, and otherwise with any mix of options.
Case avoiding_case(Dice& dice, bool best) {
  Case posed = dice.small(best);
  if (!best && dice.percent(40)) {
    const Case streets = dice.grid(Rule::open, dice.between(2, 4), dice.between(3, 4), 8);
    posed = {streets.cells, streets.problem};
    posed.problem.moves = moves_named("4");
    for (std::vector<Cells>* const ends : {&posed.problem.starts, &posed.problem.goals}) {
      while (dice.percent(50)) ends->push_back({Cells::Kind::cell, dice.cell(posed)});
    }
    while (dice.percent(20)) posed.problem.vias.push_back(dice.cell(posed));
  }
  Problem& problem = posed.problem;
  if (dice.percent(60)) {
    problem.turns = {};
    if (dice.percent(70)) problem.length.reset();
    if (problem.rule == Rule::open && dice.percent(70)) {
      problem.moves = moves_named("4");
      problem.slide = false;
    }
  }
  problem.self_avoiding = true;
  problem.hamiltonian = dice.percent(15);
  problem.cut_corners = problem.cut_corners.value_or(true);
  if (best && dice.percent(60)) std::swap(problem.shortest, problem.longest);
  problem.bottleneck = problem.metric == Metric::cost && dice.percent(30);
  if (problem.rule == Rule::open && dice.percent(25)) {
    problem.cycles = true;
    problem.moves = moves_named(dice.pick<std::string>({"4", "4", "4", "8", "knight", "4 1,1 -1,-1"}));
    problem.starts = problem.goals = {};
    problem.turns = {};
    problem.slide = problem.stop_at_goal = false;
  }
  return posed;
}

double metric_of(const Case& posed, const Path& path) {
  const Naive naive(posed);
  const Problem& problem = posed.problem;
  if (problem.bottleneck) {
    std::vector<double> cells;
    for (const Cell cell : path) cells.push_back(naive.metric({cell}));
    return problem.longest ? std::ranges::min(cells) : std::ranges::max(cells);
  }
  return naive.metric(path) - (problem.cycles ? naive.metric({path[0]}) : 0);
}

std::vector<Path> best_of(const Case& posed, std::vector<Path> paths, bool overall) {
  const Problem& problem = posed.problem;
  if (!keeps_best(problem)) return paths;
  const auto key = [&](const Path& path) { return overall || problem.bottleneck || problem.cycles ? Cell{} : path[0]; };
  const auto score = [&](const Path& path) {
    return problem.longest ? -metric_of(posed, path) : metric_of(posed, path);
  };
  std::map<Cell, double> best;
  for (const Path& path : paths) {
    double& least = best.try_emplace(key(path), HUGE_VAL).first->second;
    least = std::min(least, score(path));
  }
  std::erase_if(paths, [&](const Path& path) { return score(path) > best[key(path)] + 1e-9; });
  return paths;
}

/// Every path in order, whatever its metric.
std::optional<std::vector<Path>> all_paths(Case posed) {
  posed.problem.shortest = posed.problem.longest = posed.problem.bottleneck = posed.problem.overall = false;
  return Naive(std::move(posed)).paths();
}

/// Calls `check` with each case that the enumerator can be sure of, once for each engine that takes it.
void for_cases(int count,
               const std::function<void(const Case&, const std::vector<Path>&, const Runtime&, Dice&)>& check) {
  std::map<std::optional<Engine>, int> runs;
  count = static_cast<int>(count * test_scale());
  for (int seed = 0; seed < count && !::testing::Test::HasFailure(); ++seed) {
    Dice dice(seed);
    const Case posed = avoiding_case(dice, seed % 3 == 0);
    const std::optional<std::vector<Path>> paths = all_paths(posed);
    for (const std::optional<Engine> engine : paths ? kChoices : std::vector<std::optional<Engine>>()) {
      SCOPED_TRACE("seed " + std::to_string(seed) + ' ' + std::string(engine ? name_of(*engine) : "") + '\n' +
                   posed.text());
      const bool ran = if_engine_applies([&] { check(posed, *paths, dice.runtime(engine), dice); });
      EXPECT_TRUE(ran || engine == Engine::frontier || engine == Engine::hashed);
      if (ran && paths->size() > 1) ++runs[engine];
    }
  }
  for (const std::optional<Engine> engine : kChoices) EXPECT_GT(runs[engine], count / 200);
}

template <class Expect>
void each_cell(const Case& posed, Expect expect) {
  for (Cell cell; cell.row < posed.rows(); ++cell.row) {
    for (cell.col = 0; cell.col < posed.cols(); ++cell.col) expect(cell);
  }
}

bool stands_on(const Path& path, Cell cell) { return std::ranges::find(path, cell) != path.end(); }

std::vector<Path> those(std::vector<Path> paths, const std::function<bool(const Path&)>& keep) {
  std::erase_if(paths, [&](const Path& path) { return !keep(path); });
  return paths;
}

TEST(SelfAvoiding, CountsAndStarts) {
  for_cases(1500, [](const Case& posed, const std::vector<Path>& all, const Runtime& runtime, Dice& dice) {
    const std::vector<Path> paths = best_of(posed, all, posed.problem.overall);
    const Arithmetic arithmetic = dice.arithmetic();
    EXPECT_TRUE(equals(count(posed.grid(), posed.problem, arithmetic, runtime), paths.size(), arithmetic));
    if (posed.problem.cycles) return;
    std::set<Cell> starts;
    for (const Path& path : paths) starts.insert(path[0]);
    EXPECT_EQ(count_reachable(posed.grid(), posed.problem, runtime), starts.size());
  });
}

TEST(SelfAvoiding, ThroughDetourAndFlow) {
  for_cases(400, [](const Case& posed, const std::vector<Path>& all, const Runtime& runtime, Dice& dice) {
    const Problem& problem = posed.problem;
    const std::vector<Path> paths = best_of(posed, all, problem.overall);
    const auto through = [](const std::vector<Path>& some, Cell cell) {
      return those(some, [&](const Path& path) { return stands_on(path, cell); });
    };
    const Arithmetic arithmetic = dice.arithmetic();
    const Table visits = table(posed.grid(), problem, TableOf::through, arithmetic, runtime);
    each_cell(posed, [&](Cell cell) {
      EXPECT_TRUE(equals(visits.at(cell.row, cell.col), through(paths, cell).size(), arithmetic));
    });
    if (!problem.cycles) {
      std::map<Cell, double> from;
      for (const Path& path : paths) ++from[path[0]];
      const Table flow = table(posed.grid(), problem, TableOf::flow, {}, runtime);
      each_cell(posed, [&](Cell cell) {
        double expected = 0;
        for (const Path& path : through(paths, cell)) expected += 1 / from[path[0]];
        EXPECT_NEAR(to_double(flow.at(cell.row, cell.col)), expected, 1e-9);
      });
    }
    if (!keeps_best(problem) || all.empty()) return;
    const double best = metric_of(posed, best_of(posed, all, true)[0]);
    const Table detour = table(posed.grid(), problem, TableOf::detour, {}, runtime);
    each_cell(posed, [&](Cell cell) {
      const std::vector<Path> own = best_of(posed, through(all, cell), true);
      EXPECT_NEAR(to_double(detour.at(cell.row, cell.col)),
                  own.empty() ? -1 : std::abs(metric_of(posed, own[0]) - best), 1e-9);
    });
  });
}

TEST(SelfAvoiding, FromStartToGoalAndDistance) {
  for_cases(400, [](Case posed, const std::vector<Path>& /*all*/, const Runtime& runtime, Dice& dice) {
    Problem& problem = posed.problem;
    if (problem.cycles) return;
    const bool forward = dice.percent(50) && !problem.stop_at_goal;
    (forward ? problem.goals : problem.starts) = {Cells::all()};
    const std::optional<std::vector<Path>> all = all_paths(posed);
    if (!all) return;
    const Arithmetic arithmetic = dice.arithmetic();
    const Table counts =
        table(posed.grid(), problem, forward ? TableOf::from_start : TableOf::to_goal, arithmetic, runtime);
    const bool measures = forward && keeps_best(problem);
    const Table distances = measures ? table(posed.grid(), problem, TableOf::distance, {}, runtime) : Table{};
    each_cell(posed, [&](Cell cell) {
      const std::vector<Path> own =
          those(*all, [&](const Path& path) { return (forward ? path.back() : path[0]) == cell; });
      EXPECT_TRUE(equals(counts.at(cell.row, cell.col), best_of(posed, own, problem.overall).size(), arithmetic));
      if (!measures) return;
      EXPECT_NEAR(to_double(distances.at(cell.row, cell.col)),
                  own.empty() ? -1 : metric_of(posed, best_of(posed, own, true)[0]), 1e-9);
    });
  });
}

TEST(SelfAvoiding, ListsRanksAndSamples) {
  for_cases(400, [](const Case& posed, const std::vector<Path>& all, const Runtime& runtime, Dice& dice) {
    constexpr size_t kListed = 12;
    const std::vector<Path> paths = best_of(posed, all, posed.problem.overall);
    AllPaths lister(posed.grid(), posed.problem, runtime);
    Path path;
    for (size_t index = 0; index < std::min(paths.size(), kListed); ++index) {
      ASSERT_TRUE(lister.next(path));
      ASSERT_EQ(path, paths[index]);
    }
    EXPECT_EQ(lister.next(path), paths.size() > kListed);
    if (paths.empty()) return;
    const int64_t rank = dice.between(0, std::ssize(paths) - 1);
    EXPECT_EQ(nth_path(posed.grid(), posed.problem, to_mpz(rank), runtime), paths[rank]);
    EXPECT_EQ(rank_of(posed.grid(), posed.problem, paths[rank], runtime), to_mpz(rank));
    // Few paths must all turn up, about equally often.
    const bool few = paths.size() <= kListed;
    std::map<Path, int> times;
    sample_paths(
        posed.grid(), posed.problem, few ? 60 * paths.size() : 10, 1, [&](const Path& one) { ++times[one]; }, runtime);
    for (const auto& [one, drawn] : times) {
      EXPECT_NE(std::ranges::find(paths, one), paths.end());
      EXPECT_TRUE(!few || (drawn > 25 && drawn < 100 && times.size() == paths.size()));
    }
  });
}

TEST(SelfAvoiding, RoutesAreTheMostTravelled) {
  for_cases(700, [](Case posed, const std::vector<Path>& all, const Runtime& runtime, Dice& /*dice*/) {
    posed.problem.shortest = !posed.problem.longest;
    std::vector<Path> paths = best_of(posed, all, true);
    const Route found = route(posed.grid(), posed.problem, false, runtime);
    ASSERT_EQ(found.found, !paths.empty());
    if (paths.empty()) return;
    EXPECT_NEAR(found.length, metric_of(posed, paths[0]), 1e-9);
    EXPECT_NEAR(route_value(posed.grid(), posed.problem, runtime).length, found.length, 1e-9);
    EXPECT_NE(std::ranges::find(paths, found.cells), paths.end());
    // Without the option, a bottleneck's route is one of the fewest moves.
    if (posed.problem.bottleneck) return;
    std::map<Cell, int> through;
    for (const Path& path : paths) {
      for (const Cell cell : std::set(path.begin(), path.end())) ++through[cell];
    }
    for (size_t at = 0; at == 0 || paths[0].size() > at; ++at) {
      const Cell next =
          (at == 0 ? paths[0] : std::ranges::max(paths, {}, [&](const Path& path) { return through[path[at]]; }))[at];
      paths = those(paths, [&](const Path& path) { return path[at] == next; });
    }
    EXPECT_EQ(found.cells, paths[0]);
  });
}

TEST(SelfAvoiding, WeightsTalliesAndTotals) {
  for_cases(400, [](Case posed, const std::vector<Path>& all, const Runtime& runtime, Dice& dice) {
    const bool remembers = !posed.problem.cycles && dice.percent(25) && runtime.engine != Engine::hashed;
    const std::string sum = remembers ? "steps * row - col" : "2 * row - col";
    posed.problem.weight = "(row + 1) / (col + 2)";
    std::map<int64_t, mpq_class> expected;
    mpq_class total;
    mpq_class through_first;
    for (const Path& path : best_of(posed, all, posed.problem.overall)) {
      mpq_class weight = 1;
      int64_t tally = 0;
      for (int64_t at = 1; at < std::ssize(path); ++at) {
        weight *= mpq_class(to_mpz(path[at].row + 1)) / to_mpz(path[at].col + 2);
        tally += (remembers ? at : 2) * path[at].row - path[at].col;
      }
      expected[tally] += weight;
      total += weight * to_mpz(tally);
      if (stands_on(path, {0, 0})) through_first += weight;
    }
    if (runtime.engine == Engine::frontier) return;
    const auto rational = [](const Fraction& value) {
      return mpq_class(to_integer(value.numerator), value.denominator);
    };
    EXPECT_EQ(rational(table(posed.grid(), posed.problem, TableOf::through, {}, runtime).fraction_at(0, 0)),
              through_first);
    posed.problem.total = sum;
    EXPECT_EQ(rational(weighted_count(posed.grid(), posed.problem, {}, runtime)), total);
    const Arithmetic modular = Arithmetic::modulo(1'000'003);
    EXPECT_EQ(to_integer(count(posed.grid(), posed.problem, modular, runtime)),
              to_mpz(Modular{1'000'003}.of_fraction(total)));
    std::swap(posed.problem.total, posed.problem.tally);
    std::map<int64_t, mpq_class> found;
    for (const auto& [tallied, paths] : tally(posed.grid(), posed.problem, {}, runtime))
      found[tallied] = rational(paths);
    EXPECT_EQ(found, expected);
  });
}

TEST(SelfAvoiding, ExpressionsTrackersAndWrapping) {
  int with_paths = 0;
  for (int seed = 0; seed < 800 * test_scale() && !HasFailure(); ++seed) {
    Dice dice(seed);
    Case posed = case_with_expressions({dice.percent(40), false}, dice);
    posed.problem.self_avoiding = true;
    if (dice.percent(50)) posed.problem.length.reset();
    SCOPED_TRACE("seed " + std::to_string(seed) + '\n' + posed.text());
    Naive naive(posed);
    try {
      if (!naive.paths()) continue;
    } catch (const std::domain_error&) {
      continue;
    }
    mpq_class expected;
    for (const Labels& labels : naive.labels()) expected += labels.weight;
    with_paths += expected == 0 ? 0 : 1;
    for (const std::optional<Engine> engine : kChoices) {
      // Many moves round the edges put every cell on the frontier.
      if (engine == Engine::hashed && posed.problem.wrap != Wrap::none && posed.rows() * posed.cols() > 16) continue;
      if_engine_applies([&] {
        const Fraction found = weighted_count(posed.grid(), posed.problem, {}, dice.runtime(engine));
        EXPECT_EQ(mpq_class(to_integer(found.numerator), found.denominator), expected);
      });
    }
  }
  EXPECT_GT(with_paths, 50 * test_scale());
}

TEST(SelfAvoiding, SamplesFollowTheWeights) {
  const Problem problem{.weight = "3 if move == 'W' else 1/2", .self_avoiding = true};
  for (const Engine engine : {Engine::hashed, Engine::backtrack}) {
    // Three paths of three moves weigh 1/8 each, and that which goes back west 3/16.
    int long_ones = 0;
    sample_paths(Grid::empty(3, 2), problem, 3000, 7, [&](const Path& path) { long_ones += path.size() == 6 ? 1 : 0; },
                 {.engine = engine});
    EXPECT_NEAR(long_ones, 1000, 100);
  }
}

TEST(SelfAvoiding, FrontiersAgreeOnLargerGrids) {
  for (int seed = 0; seed < 40 * test_scale() && !HasFailure(); ++seed) {
    Dice dice(seed);
    Case posed = dice.grid(Rule::open, dice.between(5, 7), dice.between(6, seed % 4 == 0 ? 60 : 9), dice.between(0, 6));
    Problem& problem = posed.problem;
    problem.self_avoiding = true;
    problem.cycles = seed % 3 == 0;
    problem.hamiltonian = seed % 5 == 0;
    for (std::vector<Cells>* const ends : {&problem.starts, &problem.goals}) {
      while (!problem.cycles && dice.percent(60)) ends->push_back({Cells::Kind::cell, dice.cell(posed)});
    }
    while (dice.percent(30)) problem.vias.push_back(dice.cell(posed));
    SCOPED_TRACE("seed " + std::to_string(seed) + '\n' + posed.text());
    const mpz_class expected = to_integer(count(posed.grid(), problem, {}, dice.runtime(Engine::hashed)));
    for (const Arithmetic& arithmetic : {Arithmetic::exact(), dice.arithmetic(), dice.arithmetic()})
      EXPECT_TRUE(
          equals(count(posed.grid(), problem, arithmetic, dice.runtime(Engine::frontier)), expected, arithmetic));
    if (posed.cols() > 20 && posed.rows() > 5) continue;
    const Table dense = table(posed.grid(), problem, TableOf::through, {}, dice.runtime(Engine::frontier));
    const Table hashed = table(posed.grid(), problem, TableOf::through, {}, dice.runtime(Engine::hashed));
    each_cell(posed, [&](Cell cell) {
      EXPECT_EQ(to_integer(dense.at(cell.row, cell.col)), to_integer(hashed.at(cell.row, cell.col)));
    });
  }
}

TEST(SelfAvoiding, SearchAndHashingAgreeRoundEdges) {
  for (int seed = 0; seed < 150 * test_scale() && !HasFailure(); ++seed) {
    Dice dice(seed);
    Case posed = dice.grid(Rule::open, dice.between(1, 3), dice.between(1, 5), 8);
    Problem& problem = posed.problem;
    problem.moves = moves_named(posed.rows() * posed.cols() < 9 && dice.percent(50) ? "8" : "4");
    problem.wrap = dice.pick<Wrap>({Wrap::rows, Wrap::cols, Wrap::both});
    problem.self_avoiding = true;
    problem.cycles = dice.percent(40);
    problem.hamiltonian = dice.percent(30);
    problem.longest = dice.percent(30);
    if (!problem.cycles && dice.percent(50)) problem.starts = problem.goals = {Cells::all()};
    SCOPED_TRACE("seed " + std::to_string(seed) + '\n' + posed.text());
    EXPECT_EQ(to_integer(count(posed.grid(), problem, {}, dice.runtime(Engine::hashed))),
              to_integer(count(posed.grid(), problem, {}, dice.runtime(Engine::backtrack))));
  }
}

TEST(SelfAvoiding, PowersAgreeWithTheSweepOfALongStrip) {
  for (int seed = 0; seed < 24 * test_scale() && !HasFailure(); ++seed) {
    Dice dice(seed);
    const int64_t width = dice.between(1, 3);
    const int64_t length = dice.between(1000, 1005);
    Case posed = seed % 2 == 0 ? dice.grid(Rule::open, width, length, 0) : dice.grid(Rule::open, length, width, 0);
    Problem& problem = posed.problem;
    problem.moves =
        moves_named(dice.pick<std::string>({"4", "4", width < 3 ? "8" : "4", width < 3 ? "4 0,2 -2,0" : "4"}));
    problem.self_avoiding = true;
    problem.hamiltonian = dice.percent(30);
    problem.cycles = problem.moves.size() != 6 && dice.percent(25);
    if (!problem.cycles && dice.percent(50))
      problem.goals = {dice.pick<Cells>({Cells::all(), Cells::row(0), Cells::col(0)})};
    if (dice.percent(40)) problem.walls = {{Cells::Kind::cell, dice.cell(posed)}};
    if (dice.percent(30)) problem.vias = {dice.cell(posed)};
    SCOPED_TRACE("seed " + std::to_string(seed));
    const mpz_class expected = to_integer(count(posed.grid(), problem));
    std::string reason;
    const Runtime runtime{.engine = Engine::hashed, .explain = [&](const Method& method) { reason = method.reason; }};
    const Arithmetic arithmetic =
        width < 3 && problem.moves.size() == 4 ? dice.arithmetic() : Arithmetic::modulo(1'000'000'007);
    EXPECT_TRUE(
        equals(count(Grid::empty(posed.rows(), posed.cols()), problem, arithmetic, runtime), expected, arithmetic));
    EXPECT_NE(reason.find("powers"), std::string::npos);
  }
}

TEST(SelfAvoiding, BacktrackingThatWasUnderestimatedGivesWay) {
  const Grid grid = Grid::empty(1004, 3);
  const Problem problem{.goals = {Cells::all()}, .hamiltonian = true};
  EXPECT_EQ(to_integer(count(grid, problem)), to_integer(count(grid, problem, {}, {.engine = Engine::hashed})));
}

// The terms of OEIS A007764, A140517 and A003763.
TEST(SelfAvoiding, PublishedCounts) {
  const auto count_of = [](int64_t side, const Problem& problem) {
    return to_string(count(Grid::empty(side, side), problem));
  };
  EXPECT_EQ(count_of(13, {.self_avoiding = true}), "64528039343270018963357185158482118");
  EXPECT_EQ(count_of(12, {.cycles = true}), "109331355810135629946698361371");
  EXPECT_EQ(count_of(12, {.hamiltonian = true, .cycles = true}), "1076226888605605706");
}

TEST(SelfAvoiding, AnExactCountThatWouldNotFitGoesByResidues) {
  if (test_scale() < 1) GTEST_SKIP() << "it takes minutes in a slow build";
  const Grid grid = Grid::empty(12, 90);
  const Problem problem{.self_avoiding = true};
  double bytes = 0;
  Runtime runtime{.engine = Engine::frontier, .explain = [&](const Method& method) { bytes = method.bytes; }};
  const mpz_class expected = to_integer(count(grid, problem, {}, runtime));
  const double with_digits = bytes;
  runtime.max_memory = static_cast<uint64_t>(0.9 * with_digits);
  EXPECT_EQ(to_integer(count(grid, problem, {}, runtime)), expected);
  EXPECT_LT(bytes, with_digits / 4);
}

TEST(SelfAvoiding, Refusals) {
  const auto refusal = [](int64_t side, const Problem& problem) {
    return refusal_of([&] { count(Grid::empty(side, side), problem); });
  };
  const auto holds = [](const std::string& text, std::string_view part) {
    return text.find(part) != std::string::npos;
  };
  for (const int64_t side : {40, 1'000'000}) EXPECT_PRED2(holds, refusal(side, {.self_avoiding = true}), "narrower");
  EXPECT_PRED2(holds, refusal(3, {.moves = moves_named("4")}), "--self-avoiding");
  EXPECT_PRED2(holds, refusal(3, {.starts = {Cells::all()}, .cycles = true}), "--start");
  EXPECT_PRED2(holds, refusal(3, {.moves = moves_named("E,S,W"), .cycles = true}), "reversed");
  EXPECT_PRED2(holds, refusal(3, {.turns = {.max_run = 1}, .cycles = true}), "no first move");
  EXPECT_PRED2(holds, refusal(3, {.tally = std::nullopt, .total = "drow * col", .cycles = true}), "direction");
}

TEST(SelfAvoiding, LeavesTheOrdinaryEnginesWhereNoPathCouldRevisit) {
  for (const Problem& problem :
       {Problem{.moves = moves_named("E,S"), .self_avoiding = true}, Problem{.shortest = true, .self_avoiding = true}})
    EXPECT_EQ(to_integer(count(Grid::empty(300, 300), problem)), to_integer(count(Grid::empty(300, 300), {})));
}

}  // namespace
}  // namespace gridpaths::testing
