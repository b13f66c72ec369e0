#include "model/rule.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "base/message.hpp"
#include "base/text.hpp"
#include "read/text/fields.hpp"

namespace gridpaths {

extern const RuleKind kOpenRule, kArrowsRule, kJumpRule, kDownhillRule, kUphillRule, kNumbersRule;

namespace {

/// With --values, text holds characters, whatever the rule makes of their numbers.
void expect_values(const Problem& problem, ReadHints& hints) {
  if (problem.rule == Rule::arrows) refuse_usage("--values has no meaning with --rule arrows; use --legend");
  if (problem.wall_chars) refuse_usage("--wall-chars has no meaning with --values; list each wall there, as in X=wall");
  hints = {.alphabet = "0123456789", .header = hints.header, .ragged = hints.ragged, .skip = hints.skip};
  std::set<char32_t> listed;
  const auto add = [&](const CellValue& value) {
    if (!listed.insert(value.character).second) return false;
    hints.values.push_back(value);
    hints.alphabet += encode_utf8(value.character);
    return true;
  };
  for (const CellValue& value : problem.values) {
    if (!add(value)) refuse_usage("--values: ", in_quotes(encode_utf8(value.character)), " has two entries");
  }
  if (problem.digits) add({'.'});
  for (const Symbol& wall : named_symbols(problem.walls)) {
    if (wall.character != 0) add({wall.character});
  }
  hints.spaces_may_be_cells = listed.contains(' ');
}

}  // namespace

std::span<const RuleKind* const> rule_kinds() {
  static constexpr std::array kKinds = {&kOpenRule,     &kArrowsRule, &kJumpRule,
                                        &kDownhillRule, &kUphillRule, &kNumbersRule};
  return kKinds;
}

Rule rule_of(const Problem& problem) {
  return problem.rule == Rule::open && !problem.values.empty() ? Rule::numbers : problem.rule;
}

const RuleKind& kind_of(const Problem& problem) { return *rule_kinds()[static_cast<size_t>(rule_of(problem))]; }

bool cells_are_numbers(const Problem& problem) { return has_costs(problem) || kind_of(problem).hints(problem).numbers; }

ReadHints read_hints(const Problem& problem) {
  ReadHints hints = has_costs(problem) ? ReadHints{.numbers = true} : kind_of(problem).hints(problem);
  hints.header = problem.header;
  hints.digits = problem.digits && hints.numbers;
  hints.ragged = problem.ragged;
  hints.skip = problem.skip;
  for (const Symbol& wall : named_symbols(problem.walls)) {
    if (hints.numbers && is_letter(wall.character)) hints.alphabet += wall.text();
  }
  if (!problem.values.empty()) expect_values(problem, hints);
  return hints;
}

std::unique_ptr<CellRule> make_rule(const RuleInput& input) {
  std::unique_ptr<CellRule> rule = kind_of(input.problem).make(input);
  rule->infinity_is_wall = has_costs(input.problem);
  rule->named_walls = named_symbols(input.problem.walls);
  return rule;
}

Verdict CellRule::read(const Symbol& symbol) const {
  if (symbol.is_no_data() || (infinity_is_wall && symbol.number == HUGE_VAL)) return {Verdict::Kind::wall};
  const Verdict verdict = interpret(symbol);
  // A cell that was stored as a float is named by the decimal that it was rounded from.
  const auto names = [&](const Symbol& named) {
    return named == symbol || (named.is_number() && symbol == Symbol::of_number(static_cast<float>(named.number)));
  };
  const bool excused = verdict.kind == Verdict::Kind::invalid && std::ranges::any_of(named_walls, names);
  return excused ? Verdict{Verdict::Kind::wall} : verdict;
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

std::vector<Symbol> named_symbols(const std::vector<Cells>& list) {
  std::vector<Symbol> symbols;
  for (const Cells& cells : list) {
    if (cells.kind == Cells::Kind::value) symbols.push_back(named_symbol(cells.text));
  }
  return symbols;
}

}  // namespace gridpaths
