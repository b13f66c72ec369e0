#include "model/selection.hpp"

#include <algorithm>

#include "base/message.hpp"
#include "base/sorted.hpp"
#include "base/text.hpp"

namespace gridpaths {
namespace {

template <class T, class Matches>
bool mark_where(const T* cells, int64_t size, uint8_t* plane, uint8_t bit, Matches matches) {
  uint8_t any = 0;
  for (int64_t i = 0; i < size; ++i) {
    const uint8_t found = matches(cells[i]) ? bit : 0;
    plane[i] |= found;
    any |= found;
  }
  return any != 0;
}

bool mark_symbol(const Band& band, Symbol symbol, uint8_t* plane, uint8_t bit) {
  const int64_t size = band.rows * band.cols;
  if (band.has_bytes()) {
    bool any = false;
    for (int byte = 0; byte < 256; ++byte) {
      if (band.symbol_of(byte) != symbol) continue;
      for (int64_t row = 0; row < band.rows; ++row) {
        any |= mark_where(band.byte_rows[row], band.cols, plane + row * band.cols, bit,
                          [=](uint8_t cell) { return cell == byte; });
      }
    }
    return any;
  }
  if (band.type == Band::Type::whole) {
    int32_t code = 0;
    return Band::store(symbol, code) &&
           mark_where(band.cells<int32_t>(), size, plane, bit, [=](int32_t cell) { return cell == code; });
  }
  const auto same = [](double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); };
  if (band.type == Band::Type::wide) {
    Real code;
    Band::store(symbol, code);
    return mark_where(band.cells<Real>(), size, plane, bit,
                      [=](Real cell) { return same(cell.rounded, code.rounded) && cell.rest == code.rest; });
  }
  if (band.single_precision) symbol.number = static_cast<float>(symbol.number);
  double code = 0;
  return Band::store(symbol, code) &&
         mark_where(band.cells<double>(), size, plane, bit, [=](double cell) { return same(cell, code); });
}

}  // namespace

Cell Numbering::resolve(Cell given, bool from_end, std::string_view option) const {
  const auto index = [&](int64_t number, int64_t size) {
    return number < 0 && from_end ? size + number : number < 0 ? -1 : number - base;
  };
  const int64_t row = index(given.row, rows);
  const Cell cell{row, index(given.col, row_lengths && row >= 0 && row < rows ? (*row_lengths)[row] : cols)};
  if (cell.row >= 0 && cell.row < rows && cell.col >= 0 && cell.col < cols) return cell;
  refuse_input(
      option, ": ", given.row, ',', given.col, " is outside the grid, whose cells run from ", text({}), " to ",
      text({rows - 1, cols - 1}),
      !from_end && std::min(given.row, given.col) < 0 ? "; only --start, --goal and --via count from the end" : "");
}

std::string Numbering::text(Cell cell) const { return join(shown(cell).row, ',', shown(cell).col); }

Selection::Selection(const std::vector<Cells>& named, const Numbering& numbering, std::string option,
                     const CellRule& rule)
    : option_(std::move(option)) {
  const bool from_end = option_ != "--wall";
  for (const Cells& some : named) {
    switch (some.kind) {
      case Cells::Kind::cell:
        cells.push_back(numbering.resolve(some.at, from_end, option_));
        break;
      case Cells::Kind::all:
        all = true;
        break;
      case Cells::Kind::row:
        rows.push_back(
            numbering.resolve({some.at.row, numbering.base}, from_end, join(option_, " row:", some.at.row)).row);
        break;
      case Cells::Kind::col:
        cols.push_back(Numbering{numbering.rows, numbering.cols, numbering.base}
                           .resolve({numbering.base, some.at.col}, from_end, join(option_, " col:", some.at.col))
                           .col);
        break;
      case Cells::Kind::where:
        break;
      case Cells::Kind::highest:
        highest_ = true;
        break;
      case Cells::Kind::lowest:
        lowest_ = true;
        break;
      case Cells::Kind::value: {
        Value& value = values_.emplace_back();
        value.symbol = named_symbol(some.text);
        value.either_case = is_letter(value.symbol.character) && rule.ignores_case(value.symbol.character);
        value.is_character = value.symbol.character != 0 || some.text.size() == 1;
        value.name = "value:" + some.text;
      }
    }
  }
  sort_distinct(cells);
  sort_distinct(rows);
  sort_distinct(cols);
}

void Selection::find_extremes(Source& source, const CellRule& rule, const Selection& walls, Job& job) {
  if (!highest_ && !lowest_) return;
  if (source.shape().kind == Shape::Kind::empty) {
    all = true;
    return;
  }
  Real high = -HUGE_VAL, low = HUGE_VAL;
  Buffer<uint8_t> walled;
  for_each_band(source, source.shape().rows, job, [&](const Band& band) {
    walled.clear();
    walled.extend(band.rows * band.cols);
    walls.mark(band, walled.data(), 1);
    double above = -HUGE_VAL, below = HUGE_VAL;  // a quick test that most cells fail
    for (int64_t row = 0, cell = 0; row < band.rows; ++row) {
      for (int64_t col = 0; col < band.cols; ++col, ++cell) {
        if (band.type != Band::Type::wide) {
          const double raw = band.has_bytes()                 ? band.byte_rows[row][col]
                             : band.type == Band::Type::whole ? band.cells<int32_t>()[cell]
                                                              : band.cells<double>()[cell];
          if (band.type != Band::Type::ascii && raw <= above && raw >= below) continue;
        }
        const Symbol symbol = band.at(row, col);
        if (!symbol.is_number() || walled[cell] != 0 || rule.read(symbol).kind != Verdict::Kind::free) continue;
        high = std::max(high, symbol.number);
        low = std::min(low, symbol.number);
        above = std::max(above, symbol.number.rounded);
        below = std::min(below, symbol.number.rounded);
      }
    }
  });
  for (const bool top : {true, false}) {
    if (!(top ? highest_ : lowest_)) continue;
    Value& value = values_.emplace_back();
    value.name = top ? "highest" : "lowest";
    value.symbol = Symbol::of_number(top ? high : low);
    if (high < low && option_ != "--wall")
      refuse_input(option_, ' ', value.name, " matches no cell: no free cell holds a number");
  }
}

void Selection::mark(const Band& band, uint8_t* plane, uint8_t bit) const {
  const auto fill = [&](int64_t begin, int64_t end) {
    for (uint8_t& cell : std::span(plane + begin, plane + end)) cell |= bit;
  };
  const int64_t end = band.first + band.rows;
  if (all) fill(0, band.rows * band.cols);
  for (auto row = std::ranges::lower_bound(rows, band.first); row != rows.end() && *row < end; ++row) {
    fill((*row - band.first) * band.cols, (*row - band.first + 1) * band.cols);
  }
  for (const int64_t col : cols) {
    for (int64_t row = 0; row < band.rows; ++row) plane[row * band.cols + col] |= bit;
  }
  for (auto cell = std::ranges::lower_bound(cells, Cell{band.first, 0}); cell != cells.end() && cell->row < end;
       ++cell) {
    plane[(cell->row - band.first) * band.cols + cell->col] |= bit;
  }
  for (const Buffer<uint8_t>& chosen : where_)
    mark_where(&chosen[band.first * band.cols], band.rows * band.cols, plane, bit,
               [](uint8_t cell) { return cell != 0; });
  for (const Value& value : values_) {
    if (mark_symbol(value.is_character && band.written ? *band.written : band, value.symbol, plane, bit))
      value.matched = true;
    if (value.either_case && mark_symbol(band, {value.symbol.character ^ 0x20}, plane, bit)) value.matched = true;
  }
}

bool Selection::touches(int64_t first, int64_t end) const {
  const auto cell = std::ranges::lower_bound(cells, Cell{first, 0});
  const auto row = std::ranges::lower_bound(rows, first);
  return all || !cols.empty() || by_value() || (cell != cells.end() && cell->row < end) ||
         (row != rows.end() && *row < end);
}

void Selection::require_matches() const {
  for (const Value& value : values_) {
    if (!value.matched) refuse_input(option_, ' ', value.name, " matches no cell of the grid");
  }
}

}  // namespace gridpaths
