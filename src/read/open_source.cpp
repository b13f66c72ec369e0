#include <algorithm>
#include <array>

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

}  // namespace

std::unique_ptr<Source> open_source(const Grid& grid, const ReadHints& hints, Job& job) {
  const auto& [bytes, array] = grid.origin();
  if (!bytes) {
    if (array.data != nullptr) return array_source(array, {.kind = Shape::Kind::array});
    return std::make_unique<EmptySource>(Shape{array.rows, array.cols, Shape::Kind::empty});
  }
  const std::string head = bytes->head(256, job);
  const auto claims = [&](const Format* format) { return format->claims(without_byte_order_mark(head)); };
  return (*std::ranges::find_if(kFormats, claims))->open(bytes, hints, job);
}

}  // namespace gridpaths
