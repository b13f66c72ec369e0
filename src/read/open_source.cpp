#include <algorithm>
#include <array>

#include "base/message.hpp"
#include "base/text.hpp"
#include "read/formats.hpp"
#include "read/origin.hpp"

namespace gridpaths {

extern const Format kTiffFormat, kPngFormat, kNpyFormat, kPgmFormat, kAscFormat, kMapFormat, kListFormat, kTextFormat;

namespace {

/// The first that claims a file reads it; text claims all.
constexpr std::array kFormats = {&kTiffFormat, &kPngFormat, &kNpyFormat,  &kPgmFormat,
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

const Format& format_at(const Input& input, Job& job) {
  const std::string head = input.bytes->part(input.offset, 256, job);
  return **std::ranges::find_if(kFormats, [&](const Format* format) { return format->claims(head); });
}

/// A line ends with LF, CRLF or CR.
void skip_lines(Input& input, uint64_t lines, Job& job) {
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

std::unique_ptr<Source> open_as_written(const Grid& grid, const ReadHints& hints, Job& job) {
  const Grid::Origin& origin = grid.origin();
  Input input{origin.bytes};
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
  if (input.bytes) return format_at(input, job).open(input, hints, job);
  if (origin.array.data != nullptr) return array_source(origin.array, {.kind = Shape::Kind::array});
  return std::make_unique<EmptySource>(Shape{origin.array.rows, origin.array.cols, Shape::Kind::empty});
}

}  // namespace

std::unique_ptr<Source> open_source(const Grid& grid, const ReadHints& hints, Job& job) {
  std::unique_ptr<Source> written = open_as_written(grid, hints, job);
  return hints.values.empty() ? std::move(written) : valued_source(std::move(written), hints.values);
}

}  // namespace gridpaths
