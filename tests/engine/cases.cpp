#include "cases.hpp"

#include <cmath>

#include "base/integers.hpp"
#include "words/moves.hpp"

namespace gridpaths::testing {

double test_scale() {
  const char* const scale = std::getenv("GRIDPATHS_TEST_SCALE");
  return scale == nullptr ? 1 : std::strtod(scale, nullptr);
}

std::vector<Move> moves_named(std::string_view text) { return parse_moves(text, Axes::down_right); }

std::vector<std::optional<Engine>> engine_choices() {
  return {std::nullopt,   Engine::formula, Engine::sweep, Engine::scan, Engine::wave,   Engine::flow,
          Engine::layers, Engine::hops,    Engine::power, Engine::rows, Engine::states, Engine::dijkstra};
}

Turns Dice::turns(const std::vector<Move>& moves) {
  Turns turns;
  if (percent(50)) return turns;
  if (percent(35)) turns.gap = between(0, 6);
  if (percent(30)) turns.max_turns = between(0, 4);
  if (percent(25)) turns.max_run = between(0, 4);
  if (percent(25)) turns.heading = percent(80) ? pick(moves) : Move{-1, 0};
  while (percent(25)) {
    turns.forbid.push_back({pick(moves)});
    while (percent(65)) turns.forbid.back().push_back(pick(moves));
  }
  return turns;
}

Arithmetic Dice::arithmetic() {
  if (percent(50)) return percent(60) ? Arithmetic::exact() : Arithmetic::approximate();
  const mpz_class word = mpz_class(1) << 64;
  return Arithmetic::modulo(pick<mpz_class>(
      {1, 2, 7, 12, 100'000, 1'000'000'007, 1U << 31, (1U << 31) + 11, word / 2 + 3, word - 59, word - 1, word}));
}

Runtime Dice::runtime(std::optional<Engine> engine) {
  return {
      .threads = static_cast<unsigned>(between(1, 3)), .instruction_set = pick(instruction_sets()), .engine = engine};
}

Case Dice::grid(Rule rule, int64_t rows, int64_t cols, int64_t walls) {
  Case made{.problem = {.rule = rule, .header = true}};
  const int64_t arrows = pick<int64_t>({1 | 4, 1 | 2 | 4 | 8, 1 | 4 | 16 | 64, 255}),
                longest = pick<int64_t>({2, 3, 9, 30});
  const bool decimals = percent(30);
  for (int64_t row = 0; row < rows; ++row) {
    made.cells.emplace_back();
    for (int64_t col = 0; col < cols; ++col) {
      const int64_t fall = 2 * (rows + cols - row - col),
                    height = (rule == Rule::uphill ? 2 * (row + col) : fall) + between(5, 8);
      std::string word =
          decimals ? std::to_string(height / 10) + '.' + std::to_string(height % 10) : std::to_string(height);
      if (rule == Rule::open) word = ".";
      if (rule == Rule::arrows)
        word = std::to_string((between(0, 255) | (rows > 9 || percent(50) ? between(0, 255) : 0)) & arrows);
      if (rule == Rule::jump) word = std::to_string(percent(3) ? 0 : between(1, percent(50) ? 2 : longest));
      made.cells.back().push_back(!percent(walls) ? word : rule == Rule::open ? "#" : "nan");
    }
  }
  if (rule >= Rule::downhill && rows < 9 && percent(25))
    made.problem.by = static_cast<long double>(static_cast<double>(between(1, 3)) / (decimals ? 10 : 1));
  return made;
}

std::vector<Cells> Dice::ends(const Case& in) {
  std::vector<Cells> list;
  while (percent(45)) {
    const Cell at = cell(in);
    const std::string& word = in.cells[at.row][at.col];
    list.push_back(pick<Cells>({Cells::all(), Cells::row(at.row), Cells::col(at.col - in.cols()),
                                Cells::cell(at.row, at.col), Cells::cell(at.row - in.rows(), at.col)}));
    if (std::isdigit(word[0]) != 0 && percent(20)) list.back() = Cells::value(word);
  }
  return list;
}

Case Dice::small(bool shortest) {
  const Rule rule =
      pick<Rule>({Rule::open, Rule::open, Rule::open, Rule::arrows, Rule::jump, Rule::downhill, Rule::uphill});
  const bool empty = rule == Rule::open && percent(40);
  Case made = grid(rule, between(1, 5), between(1, 5), empty ? 0 : 10);
  made.empty = empty;
  Problem& problem = made.problem;
  std::vector<Move> moves = moves_named(pick<std::string>(
      {"E,S", "E,S", "S,E", "E,S,SE", "N,W", "SW,E,S", "NE,E,SE", "4", "4", "8", "knight", "1,2 2,1", "0,1 0,2 1,0",
       "0,0 E S", "E,W,S", "N,E", "2,0 0,1 -1,-1", "8 knight", "4 1,2 2,1 1,3 2,3 1,-1"}));
  if (shortest) std::erase(moves, Move{});
  if (rule != Rule::arrows) problem.moves = moves;
  problem.slide =
      rule == Rule::open && std::ranges::find(moves, Move{}) == moves.end() && moves[1] != Move{0, 2} && percent(25);
  if (percent(30)) problem.cut_corners = percent(50);
  problem.starts = ends(made);
  problem.goals = ends(made);
  while (percent(25)) problem.walls.push_back({Cells::Kind::cell, cell(made)});
  while (percent(18)) problem.vias.push_back(cell(made));
  while (percent(20)) {
    const Cell from = cell(made);
    const Move way = pick(moves);
    const Cell to{from.row + way.down, from.col + way.right};
    if (to.row >= 0 && to.row < made.rows() && to.col >= 0 && to.col < made.cols())
      problem.closed.emplace_back(to, from);
  }
  problem.stop_at_goal = percent(15);
  problem.turns = turns(moves);
  if (percent(shortest ? 20 : 45)) {
    const auto most = static_cast<uint64_t>(between(0, 7));
    problem.length = {percent(50) ? most : between(0, static_cast<int64_t>(most)), most};
  }
  problem.shortest = shortest;
  problem.overall = shortest && percent(30);
  if (shortest && percent(60)) problem.metric = percent(50) ? Metric::moves : Metric::length;
  if (shortest && !empty && rule == Rule::open && percent(35)) {
    problem.metric = Metric::cost;
    for (auto& row : made.cells) {
      for (std::string& word : row)
        word = word == "#" ? "nan" : pick<std::string>({"1", "1", "1.1", "1.2", "1.3", "2"});
    }
  }
  return made;
}

::testing::AssertionResult equals(const Number& found, const mpz_class& expected, const Arithmetic& arithmetic) {
  bool same = false;
  if (const auto* const approx = std::get_if<Approx>(&found)) {
    long exponent = 0;
    const double mantissa = mpz_get_d_2exp(&exponent, expected.get_mpz_t());
    same = arithmetic.kind == Arithmetic::Kind::approximate &&
           std::abs(std::ldexp(approx->mantissa, static_cast<int>(approx->exponent - exponent)) - mantissa) <=
               1e-11 * mantissa;
  } else {
    const mpz_class modulus = arithmetic.modulus == 0 ? mpz_class(mpz_class(1) << 64) : to_mpz(arithmetic.modulus);
    same = std::get<mpz_class>(found) == (arithmetic.kind == Arithmetic::Kind::exact ? expected : expected % modulus);
  }
  if (same) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << to_string(found) << " for " << expected.get_str() << ", in arithmetic "
                                       << static_cast<int>(arithmetic.kind) << ' ' << arithmetic.modulus;
}

std::string refusal_of(const std::function<void()>& call) {
  try {
    call();
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

bool if_engine_applies(const std::function<void()>& check) {
  const std::string refusal = refusal_of(check);
  EXPECT_TRUE(refusal.empty() || refusal.starts_with("--engine")) << refusal;
  return refusal.empty();
}

}  // namespace gridpaths::testing
