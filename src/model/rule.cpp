#include "model/rule.hpp"

#include <algorithm>
#include <array>

#include "base/message.hpp"
#include "read/text/fields.hpp"

namespace gridpaths {

extern const RuleKind kOpenRule, kArrowsRule, kJumpRule, kDownhillRule, kUphillRule;

std::span<const RuleKind* const> rule_kinds() {
  static constexpr std::array kKinds = {&kOpenRule, &kArrowsRule, &kJumpRule, &kDownhillRule, &kUphillRule};
  return kKinds;
}

void CellRule::use_moves(const Problem& problem, const std::vector<Move>& defaults) {
  moves = problem.moves.empty() ? defaults : problem.moves;
  for (size_t move = 0; move < moves.size(); ++move) steps.push_back({moves[move], move});
}

std::vector<Symbol> RuleInput::survey() const {
  constexpr int64_t kSampleCells = 1 << 13;
  constexpr size_t kMostSymbols = 300;
  const Shape& shape = source.shape();
  const int64_t rows = thorough && shape.kind != Shape::Kind::empty
                           ? shape.rows
                           : std::clamp<int64_t>(kSampleCells / shape.cols, 1, shape.rows);
  std::vector<Symbol> symbols;
  const auto note = [&](const Symbol& symbol) {
    if (!symbol.is_no_data() && std::ranges::find(symbols, symbol) == symbols.end()) symbols.push_back(symbol);
  };
  for_each_band(source, rows, job, [&](const Band& band) {
    std::array<bool, 256> seen{};
    for (int64_t row = 0; row < band.rows; ++row) {
      if (band.has_bytes()) {
        for (const uint8_t byte : std::span(band.byte_rows[row], band.cols)) seen[byte] = true;
        continue;
      }
      for (int64_t col = 0; col < band.cols && symbols.size() < kMostSymbols; ++col) {
        const int byte = band.as_byte(row * band.cols + col);
        if (byte < 0 || !std::exchange(seen[byte], true)) note(band.at(row, col));
      }
    }
    for (size_t byte = 0; band.has_bytes() && byte < seen.size(); ++byte) {
      if (seen[byte]) note(band.symbol_of(byte));
    }
  });
  return symbols;
}

Symbol named_symbol(std::string_view text) {
  const std::optional<Symbol> symbol = parse_field(text, ' ');
  if (!symbol) refuse_usage("value: takes a number or one character, not ", in_quotes(text));
  return *symbol;
}

}  // namespace gridpaths
