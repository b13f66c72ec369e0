// The readers. A new format is a file that defines its Format, and a line in open_source.cpp.
#pragma once

#include <memory>
#include <string_view>

#include "read/bytes.hpp"
#include "read/raster.hpp"

namespace gridpaths {

/// The bytes of a file, and where its grid starts: after any byte-order mark, and the lines of --skip.
struct InputFile {
  std::shared_ptr<Bytes> bytes;
  uint64_t offset = 0;
  int64_t line = 1;
};

struct Format {
  /// Whether a file that starts with `head` is of this format.
  bool (*claims)(std::string_view head);
  /// A format has one of these two: `open` to be read band by band, or `decode` to be read whole, once for a Grid.
  std::unique_ptr<Source> (*open)(const InputFile& input, const ReadHints& hints, Job& job) = nullptr;
  Raster (*decode)(const InputFile& input, const ReadHints& hints, Job& job) = nullptr;
  bool has_lines = false;  ///< whether --skip applies
};

/// The cells of `written`, with these numbers in the place of their characters.
std::unique_ptr<Source> valued_source(std::unique_ptr<Source> written, const std::vector<CellValue>& values);

/// The cells of a TIFF file as they are stored, even if it is a picture.
Array tiff_samples(Bytes& bytes, Job& job);

}  // namespace gridpaths
