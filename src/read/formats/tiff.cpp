// TIFF, BigTIFF and GeoTIFF: one band of numbers as GDAL reads it, or a picture. Overviews are passed over.
#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "base/budget.hpp"
#include "base/message.hpp"
#include "base/text.hpp"
#include "read/formats.hpp"
#include "read/tiff_file.hpp"

namespace gridpaths {
namespace {

std::optional<Real> no_data_of(const TiffFile& tiff) {
  const std::string tag = tiff.text(TiffFile::kGdalNoData);
  std::string text = lower_case(trim(tag));
  if (text.empty()) return std::nullopt;
  // Programs built with Microsoft's C library have written 1.#QNAN and -1.#INF, and some a decimal comma.
  if (const size_t at = text.find("1.#"); at <= 1) text.replace(at, text.size(), text.ends_with("inf") ? "inf" : "nan");
  std::ranges::replace(text, ',', '.');
  const std::optional<Real> number = parse_real(text);
  if (!number) refuse_input("the TIFF file's no-data value ", in_quotes(tag), " is not a number");
  return number;
}

/// From an item of GDAL's metadata, such as `<Item name="SCALE" sample="0" role="scale">0.1</Item>`.
double metadata_number(std::string_view metadata, std::string_view role, double otherwise) {
  const size_t end_of_tag = metadata.find('>', metadata.find(join("role=\"", role, '"')));
  if (end_of_tag == std::string_view::npos) return otherwise;
  const std::string_view text = metadata.substr(end_of_tag + 1, metadata.find('<', end_of_tag) - end_of_tag - 1);
  const double number = parse_real(trim(text)).value_or(NAN).rounded;
  if (!std::isfinite(number)) refuse_input("the TIFF file's ", role, ' ', in_quotes(text), " is not a number");
  return number;
}

template <class Float>
void blank_no_data(uint8_t* bytes, int64_t count, Real no_data) {
  const auto blank = static_cast<Float>(no_data);
  for (Float& cell : std::span(reinterpret_cast<Float*>(bytes), count)) cell = gdal_equal(cell, blank) ? NAN : cell;
}

/// The cells of the current directory. Samples of odd widths become 32-bit integers.
class Page {
 public:
  explicit Page(const TiffFile& tiff)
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

  /// The blocks that a sparse file leaves out have no data if there is such a value, and are otherwise 0.
  Array read(std::optional<Real> no_data, Job& job) const {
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
    // Strips of whole samples are decoded where they belong.
    const bool in_place = !tiled && !packed_;
    const bool floats = type == Array::Type::f32 || type == Array::Type::f64;
    Buffer<uint8_t> cells(rows * cols * size_), block(in_place ? 0 : line * block_rows), missing;
    uint32_t index = 0;
    for (int64_t top = 0; top < rows; top += block_rows) {
      const int64_t height = std::min(block_rows, rows - top);
      uint8_t* const out = &cells[top * cols * size_];
      for (int64_t left = 0; left < cols; left += block_cols, ++index) {
        job.tick(static_cast<double>(top) / static_cast<double>(rows));
        const int64_t width = std::min(block_cols, cols - left);
        int failed = 0;
        const bool sparse = TIFFGetStrileByteCountWithErr(tiff, index, &failed) == 0 && failed == 0;
        const auto decode_block = tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
        const auto wanted = static_cast<tmsize_t>(line * (tiled ? block_rows : height));
        if (!sparse && decode_block(tiff, index, in_place ? out : block.data(), wanted) < line * height) tiff_.refuse();
        if (sparse && no_data) missing.resize(rows * cols);
        for (int64_t row = 0; row < height; ++row) {
          if (!sparse && !in_place) copy_line(&block[row * line], width, out + (row * cols + left) * size_);
          if (sparse && no_data) std::fill_n(&missing[(top + row) * cols + left], width, 1);
        }
      }
      if (no_data && floats) (size_ == 4 ? blank_no_data<float> : blank_no_data<double>)(out, height * cols, *no_data);
    }
    Array array = owning_array(std::move(cells), type, rows, cols, size_);
    if (no_data && !floats) array.no_data = static_cast<long double>(*no_data);
    if (!missing.empty()) add_mask(array, std::move(missing));
    return array;
  }

  int64_t rows, cols;
  Array::Type type;

 private:
  void copy_line(const uint8_t* line, int64_t width, uint8_t* out) const {
    if (!packed_) return static_cast<void>(std::copy_n(line, width * size_, out));
    for (int64_t col = 0; col < width; ++col) {
      uint64_t word = 0;
      std::memcpy(&word, line + col * bits_ / 8, sizeof word);
      // Bits run from the top of each byte. GDAL reads samples of 24 bits so too, after libtiff's swapping.
      word = __builtin_bswap64(word) << col * bits_ % 8;
      const auto sample =
          static_cast<uint32_t>(is_signed_ ? static_cast<int64_t>(word) >> (64 - bits_) : word >> (64 - bits_));
      std::memcpy(out + col * size_, &sample, sizeof sample);
    }
  }

  const TiffFile& tiff_;
  int64_t bits_, size_ = 0;
  bool packed_ = false, is_signed_ = false;
};

/// Any kind of picture, as grey levels of 8 bits.
Raster read_picture(const TiffFile& tiff, bool clear_is_white, Job& job) {
  const auto rows = tiff.field<uint32_t>(TIFFTAG_IMAGELENGTH), cols = tiff.field<uint32_t>(TIFFTAG_IMAGEWIDTH);
  if (rows == 0 || cols == 0) tiff.refuse();
  if (tiff.field<uint16_t>(TIFFTAG_ORIENTATION) > ORIENTATION_BOTLEFT)
    refuse_input("the TIFF picture is stored on its side; save it upright, or as PNG");
  afford({0, 12.0 * rows * cols}, job.runtime(),
         join("the image has ", rows, 'x', cols, " pixels, so use a smaller one"));
  Buffer<int32_t> levels(size_t{rows} * cols);
  std::array<char, 1024> why_not{};
  TIFFRGBAImage image{};
  if (TIFFRGBAImageBegin(&image, tiff.get(), 1, why_not.data()) == 0)
    refuse_input("the TIFF picture cannot be read: ", in_quotes(why_not.data()), "; save it as PNG");
  image.req_orientation = ORIENTATION_TOPLEFT;
  // libtiff multiplies colours by their alpha, but leaves grey levels as they are stored.
  const bool multiplied = image.photometric == PHOTOMETRIC_RGB || image.alpha == EXTRASAMPLE_ASSOCALPHA;
  const bool done = TIFFRGBAImageGet(&image, reinterpret_cast<uint32_t*>(levels.data()), cols, rows) != 0;
  TIFFRGBAImageEnd(&image);
  if (!done) tiff.refuse();
  for (int32_t& level : levels) {
    const auto pixel = static_cast<uint32_t>(level);
    const int64_t alpha = TIFFGetA(pixel);
    int64_t grey = grey_of(TIFFGetR(pixel), TIFFGetG(pixel), TIFFGetB(pixel));
    if (multiplied && alpha != 0 && alpha != UINT8_MAX)
      grey = std::min<int64_t>(UINT8_MAX, (grey * UINT8_MAX + alpha / 2) / alpha);
    level = alpha == UINT8_MAX ? static_cast<int32_t>(grey) : level_of(grey, alpha, UINT8_MAX, clear_is_white);
  }
  return image_of(std::move(levels), rows, cols);
}

/// Whether the samples are not the levels themselves. In a map they are, since its palette only colours its classes.
bool needs_rendering(const TiffFile& tiff, bool is_map) {
  const auto photometric = tiff.field<uint16_t>(TIFFTAG_PHOTOMETRIC);
  const auto bits = tiff.field<uint16_t>(TIFFTAG_BITSPERSAMPLE);
  const auto samples = tiff.field<uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
  if (tiff.field<uint16_t>(TIFFTAG_SAMPLEFORMAT) != SAMPLEFORMAT_UINT || bits > 16 || !std::has_single_bit(bits))
    return false;
  if (photometric == PHOTOMETRIC_RGB || photometric == PHOTOMETRIC_YCBCR || photometric == PHOTOMETRIC_SEPARATED)
    return true;
  uint16_t extras = 0;
  const uint16_t* kinds = nullptr;
  TIFFGetFieldDefaulted(tiff.get(), TIFFTAG_EXTRASAMPLES, &extras, &kinds);
  if (samples != 1) return !is_map && samples == 2 && extras == 1 && kinds[0] != EXTRASAMPLE_UNSPECIFIED;
  // Without the tag, libtiff's default of 0 would claim that white is 0.
  uint16_t stated = PHOTOMETRIC_MINISBLACK;
  TIFFGetField(tiff.get(), TIFFTAG_PHOTOMETRIC, &stated);
  return !is_map && (stated == PHOTOMETRIC_PALETTE || stated == PHOTOMETRIC_MINISWHITE || bits < 8 ||
                     tiff.field<uint16_t>(TIFFTAG_ORIENTATION) != ORIENTATION_TOPLEFT);
}

/// Levels that all stay below 10 would look black, so they are codes, such as 1 for a wall.
bool looks_like_picture(const Array& array) {
  const auto any_light = [&]<class Level>(const Level* levels) {
    return std::any_of(levels, levels + array.rows * array.cols, [](Level level) { return level > 9; });
  };
  return (array.type == Array::Type::u8 && any_light(static_cast<const uint8_t*>(array.data))) ||
         (array.type == Array::Type::u16 && any_light(static_cast<const uint16_t*>(array.data)));
}

bool claims(std::string_view head) {
  using std::string_view_literals::operator""sv;
  return head.starts_with("II*\0"sv) || head.starts_with("MM\0*"sv) || head.starts_with("II+\0"sv) ||
         head.starts_with("MM\0+"sv);
}

Raster decode(const InputFile& input, const ReadHints& hints, Job& job) {
  TiffFile tiff(*input.bytes, job);
  const std::optional<Real> no_data = no_data_of(tiff);
  const std::string metadata = tiff.text(TiffFile::kGdalMetadata);
  Georeference georeference{tiff.geo_tags()};
  const bool is_map = !georeference.tags.empty() || no_data || !metadata.empty();
  Raster raster;
  if (needs_rendering(tiff, is_map)) {
    raster = read_picture(tiff, hints.clear_is_white, job);
  } else {
    raster.array = Page(tiff).read(no_data, job);
    raster.shape.kind = !is_map && looks_like_picture(raster.array) ? Shape::Kind::image : Shape::Kind::raster;
  }
  if (no_data)
    georeference.no_data = raster.array.type == Array::Type::f32 ? static_cast<float>(*no_data) : no_data->rounded;
  while (tiff.next_directory()) {
    job.tick(1);
    const auto role = tiff.field<uint32_t>(TIFFTAG_SUBFILETYPE);
    if ((role & FILETYPE_REDUCEDIMAGE) != 0) continue;
    if ((role & FILETYPE_MASK) == 0 || tiff.field<uint32_t>(TIFFTAG_IMAGELENGTH) != raster.array.rows ||
        tiff.field<uint32_t>(TIFFTAG_IMAGEWIDTH) != raster.array.cols) {
      refuse_input("the TIFF file has several pages, and a grid is one; extract the one you want");
    }
    add_gdal_mask(raster.array, Page(tiff).read(std::nullopt, job));
  }
  const double scale = metadata_number(metadata, "scale", 1), offset = metadata_number(metadata, "offset", 0);
  if (scale != 1 || offset != 0) raster.array = rescaled(raster.array, scale, offset, job);
  if (is_map) raster.shape.georeference = std::make_shared<const Georeference>(std::move(georeference));
  return raster;
}

}  // namespace

Array tiff_samples(Bytes& bytes, Job& job) { return Page(TiffFile(bytes, job)).read(std::nullopt, job); }

extern const Format kTiffFormat{claims, nullptr, decode};

}  // namespace gridpaths
