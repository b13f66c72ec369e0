// The readers. A new format is a file that defines its Format, and a line in open_source.cpp.
#pragma once

#include <memory>
#include <string_view>

#include "read/bytes.hpp"
#include "read/source.hpp"

namespace gridpaths {

/// The bytes of a file, and where its grid starts: after any byte-order mark, and the lines of --skip.
struct Input {
  std::shared_ptr<Bytes> bytes;
  uint64_t offset = 0;
  int64_t line = 1;
};

struct Format {
  /// Whether a file that starts with `head` is of this format.
  bool (*claims)(std::string_view head);
  std::unique_ptr<Source> (*open)(const Input& input, const ReadHints& hints, Job& job);
  bool has_lines = false;  ///< whether --skip applies
};

/// The cells of an array, which must have some. `shape` gives all but the size.
std::unique_ptr<Source> array_source(Array array, Shape shape);

/// The cells of `written`, with these numbers in the place of their characters.
std::unique_ptr<Source> valued_source(std::unique_ptr<Source> written, const std::vector<CellValue>& values);

/// An array of these cells, row by row, that owns them.
template <class T>
Array owning_array(Buffer<T> cells, Array::Type type, int64_t rows, int64_t cols, ptrdiff_t cell_bytes = sizeof(T)) {
  auto owner = std::make_shared<const Buffer<T>>(std::move(cells));
  return {owner->data(), type, rows, cols, cols * cell_bytes, cell_bytes, nullptr, std::nullopt, owner};
}

/// The type of numbers of NumPy's kind `u`, `i` or `f`, and that size.
std::optional<Array::Type> number_type(char kind, size_t bytes);

}  // namespace gridpaths
