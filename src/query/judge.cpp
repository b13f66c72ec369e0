// The four puzzles are presets of count().
#include <algorithm>
#include <array>

#include "base/integers.hpp"
#include "base/message.hpp"
#include "base/text.hpp"
#include "gridpaths/count.hpp"
#include "model/moves.hpp"
#include "number/rings.hpp"
#include "query/strict.hpp"
#include "read/origin.hpp"

namespace gridpaths {
namespace {

struct Puzzle {
  std::string_view number, name;
  Problem (*problem)();
  std::optional<uint64_t> modulus;
  void (*check)(std::string_view input);
  std::optional<uint64_t> largest_answer;
};

Problem arrows() {
  return {.rule = Rule::arrows,
          .legend = {{'E', {kEast}}, {'S', {kSouth}}, {'B', {kEast, kSouth}}, {'X'}},
          .starts = {Cells::all()},
          .header = true};
}
Problem commute() { return {.turns = {.gap = 2}}; }
Problem downhill() { return {.rule = Rule::downhill, .header = true}; }
Problem jump() { return {.rule = Rule::jump, .header = true}; }

constexpr std::array<Puzzle, 4> kPuzzles = {
    {{"15924", "arrows", arrows, 1'000'000'009, check_arrows},
     {"5569", "commute", commute, 100'000, check_commute},
     {"1520", "downhill", downhill, std::nullopt, check_downhill, 1'000'000'000},
     {"1890", "jump", jump, std::nullopt, check_jump, INT64_MAX}}};

/// A grid for each line `w h`, up to `0 0`.
std::vector<Grid> street_plans(std::string_view text) {
  std::vector<Grid> grids;
  text = without_byte_order_mark(text);
  for (int64_t line = 1; !text.empty(); ++line) {
    const std::vector<std::string_view> words = words_of(take_line(text), " \t,;");
    if (words.empty()) continue;
    if (words.size() != 2)
      refuse_input("line ", line, ", column ", std::min<size_t>(words.size(), 2) + 1,
                   ": expected two numbers, w and h, but found ", words.size());
    if (words[0] == "0" && words[1] == "0") break;
    const auto side = [&](size_t column) {
      const std::optional<int64_t> value = parse_real(words[column]).value_or(0).whole_within(1, int64_t{1} << 62);
      if (!value) {
        refuse_input("line ", line, ", column ", column + 1, ": ", in_quotes(words[column]),
                     " is not a whole number from 1 to 2^62");
      }
      return *value;
    };
    const int64_t width = side(0);
    grids.push_back(Grid::empty(side(1), width));
  }
  if (grids.empty()) refuse_input("line 1, column 1: the input has no line of w and h");
  return grids;
}

}  // namespace

std::vector<Number> judge(std::string_view puzzle, const Grid& input, const Judging& judging, const Runtime& runtime) {
  const auto found =
      std::ranges::find_if(kPuzzles, [&](const Puzzle& one) { return one.number == puzzle || one.name == puzzle; });
  if (found == kPuzzles.end())
    refuse_usage(in_quotes(puzzle),
                 " is no puzzle; use 15924 or arrows, 5569 or commute, 1520 or downhill, 1890 or jump");
  const Problem problem = found->problem();
  const Arithmetic arithmetic =
      judging.arithmetic.value_or(found->modulus ? Arithmetic::modulo(to_mpz(*found->modulus)) : Arithmetic::exact());

  std::vector<Grid> grids{input};
  if (judging.strict || problem.rule == Rule::open) {
    if (!input.origin().bytes) refuse_usage("this puzzle, or --strict, needs the judge's own text");
    Job job(runtime);
    const Buffer<char> text = input.origin().bytes->all(job);
    if (judging.strict) found->check({text.data(), text.size()});
    if (problem.rule == Rule::open) grids = street_plans({text.data(), text.size()});
  }
  if (judging.strict && found->largest_answer) {
    const mpz_class answer = std::get<mpz_class>(count(input, problem, {}, runtime));
    if (answer > to_mpz(*found->largest_answer))
      refuse_input("--strict expects an answer of at most ", *found->largest_answer, ", but it is ",
                   in_quotes(answer.get_str()));
    return {as_number(answer, arithmetic)};
  }
  std::vector<Number> answers;
  answers.reserve(grids.size());
  for (const Grid& grid : grids) answers.push_back(count(grid, problem, arithmetic, runtime));
  return answers;
}

}  // namespace gridpaths
