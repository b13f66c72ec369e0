// Cells are free or walls: under `open` by their characters, and under `numbers` every number is free.
#include <algorithm>

#include "base/message.hpp"
#include "base/text.hpp"
#include "model/avoidance.hpp"
#include "model/moves.hpp"
#include "model/objective.hpp"
#include "model/rule.hpp"

namespace gridpaths {
namespace {

constexpr std::string_view kFree = ".0", kWalls = "#*@1", kMapFree = ".GS", kMapWalls = "@OTW";

std::vector<Symbol> symbols_of(std::string_view text) {
  const std::optional<std::u32string> characters = decode_utf8(text);
  if (!characters) refuse_usage("--wall-chars: ", in_quotes(text), " is not UTF-8");
  std::vector<Symbol> symbols;
  for (const char32_t c : *characters) symbols.push_back(Symbol::of_character(c));
  return symbols;
}

std::vector<Symbol> all_named_symbols(const Problem& problem) {
  std::vector<Symbol> symbols;
  for (const auto* const list : {&problem.starts, &problem.goals, &problem.walls}) {
    std::ranges::copy(named_symbols(*list), std::back_inserter(symbols));
  }
  return symbols;
}

/// Black, or the darker of two levels, is a wall.
Real image_threshold(const RuleInput& input) {
  constexpr size_t kMostListed = 8;
  std::vector<Symbol> levels = RuleInput{input.problem, input.source, input.job, true}.survey();
  std::ranges::sort(levels, {}, [](const Symbol& level) { return level.number.rounded; });
  if (levels.size() <= 2) return levels.size() == 2 ? levels[1].number : 1;
  constexpr std::string_view kAdvice = "; say with --threshold T below which level a pixel is a wall, such as ";
  if (levels.size() > kMostListed) {
    refuse_input("the image has many grey levels, such as ", levels.front().text(), " and ", levels.back().text(),
                 kAdvice, "--threshold ",
                 number_text(std::ceil((levels.front().number.rounded + levels.back().number.rounded) / 2)));
  }
  // A level in between often means something of its own, such as the unknown space of a robot's map.
  std::vector<std::string> texts(levels.size());
  std::ranges::transform(levels, texts.begin(), &Symbol::text);
  refuse_input("the image has the grey levels ", listed(texts), kAdvice, "--threshold ", texts.back(),
               " to free only the lightest");
}

/// Cells that were stored as floats were rounded, so the threshold is rounded alike: 0.7 is not below 0.7.
Real threshold_as_stored(Real threshold, const RuleInput& input) {
  const Shape::Kind kind = input.source.shape().kind;
  bool single = false;
  if (kind == Shape::Kind::array || kind == Shape::Kind::raster)
    for_each_band(input.source, 1, input.job, [&](const Band& band) { single = band.single_precision; });
  return single ? static_cast<float>(threshold) : threshold;
}

std::vector<Move> default_moves(const Problem& problem, bool map) {
  if (avoids_cells(problem)) return four_moves();
  if (!seeks_least(problem)) return {kEast, kSouth};
  return map ? eight_moves() : four_moves();
}

class Open : public CellRule {
 public:
  explicit Open(const RuleInput& input) {
    const Problem& problem = input.problem;
    const Shape::Kind kind = input.source.shape().kind;
    map_ = kind == Shape::Kind::map;
    use_moves(problem, default_moves(problem, map_));
    all_numbers_alike = kind == Shape::Kind::empty || kind == Shape::Kind::image || cells_are_numbers(problem);
    if (kind == Shape::Kind::image && problem.wall_chars)
      refuse_usage("--wall-chars has no meaning for an image; use --threshold");
    if (kind == Shape::Kind::image && !cells_are_numbers(problem)) threshold = image_threshold(input);
    if (problem.threshold && kind != Shape::Kind::empty) threshold = threshold_as_stored(*problem.threshold, input);
    if (all_numbers_alike) return;
    rest_free_ = problem.wall_chars.has_value();
    walls_ = symbols_of(problem.wall_chars.value_or(std::string(map_ ? kMapWalls : kWalls)));
    free_ = all_named_symbols(problem);
    for (const char c : map_ ? kMapFree : kFree) free_.push_back(Symbol::of_character(c));
  }

  [[nodiscard]] Verdict interpret(const Symbol& symbol) const override {
    using Kind = Verdict::Kind;
    if (all_numbers_alike)
      return {!symbol.is_number() ? Kind::invalid : symbol.number < threshold ? Kind::wall : Kind::free};
    if (std::ranges::find(walls_, symbol) != walls_.end()) return {Kind::wall};
    if (std::ranges::find(free_, symbol) != free_.end()) return {Kind::free};
    return {rest_free_ && symbol.character != U'\uFFFD' ? Kind::free : Kind::invalid};
  }

  [[nodiscard]] std::string complaint() const override {
    if (all_numbers_alike) return CellRule::complaint();
    if (rest_free_) return "is not a character in UTF-8; save the file as UTF-8";
    return join("is neither free (", map_ ? ". G S" : ". 0", ") nor a wall (", map_ ? "@ O T W" : "# * @ 1",
                "); list the walls with --wall-chars, or pick another --rule");
  }

 private:
  std::vector<Symbol> walls_, free_;
  bool map_ = false, rest_free_ = false;
};

ReadHints hints(const Problem& problem) {
  if (problem.threshold) return {.numbers = true, .clear_is_white = true};
  ReadHints hints{.alphabet = problem.wall_chars.value_or(join(kFree, kWalls)),
                  .any_character = problem.wall_chars.has_value(),
                  .clear_is_white = true,
                  .spaces_may_be_cells = problem.wall_chars.has_value()};
  for (const Symbol& symbol : all_named_symbols(problem)) hints.alphabet += symbol.text();
  return hints;
}

std::unique_ptr<CellRule> make(const RuleInput& input) { return std::make_unique<Open>(input); }

}  // namespace

extern const RuleKind kOpenRule{"open", hints, make};
extern const RuleKind kNumbersRule{"numbers", [](const Problem& /*problem*/) { return ReadHints{.numbers = true}; },
                                   make};

}  // namespace gridpaths
