#include <algorithm>
#include <array>
#include <filesystem>

#include "base/message.hpp"
#include "base/text.hpp"
#include "read/formats.hpp"
#include "read/origin.hpp"

namespace gridpaths {

extern const Format kTiffFormat, kPngFormat, kNpyFormat, kNetpbmFormat, kAscFormat, kMapFormat, kListFormat,
    kTextFormat;

namespace {

/// The first that claims a file reads it; text claims all.
constexpr std::array kFormats = {&kTiffFormat, &kPngFormat, &kNpyFormat,  &kNetpbmFormat,
                                 &kAscFormat,  &kMapFormat, &kListFormat, &kTextFormat};

class EmptySource : public Source {
 public:
  using Source::Source;

  void decode(Band& band) const override {
    band.type = Band::Type::byte;
    band.storage.reset(band.cols);
    std::ranges::fill(band.storage, std::byte{0});
    band.byte_rows.assign(band.rows, band.cells<uint8_t>());
  }
};

const Format& format_at(const InputFile& input, Job& job) {
  const std::string head = input.bytes->part(input.offset, 256, job);
  return **std::ranges::find_if(kFormats, [&](const Format* format) { return format->claims(head); });
}

/// A line ends with LF, CRLF or CR.
void skip_lines(InputFile& input, uint64_t lines, Job& job) {
  constexpr size_t kPiece = 1 << 12;
  const auto skipped = [&] { return static_cast<uint64_t>(input.line - 1); };
  while (skipped() < lines) {
    const std::string piece = input.bytes->part(input.offset, kPiece + 1, job);
    if (piece.empty()) break;
    size_t at = 0;
    while (at < std::min(piece.size(), kPiece) && skipped() < lines) {
      const char c = piece[at++];
      if (c == '\r' && piece[at] == '\n') ++at;
      if (c == '\r' || c == '\n') ++input.line;
    }
    input.offset += at;
  }
  if (input.bytes->part(input.offset, 1, job).empty())
    refuse_input("--skip ", lines, " leaves no grid, since the input has no more lines than that");
}

/// GDAL may keep a raster's mask in a TIFF file beside it.
void add_mask_beside(Array& array, const std::string& path, Job& job) {
  const std::string beside = path + ".msk";
  if (std::error_code error; path.empty() || !std::filesystem::is_regular_file(beside, error)) return;
  try {
    Bytes bytes(Bytes::Path{beside});
    const Array mask = tiff_samples(bytes, job);
    if (mask.rows != array.rows || mask.cols != array.cols) refuse_input("its size differs from the raster's");
    add_gdal_mask(array, mask);
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::input) throw;
    refuse_input("the mask '", beside, "' cannot be used, so move it away or write it again: ", error.what());
  }
}

Raster decode_once(const Format& format, const InputFile& input, const ReadHints& hints, DecodedFile& kept, Job& job) {
  const std::pair settings(hints.skip, hints.clear_is_white);
  std::unique_lock lock(kept.mutex);
  if (kept.raster && kept.hints == settings) return *kept.raster;
  lock.unlock();
  Raster raster = format.decode(input, hints, job);
  add_mask_beside(raster.array, input.bytes->path(), job);
  lock.lock();
  kept.raster = raster;
  kept.hints = settings;
  return raster;
}

std::unique_ptr<Source> open_as_written(const Grid& grid, const ReadHints& hints, Job& job) {
  const Grid::Origin& origin = grid.origin();
  InputFile input{origin.bytes};
  if (input.bytes) {
    const std::string head = input.bytes->part(0, 3, job);
    input.offset = head.size() - without_byte_order_mark(head).size();
  }
  if (hints.skip != 0) {
    if (!input.bytes || !format_at(input, job).has_lines)
      refuse_usage("--skip counts lines of text, and this grid has none; leave it out");
    skip_lines(input, hints.skip, job);
    if (!format_at(input, job).has_lines) return kTextFormat.open(input, hints, job);
  }
  if (input.bytes) {
    const Format& format = format_at(input, job);
    return format.open != nullptr ? format.open(input, hints, job)
                                  : array_source(decode_once(format, input, hints, *origin.decoded, job));
  }
  if (origin.array.data != nullptr) return array_source({origin.array, {.kind = Shape::Kind::array}});
  return std::make_unique<EmptySource>(Shape{origin.array.rows, origin.array.cols, Shape::Kind::empty});
}

}  // namespace

std::unique_ptr<Source> open_source(const Grid& grid, const ReadHints& hints, Job& job) {
  std::unique_ptr<Source> written = open_as_written(grid, hints, job);
  return hints.values.empty() ? std::move(written) : valued_source(std::move(written), hints.values);
}

}  // namespace gridpaths
