// Turns lines into cells: a clean line by vector code, any other carefully.
#include <algorithm>
#include <charconv>
#include <span>

#include "base/message.hpp"
#include "base/text.hpp"
#include "read/formats.hpp"
#include "read/text/fields.hpp"
#include "read/text/line_reader.hpp"
#include "simd/text_kernels.hpp"

namespace gridpaths {
namespace {

// Each stores a symbol in a cell of one type, if it fits.

bool store(const Symbol& symbol, uint8_t& cell) {
  if (symbol.character != 0) return cell = static_cast<uint8_t>(symbol.character), symbol.character < 0x80;
  if (!(symbol.number >= 0 && symbol.number <= 9)) return false;
  cell = static_cast<uint8_t>('0' + static_cast<int>(symbol.number));
  return cell - '0' == symbol.number;
}

bool store(const Symbol& symbol, int32_t& cell) {
  if (!symbol.is_number()) return cell = Band::kNoData + static_cast<int32_t>(symbol.character), true;
  if (symbol.number < Band::kLeastWhole || symbol.number > INT32_MAX) return false;
  cell = static_cast<int32_t>(static_cast<double>(symbol.number));
  return cell == symbol.number;
}

template <std::floating_point Real>
bool store(const Symbol& symbol, Real& cell) {
  cell = static_cast<Real>(symbol.number);
  return symbol.is_no_data() || (symbol.is_number() && cell == symbol.number);
}

class TextSource : public Source {
 public:
  TextSource(std::shared_ptr<Bytes> bytes, TextLayout layout, ReadHints hints, Shape::Kind kind, Job& job)
      : Source({layout.rows, layout.cols, kind}),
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
      decode_as<long double>(band, Band::Type::wide);
    }
    if (!band.fault.empty()) refuse_input(band.fault);
  }

  void confirm() override {
    // Too few bytes: reading them all finds where they fall short.
    if (static_cast<double>(bytes_->size(job_)) < shape_.cells())
      for_each_band(*this, shape_.rows, job_, [](const Band&) {});
  }

  void stream() override { bytes_->stream(); }

 private:
  /// Rows of unseparated characters are used where they lie. The rule checks each character.
  bool in_place(Band& band) const {
    if (layout_.separator != 0) return false;
    band.type = Band::Type::ascii;
    band.byte_rows.clear();
    for (const std::string_view line : band.lines) {
      const std::string_view cells = std::ssize(line) == band.cols ? line : trim(line);
      if (std::ssize(cells) != band.cols || cells.front() == '"') return false;
      band.byte_rows.push_back(reinterpret_cast<const uint8_t*>(cells.data()));
    }
    return true;
  }

  bool read_clean(std::string_view line, uint8_t* out) const {
    if (kernels_.single_characters(line, layout_.separator, layout_.cols, out)) return true;
    // As in "0, 1, 0".
    if (std::ssize(line) != 3 * layout_.cols - 2 || layout_.separator == '\t') return false;
    const char separator = layout_.separator;
    bool clean = true;
    for (int64_t col = 0, cols = layout_.cols; col < cols; ++col) {
      const char* const cell = &line[3 * col];
      out[col] = cell[0];
      clean &= (static_cast<signed char>(cell[0]) > '"') & (cell[0] != '\'') & (cell[0] != separator) &
               (col + 1 == cols || ((cell[1] == separator) & (cell[2] == ' ')));
    }
    return clean;
  }
  bool read_clean(std::string_view line, int32_t* out) const {
    return kernels_.whole_numbers(line, layout_.separator, layout_.cols, out) ||
           read_plain(line, out, -Band::kLeastWhole);
  }
  bool read_clean(std::string_view line, double* out) const { return read_plain(line, out, 0x1p53); }
  static bool read_clean(std::string_view /*line*/, const void* /*out*/) { return false; }

  /// Numbers with signs or decimals, of a size below `bound`, and one separator between each two.
  template <class T>
  bool read_plain(std::string_view line, T* out, double bound) const {
    const char *at = line.data(), *const end = at + line.size();
    for (T& cell : std::span(out, layout_.cols)) {
      if (&cell != out && (at == end || *at++ != layout_.separator)) return false;
      const auto [next, error] = std::from_chars(at, end, cell);
      if (error != std::errc() || std::abs(static_cast<double>(cell)) >= bound) return false;
      at = next;
    }
    return at == end;
  }

  /// Returns false if some cell needs a wider type.
  template <class T>
  bool decode_as(Band& band, Band::Type type) const {
    T* out = band.make<T>(type);
    Fields fields;
    for (int64_t row = 0; row < band.rows; ++row, out += band.cols) {
      std::string_view line = band.lines[row];
      while (is_blank(line.back()) || line.back() == layout_.separator) {
        if (line.size() == 1) break;
        line.remove_suffix(1);
      }
      if (layout_.separator != 0 && layout_.indent == 0 && read_clean(line, out)) continue;
      if (type == Band::Type::ascii && hints_.numbers && layout_.separator != 0) return false;
      split(band, row, fields);
      for (int64_t col = 0; col < band.cols; ++col) {
        const Symbol symbol = symbol_in(fields[col], band, row, col);
        if (store(symbol, out[col])) continue;
        if (type != Band::Type::wide) return false;
        refuse_input(band.where(row, col), ": ", in_quotes(fields[col]), " is not a number, as other cells are");
      }
    }
    return true;
  }

  void split_characters(std::string_view line, Fields& fields) const {
    const auto split_text = [&](std::string_view text) {
      fields.clear();
      while (!text.empty()) fields.push_back(take_character(text));
      return std::ssize(fields) == layout_.cols;
    };
    if (line.front() != '"' && (split_text(line) || split_text(trim(line)))) return;
    split_fields(line, separator_of(line, hints_.alphabet), fields);
    if (std::ssize(fields) != layout_.cols || fields.size() == 1)
      split_text(fields.size() == 1 ? fields[0] : trim(line));
  }

  /// Leaves exactly the row's cells in `fields`.
  void split(const Band& band, int64_t row, Fields& fields) const {
    if (layout_.separator == 0) {
      split_characters(band.lines[row], fields);
    } else {
      split_fields(band.lines[row], layout_.separator, fields);
      const auto indent = fields.begin() + static_cast<ptrdiff_t>(std::min(layout_.indent, fields.size()));
      if (std::all_of(fields.begin(), indent, [](std::string_view field) { return field.empty(); }))
        fields.erase(fields.begin(), indent);
    }
    if (std::ssize(fields) == band.cols) return;
    const int64_t common = std::min<int64_t>(std::ssize(fields), band.cols);
    for (int64_t col = 0; col < common; ++col) symbol_in(fields[col], band, row, col);
    refuse_input(band.where(row, common), ": the row has ", counted(fields.size(), "cell"), ", but ",
                 layout_.size_line != 0 ? join("line ", layout_.size_line, " promises ") : "the first has ", band.cols,
                 "; make all rows equally long");
  }

  Symbol symbol_in(std::string_view field, const Band& band, int64_t row, int64_t col) const {
    if (hints_.digits && field == ".") return Symbol::no_data();
    if (const std::optional<Symbol> symbol = parse_field(field, layout_.separator)) return *symbol;
    const std::string where = band.where(row, col);
    if (field.empty()) refuse_input(where, ": the cell is empty; fill it in, or write nan for no data");
    if (!decode_utf8(field))
      refuse_input(where, ": ", in_quotes(field), " is in another encoding than UTF-8; save the file as UTF-8");
    if (parse_real(field))
      refuse_input(where, ": ", in_quotes(field),
                   " is too large, or infinite; whole numbers have up to 64 bits, others up to 1e308");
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

std::unique_ptr<Source> open_text(const std::shared_ptr<Bytes>& bytes, const ReadHints& hints, Job& job) {
  return text_source(bytes, find_layout(*bytes, hints, job), hints, Shape::Kind::text, job);
}

}  // namespace

std::unique_ptr<Source> text_source(std::shared_ptr<Bytes> bytes, TextLayout layout, const ReadHints& hints,
                                    Shape::Kind kind, Job& job) {
  const bool ended = bytes->known_size().has_value();
  auto source = std::make_unique<TextSource>(std::move(bytes), std::move(layout), hints, kind, job);
  if (ended) source->confirm();
  return source;
}

extern const Format kTextFormat{[](std::string_view /*head*/) { return true; }, open_text};

}  // namespace gridpaths
