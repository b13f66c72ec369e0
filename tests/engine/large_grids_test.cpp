// Grids of several strips, with numbers of several limbs, on every instruction set and thread count.
#include "cases.hpp"

namespace gridpaths::testing {
namespace {

Case large(Dice& dice) {
  const Rule rule =
      dice.pick<Rule>({Rule::open, Rule::open, Rule::open, Rule::arrows, Rule::jump, Rule::downhill, Rule::uphill});
  const auto [rows, cols] = dice.pick<std::pair<int, int>>({{140, 75}, {66, 135}, {270, 9}, {3, 300}, {129, 64}});
  Case made = dice.grid(rule, rows, cols, dice.pick<int64_t>({0, 2}));
  Problem& problem = made.problem;
  if (rule == Rule::arrows) {
    for (auto& row : made.cells) {
      for (std::string& word : row)
        word = word == "nan" ? word : std::to_string((std::stoi(word) | (dice.percent(70) ? 5 : 0)) & 15);
    }
  } else {
    problem.moves = moves_named(
        rule >= Rule::downhill
            ? dice.pick<std::string>({"4", "8", "knight", "E,S,N"})
            : dice.pick<std::string>({"E,S", "E,S,SE", "N,W", "SW,E,S", "NE,E,SE", "N,E", "1,-3 0,2 3,1 1,0", "S,W"}));
  }
  problem.slide = rule == Rule::open && rows * cols < 3000 && dice.percent(50);
  if (rule == Rule::open && problem.moves.size() == 2 && dice.percent(50)) problem.turns.gap = 2;
  problem.cut_corners = dice.percent(50);
  problem.starts = {dice.percent(50)
                        ? Cells::all()
                        : Cells::row(dice.pick<int>({rows / 3, std::min(rows - 1, 63), std::min(rows - 1, 127)})),
                    Cells::cell(0, 0), Cells::cell(-1, -1)};
  problem.goals = {dice.pick<Cells>({Cells::all(), Cells::col(cols / 2), Cells::row(-1)}), Cells::cell(0, 0),
                   Cells::cell(-1, -1)};
  return made;
}

void for_large_cases(int count, const std::function<void(const Case&, const mpz_class&, Dice&)>& check) {
  for (int seed = 0; seed < count * test_scale() && !::testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Dice dice(seed);
    const Case posed = large(dice);
    check(posed, Naive(posed).count_with_memory(), dice);
  }
}

TEST(LargeGrids, EveryInstructionSetThreadCountAndNumberTypeCounts) {
  for_large_cases(40, [](const Case& posed, const mpz_class& expected, Dice& dice) {
    const Grid grid = posed.grid();
    for (const Arithmetic& arithmetic : {Arithmetic::exact(), Arithmetic::approximate(), Arithmetic::modulo(1U << 31),
                                         Arithmetic::modulo((mpz_class(1) << 64) - 59)}) {
      for (const std::string& instruction_set : instruction_sets()) {
        for (const std::optional<Engine> engine :
             {std::optional<Engine>(), {Engine::sweep}, {Engine::scan}, {Engine::flow}}) {
          Runtime runtime = dice.runtime(engine);
          runtime.instruction_set = instruction_set;
          if_engine_applies([&] {
            EXPECT_TRUE(equals(count(grid, posed.problem, arithmetic, runtime), expected, arithmetic))
                << instruction_set << (engine ? name_of(*engine) : "");
          });
        }
      }
    }
  });
}

TEST(LargeGrids, AScanTakesTurnsAndViasOnHeights) {
  int with_paths = 0;
  for (int seed = 0; seed < 30 * test_scale() && !HasFailure(); ++seed) {
    Dice dice(seed);
    // The wide grid makes the scan's ring so large that values give their memory back.
    const auto [rows, cols] = dice.pick<std::pair<int, int>>({{60, 45}, {6, 1500}});
    Case posed = dice.grid(Rule::downhill, rows, cols, 1);
    Problem& problem = posed.problem;
    problem.moves = moves_named(dice.pick<std::string>({"4", "8"}));
    problem.starts = problem.goals = {Cells::all()};
    if (seed % 3 != 0) problem.turns.gap = 2;
    if (seed % 3 != 1) problem.vias = {{1, 2}, {rows - 2, 30}};
    const mpz_class expected = to_integer(count(posed.grid(), problem, {}, {.engine = Engine::flow}));
    with_paths += expected == 0 ? 0 : 1;
    const Arithmetic arithmetic = dice.arithmetic();
    EXPECT_TRUE(equals(count(posed.grid(), problem, arithmetic, dice.runtime(Engine::scan)), expected, arithmetic))
        << seed;
  }
  EXPECT_GT(with_paths, 10 * test_scale());
}

TEST(LargeGrids, StartsWithinALengthAreThoseOfTheTransferMatrix) {
  for_large_cases(40, [](Case posed, const mpz_class& /*expected*/, Dice& dice) {
    const auto most = static_cast<uint64_t>(dice.between(1, 40));
    posed.problem.length = {dice.percent(50) ? 0 : most / 2, most};
    posed.problem.starts = {Cells::all()};
    EXPECT_EQ(count_reachable(posed.grid(), posed.problem, dice.runtime(Engine::flow)),
              count_reachable(posed.grid(), posed.problem, dice.runtime(Engine::hops)));
  });
}

TEST(LargeGrids, SweepsScansAndFlowsGiveTheSameTablesAndPaths) {
  for_large_cases(30, [](const Case& posed, const mpz_class& total, Dice& dice) {
    const Grid grid = posed.grid();
    const Runtime sweep = dice.runtime(posed.problem.rule >= Rule::downhill || dice.percent(25) ? Engine::scan
                                                                                                : Engine::sweep),
                  flow = dice.runtime(Engine::flow);
    if_engine_applies([&] {
      for (const TableOf of : {TableOf::from_start, TableOf::to_goal, TableOf::through}) {
        EXPECT_TRUE(std::ranges::equal(std::get<0>(table(grid, posed.problem, of, {}, sweep).values),
                                       std::get<0>(table(grid, posed.problem, of, {}, flow).values)));
      }
      std::vector<Path> swept, flowed;
      sample_paths(
          grid, posed.problem, 5, 1, [&](const Path& path) { swept.push_back(path); }, sweep);
      sample_paths(
          grid, posed.problem, 5, 1, [&](const Path& path) { flowed.push_back(path); }, flow);
      EXPECT_TRUE(swept == flowed);
      const mpz_class rank = total * operand(dice.between(0, 999)) / 1000;
      EXPECT_EQ(rank_of(grid, posed.problem, nth_path(grid, posed.problem, rank, sweep), sweep), rank);
    });
  });
}

TEST(LargeGrids, FewPathsThinGridsAndRowsThatGoBothWays) {
  for (int seed = 0; seed < 120 * test_scale() && !::testing::Test::HasFailure(); ++seed) {
    Dice dice(seed);
    const auto [rows, cols] = dice.pick<std::pair<int, int>>({{200, 260}, {270, 140}, {4500, 3}, {2, 1500}});
    Case posed = dice.grid(Rule::open, rows, cols, dice.pick<int64_t>({0, rows == 4500 ? 0 : 8, 30}));
    Problem& problem = posed.problem;
    const auto moves = dice.pick<std::string>({"E,S", "E,S", "E,S,SE", "N,W", "0,1 1,70 2,0", "E,W,S", "N,S,W"});
    problem.moves = moves_named(moves);
    if (moves.size() == 3 && dice.percent(60)) problem.turns.gap = dice.between(2, 4);
    if (moves == "E,W,S") problem.turns.forbid = {moves_named("E,W"), moves_named("W,E")};
    if (moves == "N,S,W") problem.turns.forbid = {moves_named("N,S"), moves_named("S,N")};
    if (!problem.turns.forbid.empty()) posed.cells.resize(std::min(rows, 12));
    for (auto& row : posed.cells) row.resize(problem.turns.forbid.empty() ? cols : std::min(cols, 100));
    for (int i = 0; i < 3; ++i) problem.starts.push_back({Cells::Kind::cell, dice.cell(posed)});
    problem.goals = {dice.pick<Cells>({Cells::all(), Cells::row(-1), Cells::col(0)})};

    // The naive memory is too short for a longer gap.
    const mpz_class expected = problem.turns.gap > 2
                                   ? std::get<mpz_class>(count(posed.grid(), problem, {}, {.engine = Engine::flow}))
                                   : Naive(posed).count_with_memory();
    for (const std::optional<Engine> engine :
         {std::optional<Engine>(), {Engine::sweep}, {Engine::scan}, {Engine::rows}, {Engine::power}}) {
      const Arithmetic arithmetic = dice.arithmetic();
      if_engine_applies([&] {
        EXPECT_TRUE(equals(count(posed.grid(), problem, arithmetic, dice.runtime(engine)), expected, arithmetic))
            << seed;
      });
    }
    if (expected == 0) continue;
    const mpz_class rank = expected * operand(dice.between(0, 999)) / 1000;
    EXPECT_EQ(rank_of(posed.grid(), problem, nth_path(posed.grid(), problem, rank), {.engine = Engine::flow}), rank)
        << seed;
  }
}

TEST(LargeGrids, AnExactTableOfSmallCountsFitsATightLimit) {
  constexpr int64_t kSide = 600;
  std::string text;
  for (int64_t row = 0; row < kSide; ++row) text += std::string(kSide - 1, row == 0 ? 'B' : 'S') + "S\n";
  for (const Engine engine : {Engine::sweep, Engine::scan}) {
    const Table found = table(Grid::bytes(text), {.rule = Rule::arrows}, TableOf::from_start, {},
                              {.engine = engine, .max_memory = 20'000'000});
    EXPECT_EQ(std::get<0>(found.values).back(), 1);
    EXPECT_NE(refusal_of([&] {
                table(Grid::empty(kSide, kSide), {}, TableOf::from_start, {},
                      {.engine = engine, .max_memory = 20'000'000});
              }),
              "");
  }
}

TEST(LargeGrids, LayersHopsAndPowersAgreeOnLongWalks) {
  for (int seed = 0; seed < 30 * test_scale(); ++seed) {
    Dice dice(seed);
    Case posed = seed % 2 == 0    ? dice.grid(Rule::open, 4, 5, 8)
                 : seed % 10 == 1 ? dice.grid(Rule::open, 70, 130, 8)
                                  : dice.grid(Rule::open, 30, 40, 8);
    posed.problem.moves = moves_named(dice.pick<std::string>({"4", "8", "knight", "0,0 E W 2,1 -1,0"}));
    posed.problem.starts = {Cells::row(2)};
    posed.problem.goals = {Cells::col(3), Cells::cell(-1, -1)};
    posed.problem.turns.max_run = dice.pick<uint64_t>({1, 1000, 1000});
    posed.problem.length = {static_cast<uint64_t>(dice.between(0, 70)), 70};
    const mpz_class expected = std::get<mpz_class>(count(posed.grid(), posed.problem, {}, {.engine = Engine::flow}));
    for (const Engine engine : {Engine::layers, Engine::hops,
                                seed % 2 == 0 && posed.problem.turns.max_run > 1 ? Engine::power : Engine::layers}) {
      for (const Arithmetic& arithmetic : {Arithmetic::exact(), dice.arithmetic(), dice.arithmetic()}) {
        EXPECT_TRUE(equals(count(posed.grid(), posed.problem, arithmetic, dice.runtime(engine)), expected, arithmetic))
            << seed << name_of(engine);
      }
    }
  }
}

TEST(LargeGrids, FormulasAgreeWithTheSweep) {
  for (int seed = 0; seed < 300 * test_scale(); ++seed) {
    Dice dice(seed);
    const int64_t rows = dice.between(1, 260), cols = dice.between(1, 260);
    const auto somewhere = [&] { return Cells::cell(dice.between(0, rows - 1), dice.between(0, cols - 1)); };
    Problem problem{.moves = moves_named(dice.pick<std::string>({"E,S", "E,S", "E,S", "E,S,SE", "1,2 2,1"}))};
    if (dice.percent(40))
      problem.turns = {static_cast<uint64_t>(dice.between(1, 5)), dice.pick<uint64_t>({3, 40, 1000})};
    while (!problem.turns.max_turns && dice.percent(70)) problem.walls.push_back(somewhere());
    if (dice.percent(30)) problem.starts = {Cells::all()};
    const mpz_class expected =
        std::get<mpz_class>(count(Grid::empty(rows, cols), problem, {}, {.engine = Engine::sweep}));
    const Arithmetic arithmetic = dice.arithmetic();
    if_engine_applies([&] {
      EXPECT_TRUE(equals(count(Grid::empty(rows, cols), problem, arithmetic, {.engine = Engine::formula}), expected,
                         arithmetic))
          << seed;
    });
  }
}

TEST(LargeGrids, LongJumpsInEveryDirection) {
  Dice dice(5);
  Case posed = dice.grid(Rule::jump, 5, 60, 5);
  for (int64_t col = 0; col < 50; ++col) posed.cells[col % 5][col] = std::to_string(col + 1);
  posed.problem.moves = moves_named("4");
  posed.problem.starts = {Cells::col(0)};
  posed.problem.goals = {Cells::row(2)};
  posed.problem.length = {2, 4};
  for (const bool shortest : {false, true}) {
    posed.problem.shortest = shortest;
    const std::optional<std::vector<Path>> paths = Naive(posed).paths();
    ASSERT_TRUE(paths && !paths->empty());
    EXPECT_TRUE(equals(count(posed.grid(), posed.problem), paths->size(), {}));
  }
}

TEST(LargeGrids, AnArrowThatTheFirstRowsLackIsStillFollowed) {
  std::string text;
  for (int row = 0; row < 5000; ++row) text += "SXX\n";
  EXPECT_TRUE(equals(count(Grid::bytes(text + "SES\nENX\n"), {.rule = Rule::arrows}), 1, {}));
}

TEST(LargeGrids, OneDescentThroughAMillionCellsNeedsNoStack) {
  constexpr int64_t kSide = 1000;
  std::vector<int32_t> heights;
  for (int64_t cell = 0; cell < kSide * kSide; ++cell) {
    const int64_t row = cell / kSide, col = cell % kSide;
    heights.push_back(static_cast<int32_t>(-(col * kSide + (col % 2 == 0 ? row : kSide - 1 - row))));
  }
  const Grid grid = Grid::array({heights.data(), Array::Type::i32, kSide, kSide, 4 * kSide, 4});
  for (const Engine engine : {Engine::scan, Engine::flow}) {
    EXPECT_TRUE(equals(
        count(grid, {.rule = Rule::downhill, .by = 1, .goals = {Cells::lowest()}}, {}, {.engine = engine}), 1, {}));
  }
}

}  // namespace
}  // namespace gridpaths::testing
