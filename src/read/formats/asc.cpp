// ESRI's and GRASS's ASCII grids: keys and values, and then the cells, whose rows need not be lines.
#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <span>

#include "base/budget.hpp"
#include "base/from_chars.hpp"
#include "base/message.hpp"
#include "base/text.hpp"
#include "read/formats.hpp"
#include "read/georeference.hpp"
#include "read/text/fields.hpp"

namespace gridpaths {
namespace {

constexpr std::array<std::string_view, 10> kEsriKeys = {
    "ncols", "nrows", "xllcorner", "xllcenter", "yllcorner", "yllcenter", "cellsize", "dx", "dy", "nodata_value"};
constexpr std::array<std::string_view, 9> kGrassKeys = {"north", "south", "east", "west",      "rows",
                                                        "cols",  "null",  "type", "multiplier"};
constexpr double kDefaultNoData = -9999;

template <class Keys>
bool is_key(std::string_view word, const Keys& keys) {
  return std::ranges::find(keys, lower_case(word)) != keys.end();
}

class Words {
 public:
  Words(std::string_view text, int64_t line) : rest_(text), line_(line) { advance(); }

  /// Empty at the end.
  [[nodiscard]] std::string_view word() const { return word_; }
  [[nodiscard]] std::string where() const { return join("line ", line_, ", column ", column_); }

  void advance() {
    skip_blanks();
    find_word();
  }

  /// Goes past the first characters of the word.
  void advance(size_t characters) {
    word_.remove_prefix(characters);
    if (word_.empty()) advance();
  }

  /// Takes plain numbers, as many as come and fit, without looking for the end of each first. Returns how many.
  size_t take_plain(std::span<double> out) {
    const char* const end = rest_.data() + rest_.size();
    rest_ = {word_.data(), end};
    size_t count = 0;
    for (; count < out.size(); ++count) {
      const auto [next, error] = from_chars(rest_.data(), end, out[count]);
      if (error != std::errc() || (next != end && !is_blank(*next)) || std::abs(out[count]) >= 0x1p53) break;
      rest_ = {next, end};
      skip_blanks();
    }
    find_word();
    return count;
  }

  double take_number() {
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
  void skip_blanks() {
    for (; !rest_.empty() && is_blank(rest_[0]); rest_.remove_prefix(1)) {
      if (rest_[0] != '\n' && (rest_[0] != '\r' || rest_.starts_with("\r\n"))) continue;
      ++line_;
      column_ = 0;
    }
    ++column_;
  }

  void find_word() {
    word_ = {rest_.begin(), std::find_if(rest_.begin(), rest_.end(), is_blank)};
    rest_.remove_prefix(word_.size());
  }

  std::string_view rest_, word_;
  int64_t line_, column_ = 0;
};

struct Header {
  /// Takes the value of a key, which `words` has just passed.
  double take(const std::string& key, Words& words) {
    const std::string where = words.where();
    const double value = words.take_number();
    if (!numbers.emplace(key, value).second) refuse_input(where, ": the header has ", key, " twice");
    return value;
  }
  [[nodiscard]] double value_or(const std::string& key, double otherwise) const {
    const auto found = numbers.find(key);
    return found == numbers.end() ? otherwise : found->second;
  }

  std::map<std::string, double> numbers;
  double rows = 0, cols = 0;
  std::string_view no_data_word;
  Georeference georeference;
};

Header take_esri_header(Words& words) {
  Header header;
  while (is_key(words.word(), kEsriKeys)) {
    const std::string key = lower_case(words.word());
    words.advance();
    const double value = header.take(key, words);
    if (!key.starts_with('n')) header.georeference.esri_header += join(key, ' ', number_text(value), '\n');
  }
  header.rows = header.value_or("nrows", 0);
  header.cols = header.value_or("ncols", 0);
  const double width = header.value_or("cellsize", header.value_or("dx", 1));
  const double height = header.value_or("cellsize", header.value_or("dy", 1));
  const double left = header.value_or("xllcorner", header.value_or("xllcenter", width / 2) - width / 2);
  const double bottom = header.value_or("yllcorner", header.value_or("yllcenter", height / 2) - height / 2);
  header.georeference.tags = GeoTags::of({left, width, 0, bottom + header.rows * height, 0, -height});
  header.georeference.no_data = header.value_or("nodata_value", kDefaultNoData);
  return header;
}

/// The keys end with colons, and the edges of the region give the size of a cell.
Header take_grass_header(Words& words) {
  Header header{.no_data_word = "*"};
  for (size_t colon = 0; (colon = words.word().find(':')) != std::string_view::npos;) {
    const std::string key = lower_case(words.word().substr(0, colon));
    if (!is_key(key, kGrassKeys)) break;
    words.advance(colon + 1);
    const bool is_number = parse_real(words.word()).has_value();
    if (key == "null" && !is_number) header.no_data_word = words.word();
    if (!is_number && key != "null" && key != "type")
      refuse_input(words.where(), ": the GRASS header's ", key, " is not a plain number; export the map as GeoTIFF");
    is_number ? static_cast<void>(header.take(key, words)) : words.advance();
  }
  header.rows = header.value_or("rows", 0);
  header.cols = header.value_or("cols", 0);
  const double west = header.value_or("west", 0);
  const double north = header.value_or("north", header.rows);
  const double width = (header.value_or("east", header.cols) - west) / header.cols;
  const double height = (north - header.value_or("south", 0)) / header.rows;
  header.georeference.tags = GeoTags::of({west, width, 0, north, 0, -height});
  if (header.numbers.contains("null")) header.georeference.no_data = header.numbers["null"];
  return header;
}

bool is_grass(std::string_view head) {
  const std::vector<std::string_view> words = words_of(head, " \t\r\n:");
  const auto has = [&](std::string_view key) { return lower_case(head).find(key) != std::string::npos; };
  return words.size() > 2 && is_key(words[0], kGrassKeys) && has("north:") && has("south:");
}

bool claims(std::string_view head) {
  const std::vector<std::string_view> words = words_of(head);
  return (words.size() > 2 && is_key(words[0], kEsriKeys) && is_key(words[2], kEsriKeys)) || is_grass(head);
}

/// GDAL compares whole numbers of 32 bits exactly, and others as floats, unless the no-data value needs a double.
void blank_no_data(std::span<double> cells, double no_data) {
  const bool single = std::abs(no_data) < 0x1.ffffffp127;
  // Most cells are far off, unless sums with the no-data value can overflow.
  const double reach = std::abs(no_data) < 1e30 ? 1e-6 * std::abs(no_data) : HUGE_VAL;
  for (double& cell : cells) {
    if (std::abs(cell - no_data) > reach) continue;
    const bool near =
        single ? gdal_equal(static_cast<float>(cell), static_cast<float>(no_data)) : gdal_equal(cell, no_data);
    if (near && (cell == no_data || cell != std::floor(cell) || std::abs(cell) > 0x1p53)) cell = NAN;
  }
}

Raster decode(const InputFile& input, const ReadHints& /*hints*/, Job& job) {
  const Buffer<char> file = input.bytes->all(job);
  const std::string_view text = std::string_view(file.data(), file.size()).substr(input.offset);
  Words words(text, input.line);
  const bool grass = !is_key(words.word(), kEsriKeys);
  Header header = grass ? take_grass_header(words) : take_esri_header(words);
  const double rows = header.rows, cols = header.cols;
  if (!(rows >= 1 && cols >= 1) || rows != std::floor(rows) || cols != std::floor(cols)) {
    refuse_input(words.where(), grass ? ": the GRASS header needs rows and cols" : ": the header needs ncols and nrows",
                 ", as whole numbers from 1 up");
  }
  const double possible = std::min(rows * cols, static_cast<double>(text.size()) / 2 + 1);
  afford({0, 8 * possible + static_cast<double>(text.size())}, job.runtime(), "use a smaller grid");
  Buffer<double> cells(static_cast<size_t>(possible));
  size_t count = 0;
  for (size_t turn = 0; !words.word().empty() && count < cells.size(); ++turn) {
    constexpr size_t kBatch = 256;
    if (turn % kBatch == 0) job.tick(static_cast<double>(count) / static_cast<double>(cells.size()));
    const size_t plain = words.take_plain({&cells[count], std::min(kBatch, cells.size() - count)});
    count += plain;
    if (plain != 0) continue;
    const bool missing = grass && words.word() == header.no_data_word;
    cells[count++] = missing ? NAN : words.take_number();
    if (missing) words.advance();
  }
  if (!words.word().empty() || static_cast<double>(count) != rows * cols) {
    refuse_input(words.where(), ": the header promises ", number_text(rows), " rows of ", number_text(cols),
                 " cells, but the file has ", words.word().empty() ? join("only ", count, " cells") : "more");
  }
  if (header.georeference.no_data) blank_no_data(cells, *header.georeference.no_data);
  Array array =
      owning_array(std::move(cells), Array::Type::f64, static_cast<int64_t>(rows), static_cast<int64_t>(cols));
  if (const double scale = header.value_or("multiplier", 1); scale != 1) array = rescaled(array, scale, 0, job);
  const auto georeference = std::make_shared<const Georeference>(std::move(header.georeference));
  return {std::move(array), {.kind = Shape::Kind::raster, .georeference = georeference}};
}

}  // namespace

extern const Format kAscFormat{claims, nullptr, decode, true};

}  // namespace gridpaths
