// Series in every dimension and by every statistic, and their samples.
#include <set>

#include "base/integers.hpp"
#include "naive_walks.hpp"
#include "number/rings.hpp"
#include "words/steps.hpp"

namespace gridpaths::testing {
namespace {

::testing::AssertionResult is_term(const Fraction& found, const mpq_class& expected, const Arithmetic& arithmetic) {
  bool agrees = false;
  if (arithmetic.kind == Arithmetic::Kind::approximate) {
    agrees = std::abs(to_double(found.numerator) - expected.get_d()) <= 1e-9 * std::abs(expected.get_d());
  } else if (arithmetic.kind == Arithmetic::Kind::exact) {
    agrees = to_string(found) == expected.get_str();
  } else {
    const mpz_class modulus = whole_modulus(arithmetic.modulus);
    const mpz_class& residue = to_integer(found.numerator);
    agrees = residue >= 0 && residue < modulus && (residue * expected.get_den() - expected.get_num()) % modulus == 0;
  }
  return ::testing::AssertionResult(agrees) << to_string(found) << " for " << expected.get_str();
}

/// The first k of a row, and its terms.
std::pair<int64_t, std::vector<mpq_class>> expected_row(const WalkCase& walks, int64_t n) {
  const Series& series = walks.series;
  std::map<int64_t, mpq_class> terms = walks.has_k ? decltype(terms)() : walks.expected(n, 0);
  const int64_t first = series.k ? -1 : 0;
  const int64_t last = series.k ? 2 * n - 3 : walks.has_k ? n : terms.empty() ? 0 : terms.rbegin()->first;
  std::vector<mpq_class> row;
  for (int64_t k = first; k <= last; ++k) row.push_back(walks.has_k ? walks.expected(n, k)[k] : terms[k]);
  return {first, row};
}

/// Runs `check` with the planner's choice and with each engine that applies, and counts those that ran.
void with_each_engine(Dice& dice, std::map<Engine, int>& runs, const std::function<void(const Runtime&)>& check) {
  for (const std::optional<Engine> engine :
       {std::optional<Engine>(), {Engine::layers}, {Engine::sweep}, {Engine::states}}) {
    Runtime runtime = dice.runtime(engine);
    runtime.explain = [&](const Method& method) { ++runs[method.engine]; };
    const bool applies = if_engine_applies([&] { check(runtime); });
    EXPECT_TRUE(applies || engine);
  }
}

TEST(Sequences, AgreeWithEveryWalk) {
  std::map<Engine, int> runs;
  for (int seed = 0; seed < 1500 * test_scale() && !HasFailure(); ++seed) {
    Dice dice(seed);
    const WalkCase walks = WalkCase::random(dice);
    SCOPED_TRACE(walks.text());
    Arithmetic arithmetic = dice.arithmetic();
    if (walks.series.weight && arithmetic.kind == Arithmetic::Kind::modular) arithmetic.modulus = 101;
    std::vector<std::pair<int64_t, std::vector<mpq_class>>> rows;
    rows.reserve(walks.series.terms);
    for (uint64_t i = 0; i < walks.series.terms; ++i)
      rows.push_back(expected_row(walks, static_cast<int64_t>(walks.series.offset + i)));
    with_each_engine(dice, runs, [&](const Runtime& runtime) {
      const Sequence found = sequence(walks.series, arithmetic, runtime);
      ASSERT_EQ(found.is_triangle, walks.has_k || walks.series.tally);
      for (size_t i = 0; i < rows.size(); ++i) {
        const Sequence::Row row = found.is_triangle ? found.rows.at(i) : Sequence::Row{0, i, i + 1};
        ASSERT_EQ(row.first_k, rows[i].first);
        ASSERT_EQ(row.end - row.begin, rows[i].second.size()) << "row " << i;
        for (size_t k = 0; k < rows[i].second.size(); ++k)
          ASSERT_TRUE(is_term(found.at(row.begin + k), rows[i].second[k], arithmetic))
              << "row " << i << ", " << name_of(runtime.engine.value_or(Engine::formula));
      }
    });
  }
  for (const Engine engine : {Engine::layers, Engine::sweep, Engine::states, Engine::backtrack})
    EXPECT_GT(runs[engine], 0) << name_of(engine);
}

TEST(Sequences, SamplesFollowTheWeights) {
  constexpr int kSamples = 400;
  std::map<Engine, int> runs;
  for (int seed = 0; seed < 250 * test_scale() && !HasFailure(); ++seed) {
    Dice dice(seed);
    WalkCase walks = WalkCase::random(dice);
    Series& series = walks.series;
    series.total.reset();
    series.terms = 4 - series.offset;
    SCOPED_TRACE(walks.text());
    const auto [first, row] = expected_row(walks, 3);
    const int64_t k = first + std::ssize(row) - 1;
    if (row.back() == 0) {
      EXPECT_NE(refusal_of([&] { sample_walks(series, 1, 0, [](const LatticeWalk&) {}); }).find("no walk"),
                std::string::npos);
      continue;
    }
    std::map<LatticeWalk, double> chances;
    const mpq_class total = row.back();
    walks.each_walk(3, k, [&](const LatticeWalk& walk, const mpq_class& weight, int64_t sum) {
      if (!series.tally || sum == k) chances[walk] += mpq_class(weight / total).get_d();
    });
    with_each_engine(dice, runs, [&](const Runtime& runtime) {
      std::map<LatticeWalk, int> drawn;
      sample_walks(
          series, kSamples, seed, [&](const LatticeWalk& walk) { ++drawn[walk]; }, runtime);
      for (const auto& [walk, count] : drawn) ASSERT_TRUE(chances.contains(walk));
      for (const auto& [walk, chance] : chances)
        ASSERT_NEAR(drawn[walk], kSamples * chance, 4 + 5 * std::sqrt(kSamples * chance));
    });
  }
  for (const Engine engine : {Engine::layers, Engine::states, Engine::backtrack})
    EXPECT_GT(runs[engine], 0) << name_of(engine);
}

Series series_of(std::string_view steps, Series rest) {
  rest.vectors = parse_steps(steps).vectors;
  rest.step_names = parse_steps(steps).names;
  return rest;
}

void expect_engines_agree(const Series& walks, const Runtime& runtime) {
  const Sequence layered = sequence(walks, {}, runtime);
  const Sequence searched = sequence(walks, {}, {.engine = Engine::states});
  for (size_t n = 0; n < layered.size(); ++n) ASSERT_EQ(to_string(layered.at(n)), to_string(searched.at(n))) << n;
}

// Only long walks get far enough from a wall for their rows to be kept once.
TEST(Sequences, LongWalksInSpaceAgreeWithTheSearch) {
  for (int seed = 0; seed < 60 * test_scale() && !HasFailure(); ++seed) {
    Dice dice(seed);
    const size_t dimensions = dice.between(2, 4);
    Series walks{.length = "n", .offset = dice.pick<uint64_t>({0, 0, 4}), .terms = 30 / dimensions};
    walks.vectors.assign(dice.between(3, 5), std::vector<int64_t>(dimensions));
    for (size_t axis = 0; axis < dimensions; ++axis) {
      for (std::vector<int64_t>& step : walks.vectors) step[axis] = dice.between(-1, dice.percent(20) ? 2 : 1);
      walks.within.push_back("xyzu"[axis] + dice.pick<std::string>({">=0", ">=0", "<=1", ">=-5", "<=x+9", "!=1"}));
    }
    if (dice.percent(30)) walks.allow = {"dy < 1 or x % 3"};
    SCOPED_TRACE(seed);
    expect_engines_agree(walks, dice.runtime(Engine::layers));
  }
}

TEST(Sequences, LongTalliesMatchClosedForms) {
  const Series peaks =
      series_of("U=1,1 D=1,-1",
                {.goal = "2n,0", .within = {"y>=0"}, .offset = 1, .terms = 80, .tally = "ends('UD')", .k = "1..n"});
  for (const std::string& instruction_set : instruction_sets()) {
    for (const Arithmetic& arithmetic :
         {Arithmetic::exact(), Arithmetic::approximate(), Arithmetic::modulo(998'244'353)}) {
      const std::vector<Number> row = series(peaks, arithmetic, {.instruction_set = instruction_set}).back();
      mpz_class narayana = 1;
      for (int k = 1; k <= 80; ++k) {
        ASSERT_TRUE(equals(row.at(k - 1), narayana, arithmetic)) << k;
        narayana = narayana * (80 - k) * (81 - k) / k / (k + 1);
      }
    }
  }
  // A weight sends the same tally through scalar numbers. The long step reads a level from before the numbers widened.
  Series areas =
      series_of("1,1 1,-1 3,0", {.goal = "n,*", .within = {"0<=y<=4"}, .offset = 130, .terms = 2, .tally = "y"});
  const auto dense = series(areas);
  areas.weight = "1";
  const auto sparse = series(areas);
  ASSERT_EQ(dense[1].size(), sparse[1].size());
  for (size_t k = 0; k < dense[1].size(); ++k) ASSERT_EQ(to_integer(dense[1][k]), to_integer(sparse[1][k])) << k;
}

TEST(Sequences, SelfAvoidingWalksOnEveryThreadCount) {
  for (const unsigned threads : {1, 3}) {
    const Runtime runtime{.threads = threads, .engine = Engine::backtrack};
    const Series anywhere = series_of("4", {.length = "n", .terms = 12, .self_avoiding = true});
    EXPECT_EQ(to_string(sequence(anywhere, {}, runtime).at(11)), "120292");  // OEIS A001411
    const Series across =
        series_of("4", {.goal = "n,n", .within = {"0<=x<=n, 0<=y<=n"}, .terms = 5, .self_avoiding = true});
    EXPECT_EQ(to_string(sequence(across, {}, runtime).at(4)), "8512");  // OEIS A007764
  }
}

TEST(Sequences, LoopsMatterOnlyOnTheWayToTheGoal) {
  Series walks = series_of("E,N,S", {.goal = "n,0", .within = {"0<=y<=2"}, .terms = 4});
  EXPECT_NE(refusal_of([&] { series(walks); }).find("loop"), std::string::npos);
  walks.allow = {"y > 0 or dy == 0"};
  EXPECT_EQ(to_string(sequence(walks).at(3)), "1");
  walks.allow = {"not (ends('NS') or ends('SN'))"};
  EXPECT_EQ(to_string(sequence(walks).at(3)), "27");
}

TEST(Sequences, SaysWhyNoWalkCounts) {
  const auto cause = [](Series rest) { return why_no_walk(series_of("E,N", std::move(rest))).value_or("none"); };
  EXPECT_EQ(cause({.goal = "n,n"}), "none");
  EXPECT_EQ(cause({.goal = "n,n", .total = "0"}), "none");
  EXPECT_EQ(cause({.goal = "n,n", .within = {"y>x"}}), "the start is not --within the region");
  EXPECT_EQ(cause({.goal = "n,n+1", .within = {"y<=x"}}), "no walk stays --within the region");
  EXPECT_EQ(cause({.goal = "n,1", .allow = {"dy == 0"}}), "--allow bars a step of every walk");
  EXPECT_EQ(cause({.goal = "n,1", .accept = {"y == 0"}}), "--accept holds at the end of no walk");
  EXPECT_NE(cause({.goal = "n,n", .length = "2n+1"}).find("in --length steps"), std::string::npos);
}

}  // namespace
}  // namespace gridpaths::testing
