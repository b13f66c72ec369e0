#include "read/source.hpp"

#include "base/message.hpp"
#include "base/text.hpp"

namespace gridpaths {

std::string Symbol::text() const { return character != 0 ? encode_utf8(character) : number_text(number); }

bool Band::store(const Symbol& symbol, uint8_t& cell) {
  const std::optional<int64_t> whole = symbol.is_number() ? symbol.number.whole_within(0, UINT8_MAX) : std::nullopt;
  cell = static_cast<uint8_t>(whole.value_or(0));
  return whole.has_value();
}

bool Band::store(const Symbol& symbol, int32_t& cell) {
  const std::optional<int64_t> code =
      symbol.is_number() ? symbol.number.whole_within(kLeastWhole, INT32_MAX) : kNoData + int64_t{symbol.character};
  cell = static_cast<int32_t>(code.value_or(0));
  return code.has_value();
}

bool Band::store(const Symbol& symbol, double& cell) {
  cell = symbol.number.rounded;
  return symbol.character == 0 && symbol.number.rest == 0;
}

bool Band::store(const Symbol& symbol, Real& cell) {
  cell = symbol.character == 0 ? symbol.number : Symbol::no_data().number;
  if (symbol.character != 0) cell.rest = symbol.character;
  return true;
}

Symbol Band::symbol_of(uint8_t byte) const {
  if (type == Type::byte) return Symbol::of_number(byte);
  if (byte == '.' && dot_is_wall) return Symbol::no_data();
  return Symbol::of_character(byte < 0x80 ? byte : 0);
}

Symbol Band::at(int64_t row, int64_t col) const {
  if (has_bytes()) return symbol_of(byte_rows[row][col]);
  if (type == Type::real) return Symbol::of_number(cells<double>()[row * cols + col]);
  if (type == Type::wide) {
    const Real cell = cells<Real>()[row * cols + col];
    const bool is_character = std::isnan(cell.rounded) && cell.rest != 0;
    return is_character ? Symbol::of_character(static_cast<char32_t>(cell.rest)) : Symbol::of_number(cell);
  }
  const int32_t whole = cells<int32_t>()[row * cols + col];
  if (whole >= kLeastWhole) return Symbol::of_number(whole);
  return whole == kNoData ? Symbol::no_data() : Symbol::of_character(whole - kNoData);
}

std::string Band::where(int64_t row, int64_t col) const {
  if (line_numbers.empty()) return join("row ", first + row, ", column ", col, " (from 0)");
  return join("line ", line_numbers[row], ", column ", col + 1);
}

void for_each_band(Source& source, int64_t rows, Job& job, const std::function<void(const Band&)>& visit) {
  constexpr int64_t kCellsPerBand = 1 << 15;
  Band band;
  band.cols = source.shape().cols;
  for (band.first = 0; band.first < rows; band.first += band.rows) {
    job.tick(static_cast<double>(band.first) / static_cast<double>(rows));
    band.rows = std::clamp<int64_t>(kCellsPerBand / band.cols, 1, rows - band.first);
    source.fetch(band, band.first + band.rows);
    source.decode(band);
    visit(band);
  }
}

}  // namespace gridpaths
