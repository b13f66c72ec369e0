// The readers. A new format is a file that defines its Format, and a line in open_source.cpp.
#pragma once

#include <memory>
#include <string_view>

#include "read/bytes.hpp"
#include "read/source.hpp"

namespace gridpaths {

struct Format {
  /// Whether a file that starts with `head`, after any byte-order mark, is of this format.
  bool (*claims)(std::string_view head);
  std::unique_ptr<Source> (*open)(const std::shared_ptr<Bytes>& bytes, const ReadHints& hints, Job& job);
};

/// The cells of an array, which must have some. `shape` gives all but the size.
std::unique_ptr<Source> array_source(Array array, Shape shape);

/// An array of these cells, row by row, that owns them.
template <class T>
Array owning_array(Buffer<T> cells, Array::Type type, int64_t rows, int64_t cols, ptrdiff_t cell_bytes = sizeof(T)) {
  auto owner = std::make_shared<const Buffer<T>>(std::move(cells));
  return {owner->data(), type, rows, cols, cols * cell_bytes, cell_bytes, nullptr, std::nullopt, owner};
}

/// The type of numbers of NumPy's kind `u`, `i` or `f`, and that size.
std::optional<Array::Type> number_type(char kind, size_t bytes);

}  // namespace gridpaths
