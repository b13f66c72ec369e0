#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "gridpaths/grid.hpp"
#include "read/bytes.hpp"
#include "read/raster.hpp"

namespace gridpaths {

/// A file that is decoded whole is kept, so that a query and its picture decode it once.
struct DecodedFile {
  std::mutex mutex;
  std::optional<Raster> raster;
  std::pair<uint64_t, bool> hints;  ///< those that it depends on: the lines skipped, and whether clear is white
};

/// Bytes, or an array; an array without data is an empty grid.
struct Grid::Origin {
  std::shared_ptr<Bytes> bytes;
  Array array;
  std::shared_ptr<DecodedFile> decoded = bytes ? std::make_shared<DecodedFile>() : nullptr;
};

}  // namespace gridpaths
