// Each cell lists the moves that leave it.
#include <algorithm>
#include <array>

#include "base/message.hpp"
#include "base/sorted.hpp"
#include "base/text.hpp"
#include "model/moves.hpp"
#include "model/rule.hpp"

namespace gridpaths {
namespace {

constexpr size_t kMostLegendMoves = 64;
/// From ESRI's lowest bit to its highest.
constexpr std::array<Move, 8> kFlowDirections = {kEast, {1, 1}, kSouth, {1, -1}, kWest, {-1, -1}, kNorth, {-1, 1}};

std::vector<Arrow> legend_of(const Problem& problem) {
  if (!problem.legend.empty()) return problem.legend;
  std::vector<Arrow> legend{{'B', {kEast, kSouth}}, {'X'}};
  for (const std::u32string_view letters : {U"NESW", U"URDL", U"^>V<", U"\u2191\u2192\u2193\u2190"}) {
    for (size_t i = 0; i < letters.size(); ++i) legend.push_back({letters[i], {four_moves()[i]}});
  }
  return legend;
}

class Arrows : public CellRule {
 public:
  explicit Arrows(const RuleInput& input)
      : legend_(legend_of(input.problem)),
        standard_(input.problem.legend.empty()),
        raster_(input.source.shape().kind != Shape::Kind::text) {
    for (const Arrow& arrow : legend_) moves.insert(moves.end(), arrow.moves.begin(), arrow.moves.end());
    tidy_moves();
    if (moves.size() > kMostLegendMoves) refuse_limit("--legend: there can be at most ", kMostLegendMoves, " moves");
    // The grid may use only a part of the legend that goes forward, which a sweep can count.
    if (!common_direction(moves)) {
      moves.clear();
      sampled = !input.thorough;
      for (const Symbol& symbol : input.survey()) {
        if (const std::optional<Arrow> arrow = meaning(symbol))
          moves.insert(moves.end(), arrow->moves.begin(), arrow->moves.end());
      }
    }
    use_moves(input.problem, tidy_moves());
  }

  [[nodiscard]] Verdict interpret(const Symbol& symbol) const override {
    const std::optional<Arrow> arrow = meaning(symbol);
    if (!arrow || arrow->wall) return {arrow ? Verdict::Kind::wall : Verdict::Kind::invalid};
    uint64_t exits = 0;
    for (const Move move : arrow->moves) {
      const auto step = std::ranges::find(moves, move);
      if (step == moves.end() && sampled) throw Unforeseen();
      if (step == moves.end()) return {Verdict::Kind::invalid};
      exits |= uint64_t{1} << (step - moves.begin());
    }
    return {Verdict::Kind::free, exits};
  }

  [[nodiscard]] std::string complaint() const override {
    if (standard_)
      return "is not an arrow (N E S W, U R D L, ^ > v <, B, X, #, or ESRI's 0 to 255); correct it, or give a --legend";
    std::string letters;
    for (const Arrow& arrow : legend_) letters += encode_utf8(arrow.character);
    return join("is not one of the arrows ", in_quotes(letters), "; correct it");
  }

  [[nodiscard]] bool ignores_case(char32_t letter) const override { return !find(letter) || !find(letter ^ 0x20); }

 private:
  const std::vector<Move>& tidy_moves() {
    sort_distinct(moves);
    check_moves(moves, false, "--legend");
    sort_clockwise(moves);
    return moves;
  }

  [[nodiscard]] std::optional<Arrow> find(char32_t character) const {
    const auto arrow = std::ranges::find(legend_, character, &Arrow::character);
    return arrow == legend_.end() ? std::nullopt : std::optional(*arrow);
  }

  [[nodiscard]] std::optional<Arrow> meaning(const Symbol& symbol) const {
    if (symbol.is_number()) {
      // GIS tools mark a sink or a flat with a negative code, or with 255 where cells are bytes.
      if (standard_ && symbol.number.is_whole() && (symbol.number < 0 || (raster_ && symbol.number == 255)))
        return Arrow{};
      const std::optional<int64_t> code = symbol.number.whole_within(0, standard_ ? 255 : 9);
      if (!code) return std::nullopt;
      const auto number = static_cast<char32_t>(*code);
      if (!standard_) return find('0' + number);
      Arrow arrow;
      for (size_t bit = 0; bit < kFlowDirections.size(); ++bit) {
        if ((number >> bit & 1) != 0) arrow.moves.push_back(kFlowDirections[bit]);
      }
      return arrow;
    }
    if (std::optional<Arrow> arrow = find(symbol.character)) return arrow;
    if (is_letter(symbol.character)) return find(symbol.character ^ 0x20);
    return symbol.character == '#' ? std::optional(Arrow{.wall = true}) : std::nullopt;
  }

  std::vector<Arrow> legend_;
  bool standard_, raster_;
};

ReadHints hints(const Problem& problem) {
  ReadHints hints{.alphabet = problem.legend.empty() ? "#0123456789" : "#"};
  for (const Arrow& arrow : legend_of(problem)) {
    hints.alphabet += encode_utf8(arrow.character);
    if (is_letter(arrow.character)) hints.alphabet += static_cast<char>(arrow.character ^ 0x20);
  }
  return hints;
}

}  // namespace

extern const RuleKind kArrowsRule{"arrows", hints, [](const RuleInput& input) -> std::unique_ptr<CellRule> {
                                    return std::make_unique<Arrows>(input);
                                  }};

}  // namespace gridpaths
