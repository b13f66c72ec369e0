// TIFF, BigTIFF and GeoTIFF: one band, with GDAL's no-data value and mask. Overviews are passed over.
#include <tiffio.h>

#include <algorithm>
#include <array>
#include <cstdio>

#include "base/budget.hpp"
#include "base/message.hpp"
#include "base/text.hpp"
#include "read/formats.hpp"

namespace gridpaths {
namespace {

constexpr uint32_t kGdalNoData = 42113;

/// libtiff, reading from memory, with its messages kept.
class Tiff {
 public:
  explicit Tiff(Buffer<char> file) : file_(std::move(file)) {
    const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                               TIFFOpenOptionsFree);
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), note, this);
    TIFFOpenOptionsSetWarningHandlerExtR(
        options.get(), [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
    // Only buffers for a strip or a tile are large, and none is larger than its file or its pixels.
    TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), static_cast<tmsize_t>(file_.size()) * 16 + (1 << 28));
    tiff_.reset(TIFFClientOpenExt(
        "the file", "r", this, read, read, seek, [](thandle_t) { return 0; },
        [](thandle_t self) -> toff_t { return static_cast<Tiff*>(self)->file_.size(); }, nullptr, nullptr,
        options.get()));
    if (!tiff_) refuse();
  }

  [[nodiscard]] TIFF* get() const { return tiff_.get(); }
  [[noreturn]] void refuse() const {
    refuse_input("the TIFF file cannot be read: ", message_[0] == 0 ? "it is damaged" : message_.data());
  }

  template <class T>
  [[nodiscard]] T field(uint32_t tag) const {
    T value{};
    TIFFGetFieldDefaulted(get(), tag, &value);
    return value;
  }

  [[nodiscard]] std::optional<Real> no_data() const {
    // Newer versions of libtiff know the tag; older ones pass its length too.
    const TIFFField* const tag = TIFFFindField(get(), kGdalNoData, TIFF_ASCII);
    const char* text = nullptr;
    uint32_t length = 0;
    if (tag == nullptr ||
        (TIFFFieldPassCount(tag) != 0 ? TIFFGetField(get(), kGdalNoData, &length, &text)
                                      : TIFFGetField(get(), kGdalNoData, &text)) == 0 ||
        text == nullptr)
      return std::nullopt;
    const std::string_view value =
        trim({text, TIFFFieldPassCount(tag) != 0 ? strnlen(text, length) : std::strlen(text)});
    const std::optional<Real> number = parse_real(value);
    if (!number && !value.empty()) refuse_input("the TIFF file's no-data value ", in_quotes(value), " is not a number");
    return number;
  }

 private:
  static int note(TIFF* /*tiff*/, void* self, const char* /*module*/, const char* format, va_list arguments) {
    auto& message = static_cast<Tiff*>(self)->message_;
    std::vsnprintf(message.data(), message.size(), format, arguments);
    std::ranges::replace_if(
        message, [](char c) { return c != 0 && (c < ' ' || c > '~'); }, '?');
    return 1;
  }

  static tmsize_t read(thandle_t handle, void* out, tmsize_t wanted) {
    Tiff& self = *static_cast<Tiff*>(handle);
    const size_t at = std::min<size_t>(self.at_, self.file_.size()),
                 size = std::min<size_t>(wanted, self.file_.size() - at);
    std::copy_n(self.file_.data() + at, size, static_cast<char*>(out));
    self.at_ += size;
    return static_cast<tmsize_t>(size);
  }

  static toff_t seek(thandle_t handle, toff_t offset, int whence) {
    Tiff& self = *static_cast<Tiff*>(handle);
    return self.at_ = offset + (whence == SEEK_CUR ? self.at_ : whence == SEEK_END ? self.file_.size() : 0);
  }

  Buffer<char> file_;
  toff_t at_ = 0;
  std::array<char, 200> message_{};
  std::unique_ptr<TIFF, void (*)(TIFF*)> tiff_{nullptr, TIFFClose};
};

/// The cells of the current directory. Samples of odd widths become 32-bit integers.
class Page {
 public:
  explicit Page(const Tiff& tiff)
      : rows(tiff.field<uint32_t>(TIFFTAG_IMAGELENGTH)),
        cols(tiff.field<uint32_t>(TIFFTAG_IMAGEWIDTH)),
        tiff_(tiff),
        bits_(tiff.field<uint16_t>(TIFFTAG_BITSPERSAMPLE)) {
    if (const auto bands = tiff.field<uint16_t>(TIFFTAG_SAMPLESPERPIXEL); bands != 1)
      refuse_input("the TIFF file has ", bands, " bands, and a grid is one; extract the one you want");
    const auto format = tiff.field<uint16_t>(TIFFTAG_SAMPLEFORMAT);
    const char kind = format == SAMPLEFORMAT_INT                                   ? 'i'
                      : format == SAMPLEFORMAT_IEEEFP                              ? 'f'
                      : format == SAMPLEFORMAT_UINT || format == SAMPLEFORMAT_VOID ? 'u'
                                                                                   : 'c';
    packed_ = bits_ < 32 && bits_ != 8 && bits_ != 16 && kind != 'f';
    is_signed_ = kind == 'i';
    size_ = packed_ ? 4 : bits_ / 8;
    const std::optional<Array::Type> found =
        packed_ || (bits_ % 8 == 0 && bits_ <= 64) ? number_type(kind, size_) : std::nullopt;
    if (!found || bits_ == 0)
      refuse_input("the TIFF file's samples are complex, or of ", bits_,
                   " bits; save integers or floats of 8 to 64 bits");
    if (rows == 0 || cols == 0) tiff.refuse();
    type = *found;
  }

  /// Marks in `missing` the blocks that a sparse file leaves out.
  Array read(Buffer<uint8_t>* missing, Job& job) const {
    TIFF* const tiff = tiff_.get();
    const bool tiled = TIFFIsTiled(tiff) != 0;
    const int64_t block_cols = tiled ? tiff_.field<uint32_t>(TIFFTAG_TILEWIDTH) : cols;
    const int64_t block_rows = tiled ? tiff_.field<uint32_t>(TIFFTAG_TILELENGTH)
                                     : std::min<int64_t>(rows, tiff_.field<uint32_t>(TIFFTAG_ROWSPERSTRIP));
    const int64_t line = (block_cols * bits_ + 7) / 8;
    if (block_cols == 0 || block_rows == 0) tiff_.refuse();
    afford({0, static_cast<double>(rows) * static_cast<double>(cols) * static_cast<double>(size_ + 2) +
                   static_cast<double>(line) * static_cast<double>(block_rows)},
           job.runtime(), join("the TIFF file has ", rows, 'x', cols, " cells, so use a part of it"));
    Buffer<uint8_t> cells(rows * cols * size_), block(line * block_rows);
    uint32_t index = 0;
    for (int64_t top = 0; top < rows; top += block_rows) {
      for (int64_t left = 0; left < cols; left += block_cols, ++index) {
        job.tick(static_cast<double>(top) / static_cast<double>(rows));
        const int64_t height = std::min(block_rows, rows - top), width = std::min(block_cols, cols - left);
        int failed = 0;
        const bool sparse = TIFFGetStrileByteCountWithErr(tiff, index, &failed) == 0 && failed == 0;
        if (!sparse && (tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(
                           tiff, index, block.data(), line * (tiled ? block_rows : height)) < line * height)
          tiff_.refuse();
        if (sparse && missing != nullptr) missing->resize(rows * cols);
        for (int64_t row = 0, cell = top * cols + left; row < height; ++row, cell += cols) {
          if (!sparse) copy_line(&block[row * line], width, &cells[cell * size_]);
          if (sparse && missing != nullptr) std::fill_n(&(*missing)[cell], width, 1);
        }
      }
    }
    return owning_array(std::move(cells), type, rows, cols, size_);
  }

  int64_t rows, cols;
  Array::Type type;

 private:
  void copy_line(const uint8_t* line, int64_t width, uint8_t* out) const {
    if (!packed_) return static_cast<void>(std::copy_n(line, width * size_, out));
    for (int64_t col = 0; col < width; ++col) {
      uint64_t word = 0;
      std::memcpy(&word, line + col * bits_ / 8, sizeof word);
      // Bits run from the top of each byte, but libtiff has put three-byte samples in this machine's order.
      word = bits_ == 24 ? word << 40 : __builtin_bswap64(word) << col * bits_ % 8;
      const auto sample =
          static_cast<uint32_t>(is_signed_ ? static_cast<int64_t>(word) >> (64 - bits_) : word >> (64 - bits_));
      std::memcpy(out + col * size_, &sample, sizeof sample);
    }
  }

  const Tiff& tiff_;
  int64_t bits_, size_ = 0;
  bool packed_ = false, is_signed_ = false;
};

bool claims(std::string_view head) {
  using std::string_view_literals::operator""sv;
  return head.starts_with("II*\0"sv) || head.starts_with("MM\0*"sv) || head.starts_with("II+\0"sv) ||
         head.starts_with("MM\0+"sv);
}

std::unique_ptr<Source> open(const Input& input, const ReadHints& /*hints*/, Job& job) {
  const Tiff tiff(input.bytes->all(job));
  const std::optional<Real> no_data = tiff.no_data();
  Buffer<uint8_t> masked;
  Array array = Page(tiff).read(no_data ? &masked : nullptr, job);
  // The tag often has too few digits to give the float exactly.
  if (no_data)
    array.no_data = array.type == Array::Type::f32 ? static_cast<float>(*no_data) : static_cast<long double>(*no_data);
  while (TIFFReadDirectory(tiff.get()) != 0) {
    job.tick(1);
    const auto role = tiff.field<uint32_t>(TIFFTAG_SUBFILETYPE);
    if ((role & FILETYPE_REDUCEDIMAGE) != 0) continue;
    const Page page(tiff);
    if ((role & FILETYPE_MASK) == 0 || page.rows != array.rows || page.cols != array.cols)
      refuse_input("the TIFF file has several pages, and a grid is one; extract the one you want");
    const Array mask = page.read(nullptr, job);
    masked.resize(array.rows * array.cols);
    for (size_t cell = 0; cell < masked.size(); ++cell)
      masked[cell] |= static_cast<const uint8_t*>(mask.data)[cell * mask.col_stride] == 0 ? 1 : 0;
  }
  if (!masked.empty()) {
    array.masked = masked.data();
    array.owner =
        std::make_shared<std::pair<std::shared_ptr<const void>, Buffer<uint8_t>>>(array.owner, std::move(masked));
  }
  return array_source(std::move(array), {.kind = Shape::Kind::raster});
}

}  // namespace

extern const Format kTiffFormat{claims, open};

}  // namespace gridpaths
