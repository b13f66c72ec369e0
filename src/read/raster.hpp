// What the formats that are decoded whole have in common.
#pragma once

#include <cmath>
#include <cstdint>
#include <limits>

#include "read/source.hpp"

namespace gridpaths {

struct Raster {
  Array array;
  Shape shape;  ///< all but the size
};

/// An array of these cells, row by row, that owns them.
template <class T>
Array owning_array(Buffer<T> cells, Array::Type type, int64_t rows, int64_t cols, ptrdiff_t cell_bytes = sizeof(T)) {
  auto owner = std::make_shared<const Buffer<T>>(std::move(cells));
  const auto row_bytes = static_cast<ptrdiff_t>(cols * cell_bytes);
  return {owner->data(), type, rows, cols, row_bytes, cell_bytes, nullptr, std::nullopt, owner};
}

/// The cells of an array, which must have some.
std::unique_ptr<Source> array_source(Raster raster);

/// The type of numbers of NumPy's kind `u`, `i` or `f`, and that size.
std::optional<Array::Type> number_type(char kind, size_t bytes);

/// Takes the data from the cells whose byte is not 0.
void add_mask(Array& array, Buffer<uint8_t> masked);
/// Takes the data from the cells that are 0 in `mask`, as GDAL's masks do. It has the same size.
void add_gdal_mask(Array& array, const Array& mask);

/// Each number times `scale`, plus `offset`. Where those are short decimals, so are the results.
Array rescaled(const Array& array, double scale, double offset, Job& job);

/// Whether GDAL takes a cell for the no-data value. It allows four of a float's rounding errors, also between doubles.
/// Where the sum overflows, as for -3.40282e38 and the lowest float, the two are equal.
template <class Float>
bool gdal_equal(Float cell, Float no_data) {
  constexpr auto kEpsilon = static_cast<Float>(std::numeric_limits<float>::epsilon());
  return (cell == no_data) | (std::abs(cell - no_data) < kEpsilon * std::abs(cell + no_data) * 2);
}

/// Colours are weighed as in ITU-R BT.601.
inline int64_t grey_of(int64_t red, int64_t green, int64_t blue) {
  return (299 * red + 587 * green + 114 * blue + 500) / 1000;
}

/// The level of a pixel that may be transparent: over white, or else with kClear for one that is wholly so.
constexpr int32_t kClear = -1;
inline int32_t level_of(int64_t grey, int64_t alpha, int64_t white, bool clear_is_white) {
  if (!clear_is_white) return alpha == 0 ? kClear : static_cast<int32_t>(grey);
  return static_cast<int32_t>((grey * alpha + white * (white - alpha) + white / 2) / white);
}

/// An image of such levels.
Raster image_of(Buffer<int32_t> levels, int64_t rows, int64_t cols);

}  // namespace gridpaths
