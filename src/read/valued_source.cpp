// Applies --values: the cells of another source, with numbers in the place of their characters.
#include <algorithm>
#include <array>
#include <map>

#include "base/message.hpp"
#include "read/formats.hpp"

namespace gridpaths {
namespace {

class ValuedSource : public Source {
 public:
  ValuedSource(std::unique_ptr<Source> written, const std::vector<CellValue>& values)
      : Source(written->shape()), written_(std::move(written)) {
    for (const CellValue& value : values)
      meanings_[value.character] = value.number ? Symbol::of_number(*value.number) : Symbol::no_data();
  }

  void fetch(Band& band, int64_t next_first) override { written_->fetch(band, next_first); }
  void confirm() override { written_->confirm(); }
  void stream() override { written_->stream(); }

  void decode(Band& band) const override {
    if (!band.written) band.written = std::make_unique<Band>();
    Band& written = *band.written;
    // Each kind of cell gets its own storage back, which has the right size already.
    std::swap(band.storage, written.storage);
    written_->decode(band);
    std::swap(band.storage, written.storage);
    std::swap(band.byte_rows, written.byte_rows);
    written.first = band.first;
    written.rows = band.rows;
    written.cols = band.cols;
    written.type = band.type;
    written.dot_is_wall = band.dot_is_wall;
    if (!translate<uint8_t>(band, Band::Type::byte) && !translate<int32_t>(band, Band::Type::whole) &&
        !translate<double>(band, Band::Type::real)) {
      translate<Real>(band, Band::Type::wide);
    }
  }

 private:
  /// A character without an entry stays a character.
  [[nodiscard]] Symbol meaning(const Symbol& symbol) const {
    const std::optional<int64_t> digit = symbol.is_number() ? symbol.number.whole_within(0, 9) : std::nullopt;
    const auto found = meanings_.find(digit ? static_cast<char32_t>('0' + *digit) : symbol.character);
    return found == meanings_.end() ? symbol : found->second;
  }

  /// Returns false if some cell needs a wider type.
  template <class T>
  bool translate(Band& band, Band::Type type) const {
    const Band& written = *band.written;
    std::array<T, 256> table{};
    std::array<uint8_t, 256> unfit{};
    for (size_t byte = 0; written.has_bytes() && byte < table.size(); ++byte) {
      const Symbol symbol = meaning(written.symbol_of(byte));
      unfit[byte] = symbol.character != 0 || !Band::store(symbol, table[byte]) ? 1 : 0;
    }
    T* out = band.make<T>(type);
    for (int64_t row = 0, cols = band.cols; row < band.rows; ++row, out += cols) {
      if (written.has_bytes()) {
        const uint8_t* const bytes = written.byte_rows[row];
        uint8_t any_unfit = 0;
        for (int64_t col = 0; col < cols; ++col) {
          out[col] = table[bytes[col]];
          any_unfit |= unfit[bytes[col]];
        }
        if (any_unfit == 0) continue;
      }
      for (int64_t col = 0; col < cols; ++col) {
        const Symbol symbol = meaning(written.at(row, col));
        if (symbol.character != 0) refuse_unknown(band.where(row, col), symbol);
        if (!Band::store(symbol, out[col])) return false;
      }
    }
    return true;
  }

  [[noreturn]] static void refuse_unknown(const std::string& where, const Symbol& symbol) {
    if (symbol.character == U'\uFFFD')
      refuse_input(where, ": the row is short, or in another encoding than UTF-8; correct it");
    const std::string name = symbol.character == ' ' ? "space" : symbol.text();
    refuse_input(where, ": ", in_quotes(symbol.text()), " has no entry in --values; add one, such as ",
                 in_quotes(name + "=1"), " or ", in_quotes(name + "=wall"));
  }

  std::unique_ptr<Source> written_;
  std::map<char32_t, Symbol> meanings_;
};

}  // namespace

std::unique_ptr<Source> valued_source(std::unique_ptr<Source> written, const std::vector<CellValue>& values) {
  return std::make_unique<ValuedSource>(std::move(written), values);
}

}  // namespace gridpaths
