// Turns lines into cells: a clean line by vector code, any other carefully.
#include <algorithm>
#include <charconv>
#include <span>

#include "base/from_chars.hpp"
#include "base/message.hpp"
#include "base/text.hpp"
#include "read/formats.hpp"
#include "read/text/fields.hpp"
#include "read/text/labels.hpp"
#include "read/text/line_reader.hpp"
#include "simd/text_kernels.hpp"

namespace gridpaths {
namespace {

/// Stores a symbol in a cell, if it fits. Text keeps single characters and digits as they are written.
template <class T>
bool store(const Symbol& symbol, T& cell) {
  if constexpr (std::is_same_v<T, uint8_t>) {
    const std::optional<int64_t> digit = symbol.is_number() ? symbol.number.whole_within(0, 9) : std::nullopt;
    cell = static_cast<uint8_t>(digit ? '0' + *digit : symbol.character);
    return digit || (symbol.character != 0 && symbol.character < 0x80);
  } else {
    return Band::store(symbol, cell);
  }
}

class TextSource : public Source {
 public:
  TextSource(std::shared_ptr<Bytes> bytes, TextLayout layout, ReadHints hints, Shape::Kind kind, Job& job)
      : Source({layout.rows, layout.cols, kind, nullptr, layout.row_lengths}),
        bytes_(std::move(bytes)),
        layout_(std::move(layout)),
        hints_(std::move(hints)),
        job_(job),
        kernels_(text_kernels(job.isa())),
        reader_(*bytes_, layout_, hints_, job) {}

  void fetch(Band& band, int64_t next_first) override { reader_.fetch(band, next_first); }

  void decode(Band& band) const override {
    band.rows = std::ssize(band.lines);
    band.dot_is_wall = hints_.digits;
    if (!in_place(band) && !decode_as<uint8_t>(band, Band::Type::ascii) &&
        !decode_as<int32_t>(band, Band::Type::whole) && !decode_as<double>(band, Band::Type::real)) {
      decode_as<Real>(band, Band::Type::wide);
    }
    if (!band.fault.empty()) refuse_input(band.fault);
  }

  void confirm() override {
    // Too few bytes: reading them all finds where they fall short.
    if (static_cast<double>(bytes_->size(job_)) < shape_.cells() && !shape_.row_lengths)
      for_each_band(*this, shape_.rows, job_, [](const Band&) {});
  }

  void stream() override { bytes_->stream(); }

 private:
  /// Rows of unseparated characters are used where they lie. The rule checks each character.
  bool in_place(Band& band) const {
    if (layout_.separator != 0 || shape_.row_lengths) return false;
    band.type = Band::Type::ascii;
    band.byte_rows.clear();
    for (const std::string_view line : band.lines) {
      const std::string_view cells = std::ssize(line) == band.cols || layout_.drawn_with_spaces ? line : trim(line);
      if (std::ssize(cells) != band.cols || cells.front() == '"') return false;
      band.byte_rows.push_back(reinterpret_cast<const uint8_t*>(cells.data()));
    }
    return true;
  }

  bool read_clean(std::string_view line, std::span<uint8_t> out) const {
    if (kernels_.single_characters(line, layout_.separator, out.size(), out.data())) return true;
    // As in "0, 1, 0".
    if (line.size() != 3 * out.size() - 2 || layout_.separator == '\t') return false;
    const char separator = layout_.separator;
    bool clean = true;
    for (size_t col = 0; col < out.size(); ++col) {
      const char* const cell = &line[3 * col];
      out[col] = cell[0];
      clean &= (static_cast<signed char>(cell[0]) > '"') & (cell[0] != '\'') & (cell[0] != separator) &
               (col + 1 == out.size() || ((cell[1] == separator) & (cell[2] == ' ')));
    }
    return clean;
  }
  bool read_clean(std::string_view line, std::span<int32_t> out) const {
    return kernels_.whole_numbers(line, layout_.separator, out.size(), out.data()) ||
           read_plain(line, out, -Band::kLeastWhole);
  }
  bool read_clean(std::string_view line, std::span<double> out) const { return read_plain(line, out, 0x1p53); }
  static bool read_clean(std::string_view /*line*/, std::span<Real> /*out*/) { return false; }

  /// Numbers with signs or decimals, of a size below `bound`, and one separator between each two.
  template <class T>
  bool read_plain(std::string_view line, std::span<T> out, double bound) const {
    const char *at = line.data(), *const end = at + line.size();
    for (T& cell : out) {
      if (&cell != out.data() && (at == end || *at++ != layout_.separator)) return false;
      const auto [next, error] = from_chars(at, end, cell);
      if (error != std::errc() || std::abs(static_cast<double>(cell)) >= bound) return false;
      at = next;
    }
    return at == end;
  }

  [[nodiscard]] std::string_view cells_of(std::string_view line) const {
    if (layout_.labelled) take_label(line, layout_.separator);
    return line;
  }

  /// Returns false if some cell needs a wider type.
  template <class T>
  bool decode_as(Band& band, Band::Type type) const {
    T* out = band.make<T>(type);
    Fields fields;
    for (int64_t row = 0; row < band.rows; ++row, out += band.cols) {
      const int64_t length = shape_.length_of(band.first + row);
      std::string_view line = cells_of(band.lines[row]);
      while (line.size() > 1 && (is_blank(line.back()) || line.back() == layout_.separator)) line.remove_suffix(1);
      if (layout_.separator == 0 || layout_.indent != 0 || line.empty() || length == 0 ||
          !read_clean(line, std::span(out, length))) {
        if (type == Band::Type::ascii && hints_.numbers && layout_.separator != 0) return false;
        split(band, row, length, fields);
        for (int64_t col = 0; col < length; ++col) {
          if (!store(symbol_in(fields[col], band, row, col), out[col])) return false;
        }
      }
      if (length == band.cols) continue;
      if (!store(Symbol::no_data(), out[length])) return false;
      std::fill(out + length + 1, out + band.cols, out[length]);
    }
    return true;
  }

  void split_characters(std::string_view line, int64_t length, Fields& fields) const {
    const auto split_text = [&](std::string_view text) {
      fields.clear();
      while (!text.empty()) fields.push_back(take_character(text));
      return std::ssize(fields) == length;
    };
    if (layout_.drawn_with_spaces) return static_cast<void>(split_text(line));
    if (line.front() != '"' && (split_text(line) || split_text(trim(line)))) return;
    split_fields(line, separator_of(line, hints_.alphabet), fields);
    if (std::ssize(fields) != length || fields.size() == 1) split_text(fields.size() == 1 ? fields[0] : trim(line));
  }

  /// Leaves exactly the row's cells in `fields`.
  void split(const Band& band, int64_t row, int64_t length, Fields& fields) const {
    if (layout_.separator == 0) {
      split_characters(band.lines[row], length, fields);
    } else {
      const std::string_view cells = cells_of(band.lines[row]);
      split_fields(cells, layout_.separator, fields);
      // In a labelled table, separators at the end stand before empty cells.
      if (layout_.labelled && layout_.separator != ' ' && std::ssize(fields) < length)
        fields.resize(
            std::clamp<int64_t>(std::ranges::count(cells, layout_.separator) + 1, std::ssize(fields), length));
      const auto indent = fields.begin() + static_cast<ptrdiff_t>(std::min(layout_.indent, fields.size()));
      if (std::all_of(fields.begin(), indent, [](std::string_view field) { return field.empty(); }))
        fields.erase(fields.begin(), indent);
    }
    if (std::ssize(fields) == length) return;
    const int64_t common = std::min<int64_t>(std::ssize(fields), length);
    for (int64_t col = 0; col < common; ++col) symbol_in(fields[col], band, row, col);
    refuse_input(band.where(row, common), ": the row has ", counted(fields.size(), "cell"), ", but ",
                 layout_.size_line != 0 ? join("line ", layout_.size_line, " promises ")
                 : layout_.labelled     ? "the header has "
                                        : "the first has ",
                 band.cols, "; make all rows equally long",
                 layout_.drawn_with_spaces                     ? ", with spaces at their ends"
                 : layout_.size_line == 0 && !layout_.labelled ? ", or use --ragged"
                                                               : "");
  }

  Symbol symbol_in(std::string_view field, const Band& band, int64_t row, int64_t col) const {
    if ((hints_.digits && field == ".") || (layout_.labelled && field.empty())) return Symbol::no_data();
    if (layout_.spaces_are_cells && field == kSpaceField) return Symbol::of_character(' ');
    if (const std::optional<Symbol> symbol = parse_field(field, layout_.separator)) return *symbol;
    const std::string where = band.where(row, col);
    if (field.empty()) refuse_input(where, ": the cell is empty; fill it in, or write nan for no data");
    if (!decode_utf8(field))
      refuse_input(where, ": ", in_quotes(field), " is in another encoding than UTF-8; save the file as UTF-8");
    if (parse_real(field))
      refuse_input(where, ": ", in_quotes(field),
                   " is too large; whole numbers have up to 64 bits, others up to 1e308");
    refuse_input(where, ": ", in_quotes(field),
                 hints_.numbers ? " is not a number" : " is neither a number nor one character",
                 field.find_first_of(", ") != std::string_view::npos
                     ? "; leave out thousands separators, and put semicolons between cells with decimal commas"
                     : "; correct it, or write nan for no data");
  }

  std::shared_ptr<Bytes> bytes_;
  TextLayout layout_;
  ReadHints hints_;
  Job& job_;
  const TextKernels& kernels_;
  LineReader reader_;
};

std::unique_ptr<Source> open_text(const InputFile& input, const ReadHints& hints, Job& job) {
  return text_source(input.bytes, find_layout(input, hints, job), hints, Shape::Kind::text, job);
}

}  // namespace

std::unique_ptr<Source> text_source(std::shared_ptr<Bytes> bytes, TextLayout layout, const ReadHints& hints,
                                    Shape::Kind kind, Job& job) {
  const bool ended = bytes->known_size().has_value();
  auto source = std::make_unique<TextSource>(std::move(bytes), std::move(layout), hints, kind, job);
  if (ended) source->confirm();
  return source;
}

extern const Format kTextFormat{[](std::string_view /*head*/) { return true; }, open_text, nullptr, true};

}  // namespace gridpaths
