// ESRI ASCII grids: keys and values, and then the cells, whose rows need not be lines.
#include <algorithm>
#include <array>
#include <charconv>
#include <map>

#include "base/budget.hpp"
#include "base/from_chars.hpp"
#include "base/message.hpp"
#include "base/text.hpp"
#include "read/formats.hpp"
#include "read/georeference.hpp"
#include "read/text/fields.hpp"

namespace gridpaths {
namespace {

constexpr std::array<std::string_view, 10> kKeys = {"ncols",     "nrows",    "xllcorner", "xllcenter", "yllcorner",
                                                    "yllcenter", "cellsize", "dx",        "dy",        "nodata_value"};
constexpr double kDefaultNoData = -9999;

bool is_key(std::string_view word) { return std::ranges::find(kKeys, lower_case(word)) != kKeys.end(); }

class Words {
 public:
  Words(std::string_view text, int64_t line) : rest_(text), line_(line) { advance(); }

  /// Empty at the end.
  [[nodiscard]] std::string_view word() const { return word_; }
  [[nodiscard]] std::string where() const { return join("line ", line_, ", column ", column_); }

  void advance() {
    for (; !rest_.empty() && is_blank(rest_[0]); rest_.remove_prefix(1)) {
      if (rest_[0] == '\n' || (rest_[0] == '\r' && !rest_.starts_with("\r\n"))) ++line_, column_ = 0;
    }
    word_ = {rest_.begin(), std::find_if(rest_.begin(), rest_.end(), is_blank)};
    rest_.remove_prefix(word_.size());
    ++column_;
  }

  double take_number() {
    double plain = 0;
    const char* const end = word_.data() + word_.size();
    if (const auto read = from_chars(word_.data(), end, plain);
        read.ec == std::errc() && read.ptr == end && std::abs(plain) < 0x1p53)
      return advance(), plain;
    const std::optional<Symbol> symbol = parse_field(word_, ';');
    if (!symbol || symbol->character != 0)
      refuse_input(where(), ": ", in_quotes(word_), " is not a number; correct it");
    const auto number = static_cast<double>(symbol->number);
    if (symbol->is_number() && number != symbol->number)
      refuse_input(where(), ": ", in_quotes(word_),
                   " is too long for an .asc file, which holds doubles; use .csv or .npy");
    advance();
    return number;
  }

 private:
  std::string_view rest_, word_;
  int64_t line_, column_ = 0;
};

bool claims(std::string_view head) {
  const std::vector<std::string_view> words = words_of(head);
  return words.size() > 2 && is_key(words[0]) && is_key(words[2]);
}

std::unique_ptr<Source> open(const Input& input, const ReadHints& /*hints*/, Job& job) {
  const Buffer<char> text = input.bytes->all(job);
  Words words(std::string_view(text.data(), text.size()).substr(input.offset), input.line);
  Georeference place;
  Shape shape{.kind = Shape::Kind::raster};
  std::map<std::string, double> header;
  while (is_key(words.word())) {
    const std::string key = lower_case(words.word()), where = words.where();
    words.advance();
    const double value = words.take_number();
    if (!header.emplace(key, value).second) refuse_input(where, ": the header has ", key, " twice");
    if (!key.starts_with('n')) place.esri_header += join(key, ' ', number_text(value), '\n');
  }
  shape.georeference = std::make_shared<const Georeference>(std::move(place));
  const double rows = header["nrows"], cols = header["ncols"];
  if (!(rows >= 1 && cols >= 1) || rows != std::floor(rows) || cols != std::floor(cols))
    refuse_input(words.where(), ": the header needs ncols and nrows, as whole numbers from 1 up");
  const double possible = std::min(rows * cols, static_cast<double>(text.size()) / 2 + 1);
  afford({0, 8 * possible + static_cast<double>(text.size())}, job.runtime(), "use a smaller grid");
  Buffer<double> cells(static_cast<size_t>(possible));
  size_t count = 0;
  for (; !words.word().empty() && count < cells.size(); ++count) {
    job.tick_rarely(count, cells.size());
    cells[count] = words.take_number();
  }
  if (!words.word().empty() || static_cast<double>(count) != rows * cols) {
    refuse_input(words.where(), ": the header promises ", number_text(rows), " rows of ", number_text(cols),
                 " cells, but the file has ", words.word().empty() ? join("only ", count, " cells") : "more");
  }
  Array array =
      owning_array(std::move(cells), Array::Type::f64, static_cast<int64_t>(rows), static_cast<int64_t>(cols));
  array.no_data = header.contains("nodata_value") ? header["nodata_value"] : kDefaultNoData;
  return array_source(std::move(array), std::move(shape));
}

}  // namespace

extern const Format kAscFormat{claims, open, true};

}  // namespace gridpaths
