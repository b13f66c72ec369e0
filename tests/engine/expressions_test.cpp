// The expression language by itself. tests/command/test_expressions.py compares it with Python.
#include <gtest/gtest.h>

#include <array>
#include <random>
#include <string>
#include <vector>

#include "base/message.hpp"
#include "base/wide.hpp"
#include "expr/analysis.hpp"
#include "expr/batch.hpp"
#include "expr/parse.hpp"
#include "expr/program.hpp"
#include "gridpaths/runtime.hpp"

namespace gridpaths::expr {
namespace {

enum Slot { kX, kY, kN, kMove, kSlots };

/// half(v) faults on odd numbers.
struct Halver : Host {
  [[nodiscard]] Result call(int /*function*/, const int64_t* args) const override {
    return args[0] % 2 == 0 ? Result{{args[0] / 2 % 100}} : Result{.fault = Fault::no_data};
  }
};

Scope test_scope() {
  Scope scope{
      .names = {{"x", variable(kX)}, {"y", variable(kY)}, {"n", variable(kN)}, {"move", variable(kMove, Type::text)}},
      .barred = {{"prev", "is known only in a move"}}};
  scope.functions["half"] = {{Type::whole}, [](std::vector<Expr> args) {
                               return call(0, std::move(args), Type::whole, {-99, 99});
                             }};
  scope.texts->number("NE");
  scope.texts->number("SE");
  return scope;
}

Expr tree_of(std::string_view text, Want want = Want::anything) { return parse(text, test_scope(), want, "--allow"); }

std::string shown(const Result& result) {
  if (result.fault != Fault::none) return std::string(describe(result.fault));
  return join(result.value.numerator, result.value.denominator == 1 ? "" : join('/', result.value.denominator));
}

std::string value_of(const Expr& tree, const int64_t* slots) {
  const Halver host;
  return shown(Program(tree).run(slots, &host));
}

TEST(Expressions, MeanWhatPythonDoes) {
  const std::array<int64_t, kSlots> slots{7, -2, 0, -1};
  // clang-format off
  const std::vector<std::pair<const char*, const char*>> cases = {
      {"x // y", "-4"}, {"x % y", "-1"}, {"-x % 3", "2"}, {"x / y", "-7/2"}, {"0.1 + 0.2 == 0.3", "1"}, {"-y ** 2", "-4"},
      {"2 ** y", "1/4"}, {"2 ** 3 ** 2", "512"}, {"n or x and y", "-2"}, {"n and 1 // n", "0"}, {"y < n < x != 7", "0"},
      {"not x >> 1 & 1", "0"}, {"1 << x - 5 | 1", "5"}, {"[1, 5, 9][y]", "5"}, {"[x, y, 0.5][y]", "-2"},
      {"[[1, 2], [3, 4], [5, 6]][y][x - 7]", "3"}, {"['ab', 'cd'][n][y] == 'a'", "1"}, {"(x, y) in ((0, 0), (7, -2))", "1"},
      {"x not in (1, n + 7)", "0"}, {"move in 'ONE'", "1"}, {"'E' in move", "1"}, {"'' in move", "1"},
      {"'N' < move < 'NF' < 'O'", "1"}, {"ord('AB'[n])", "65"}, {"max(x, y, 7.5)", "15/2"}, {"gcd(x * 6, -4)", "2"},
      {"1 if n else 2 if y else 3", "2"}, {"2x**2 + 3(y + 1)", "95"}, {"x % 2y", "-1"}, {"x = 7", "1"}, {"1e3 + 2.5e-1", "4001/4"},
      {"X \u2265 \u22123 AND Y \u2264 0 && True || n", "1"}, {"0x1F + 0b11 + 1_000 + 0x", "1034"}, {"3.5 % y", "-1/2"},
      {"x / n", "divides by zero"}, {"x ** 23", "overflows 64 bits"}, {"1 << 9x", "overflows 64 bits"},
      {"x >> y", "shifts by a negative number"}, {"'ab'[x]", "has an index out of range"}, {"[1 // n, 2][1]", "divides by zero"},
      {"x / 2 & 1", "has a fraction where it needs a whole number"}, {"half(y) + half(x)", "reads a cell that has no value"}};
  // clang-format on
  for (const auto& [text, expected] : cases) EXPECT_EQ(value_of(tree_of(text), slots.data()), expected) << text;
  EXPECT_EQ(value_of(tree_of("x > 0 or n, y > 0", Want::conditions), slots.data()), "0");
  EXPECT_EQ(value_of(tree_of("move and x", Want::condition), slots.data()), "1");
}

TEST(Expressions, RefusalsPointAtThePlace) {
  std::string long_sum = "x";
  for (uint32_t i = 0; i < kMostDepth; ++i) long_sum += "+x";
  const std::vector<std::pair<std::string, const char*>> cases = {{"x + hieght", "character 5"},
                                                                  {"x + move", "character 3"},
                                                                  {"move == 1", "mixed"},
                                                                  {"(x + 1", "ends where )"},
                                                                  {"x y", "character 3"},
                                                                  {"prev", "only in a move"},
                                                                  {"'ab", "never closed"},
                                                                  {"1e19", "64 bits"},
                                                                  {"1/2x", "two ways"},
                                                                  {"sqrt(x)", "no function"},
                                                                  {"x, y", "comma"},
                                                                  {"", "empty"},
                                                                  {std::string(1000, '('), "nest"},
                                                                  {std::string(1000, '-'), "nest"},
                                                                  {long_sum, "deep"},
                                                                  {std::string(kMostBytes + 1, ' '), "bytes"}};
  for (const auto& [text, expected] : cases) {
    try {
      tree_of(text);
      ADD_FAILURE() << text;
    } catch (const Error& error) {
      EXPECT_NE(std::string(error.what()).find(expected), std::string::npos) << error.what();
    }
  }
}

TEST(Expressions, FindLinearFormsInAnySpelling) {
  const Linear form = linear_form(tree_of("2*(x+1) - (y - n)/2 + 0*x")).value_or(Linear{});
  EXPECT_EQ(form.factors, (std::map<int, int64_t>{{kX, 4}, {kY, -1}, {kN, 1}}));
  EXPECT_EQ(form.constant, 4);
  EXPECT_EQ(form.denominator, 2);
  EXPECT_FALSE(linear_form(tree_of("x*y")));
  EXPECT_EQ(linear_cases(tree_of("abs(x - y) <= 2")).value_or(LinearCases{}).size(), 1);
  EXPECT_EQ(conjuncts(tree_of("0 <= y <= n, not (x < 0 or x > 9)", Want::conditions)).size(), 4);
}

TEST(Expressions, FindTheModulusThatATrackerNeeds) {
  const auto modulus = [](std::string_view next, std::string_view reader) {
    return sufficient_modulus(kX, tree_of(next), {tree_of(reader)}).value_or(0);
  };
  EXPECT_EQ(modulus("x + y", "x % 50 == 0"), 50);
  EXPECT_EQ(modulus("x + (y == x % 3)", "(x + y) % 2"), 6);
  EXPECT_EQ(modulus("3 * x ^ y if n else 0", "x & 5"), 8);
  EXPECT_EQ(modulus("x ^ y", "x % 3"), 0);
  EXPECT_EQ(modulus("x // 2", "x % 2"), 0);
  EXPECT_EQ(modulus("x + 1", "x % 2 or x > 9"), 0);
  EXPECT_EQ(modulus("x * y", "y"), 0);
}

class RandomText {
 public:
  explicit RandomText(uint64_t seed) : random_(seed) {}

  int64_t between(int64_t least, int64_t most) { return std::uniform_int_distribution<int64_t>(least, most)(random_); }

  std::string number(int depth) {
    if (depth == 0) return any({"x", "y", "n", "x", "y", "0", "1", "2", "3", "-1", "7", "40", "(move == 'NE')"});
    const std::string a = number(depth - 1);
    const std::string b = number(static_cast<int>(between(0, depth - 1)));
    switch (between(0, 11)) {
      case 0:
        return join(any({"(-", "(~", "(not ", "abs(", "sign(", "half(", "(0.5*", "(1.25+"}), a, ')');
      case 1:
        return join(any({"min(", "max(", "gcd("}), a, ',', b, ')');
      case 2:
        return join('(', a, " if ", number(depth - 1), " else ", b, ')');
      case 3:
        return join(any({"[3,-1,4,1,5]", "[x,2,y]", "[0.5,2]"}), '[', a, ']');
      case 4:
        return join('(', a, any({" in (1,2,3,7,-2))", " not in (x,0))", "%3)", "//7)", "%4)", "//2)", "/3)", "**2)"}));
      case 5:
      case 6:
        return join('(', a, any({"<", "<=", ">", ">=", "==", "!=", " and ", " or "}), b, ')');
      default:
        return join('(', a, any({"+", "-", "*", "+", "-", "*", "/", "//", "%", "**(", "&", "|", "^", "<<", ">>"}, b),
                    ')');
    }
  }

 private:
  std::string any(const std::vector<std::string>& words, const std::string& then = "") {
    const std::string& word = words[between(0, std::ssize(words) - 1)];
    return word == "**(" ? join("**sign(", then, ')') : word + then;
  }

  std::mt19937_64 random_;
};

/// Folding, lifting, linear cases and vector lanes must all agree with a plain run of the tree without ranges.
TEST(Expressions, EveryFormAgrees) {
  constexpr size_t kLanes = 70;
  const Halver host;
  for (uint64_t seed = 0; seed < 3000; ++seed) {
    RandomText random(seed);
    const std::string text = random.number(1 + static_cast<int>(seed % 4));
    SCOPED_TRACE(text);
    const int64_t reach = std::array<int64_t, 5>{3, 9, 180, 46'000, 4'000'000'000}[seed % 5];
    const Interval range{seed % 3 == 0 ? 0 : -reach, reach};
    const int64_t first_y = random.between(-50, 5);
    const int64_t n = random.between(range.least, range.most);
    const Expr plain = tree_of(text);
    const Expr narrowed = narrow(plain, {{kX, range}, {kY, {first_y, first_y + 69}}, {kN, range}, {kMove, {-2, 100}}});
    Lifter lifter([](const Node& node) { return node.op == Op::variable && node.id != kY; }, kSlots);
    const Expr rest = lifter.lift(narrowed);
    const std::optional<LinearCases> cases = linear_cases(narrowed);

    std::vector<int64_t> xs;
    std::vector<int16_t> moves;
    std::vector<std::string> expected;
    const Program program(plain);
    for (size_t lane = 0; lane < kLanes; ++lane) {
      xs.push_back(lane == 0 ? range.least : lane == 1 ? range.most : random.between(range.least, range.most));
      moves.push_back(static_cast<int16_t>(random.between(-2, 0)));
      std::vector<int64_t> slots{xs.back(), first_y + static_cast<int64_t>(lane), n, moves.back()};
      const Result result = program.run(slots.data(), &host);
      expected.push_back(shown(result));
      if (lane >= 8) continue;
      ASSERT_EQ(value_of(narrowed, slots.data()), expected.back());
      ASSERT_EQ(value_of(substitute(plain, {{kX, constant(slots[kX])}}), slots.data()), expected.back());
      slots.resize(lifter.end_slot());
      for (const Lifter::Part& part : lifter.parts())
        Lifter::store(part, Program(part.tree).run(slots.data(), &host), slots.data());
      ASSERT_EQ(value_of(rest, slots.data()), expected.back());
      ASSERT_TRUE(result.fault == Fault::none || narrowed->may_fault);
      if (result.fault != Fault::none) continue;
      ASSERT_TRUE(narrowed->range.contains(result.value.numerator / result.value.denominator));
      const auto holds = [&](const Linear& form) {
        Int128 sum = form.constant;
        for (const auto& [slot, factor] : form.factors) sum += Int128{factor} * slots[slot];
        return sum >= 0;
      };
      const auto all_hold = [&](const std::vector<Linear>& forms) { return std::ranges::all_of(forms, holds); };
      ASSERT_TRUE(!cases || std::ranges::any_of(*cases, all_hold) == (result.value.numerator != 0));
    }

    const std::array columns{Column::of(xs.data()), Column::ramp(first_y), Column::same(n), Column::of(moves.data())};
    for (const std::string& name : instruction_sets()) {
      std::array<int64_t, kLanes> values{};
      std::array<int64_t, kLanes> denominators{};
      std::array<Fault, kLanes> faults{};
      std::array<uint8_t, kLanes> mask{};
      Batch batch(narrowed, choose_isa(name), &host);
      batch.evaluate(columns, kLanes, values.data(), faults.data(), denominators.data());
      batch.test(columns, kLanes, mask.data());
      for (size_t lane = 0; lane < kLanes; ++lane) {
        ASSERT_EQ(shown({{values[lane], denominators[lane]}, faults[lane]}), expected[lane])
            << name << " lane " << lane;
        ASSERT_EQ(mask[lane], values[lane] != 0);
      }
    }
  }
}

TEST(Expressions, BatchesRunPastOneChunk) {
  constexpr size_t kLanes = 10'001;
  const Expr tree = narrow(tree_of("(x + n) % 7 + 6 // (x - 9000)"), {{kX, {0, kLanes}}, {kN, {0, 9}}});
  const std::array columns{Column::ramp(0), Column::same(0), Column::same(4)};
  std::vector<int32_t> values(kLanes);
  std::vector<Fault> faults(kLanes, Fault::index);
  ASSERT_TRUE(Batch(tree, choose_isa("")).evaluate(columns, kLanes, values.data(), faults.data()));
  for (size_t lane = 0; lane < kLanes; ++lane) {
    const std::array<int64_t, 3> slots{static_cast<int64_t>(lane), 0, 4};
    ASSERT_EQ(shown({{values[lane]}, faults[lane]}), value_of(tree, slots.data()));
  }
}

}  // namespace
}  // namespace gridpaths::expr
