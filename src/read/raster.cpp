#include "read/raster.hpp"

#include <algorithm>
#include <utility>

namespace gridpaths {

void add_mask(Array& array, Buffer<uint8_t> masked) {
  for (size_t cell = 0; array.masked != nullptr && cell < masked.size(); ++cell) masked[cell] |= array.masked[cell];
  array.masked = masked.data();
  array.owner =
      std::make_shared<std::pair<std::shared_ptr<const void>, Buffer<uint8_t>>>(array.owner, std::move(masked));
}

void add_gdal_mask(Array& array, const Array& mask) {
  Buffer<uint8_t> masked(array.rows * array.cols);
  const auto* bytes = static_cast<const uint8_t*>(mask.data);
  for (uint8_t& cell : masked) {
    cell = std::all_of(bytes, bytes + mask.col_stride, [](uint8_t byte) { return byte == 0; }) ? 1 : 0;
    bytes += mask.col_stride;
  }
  add_mask(array, std::move(masked));
}

Array rescaled(const Array& array, double scale, double offset, Job& job) {
  // In units of the last decimal place, whole cells give whole results, and the division rounds only once.
  constexpr double kFinestUnit = 1e9;
  double unit = 1;
  const auto is_whole_in_units = [&](double number) { return std::round(number * unit) / unit == number; };
  while (unit <= kFinestUnit && !(is_whole_in_units(scale) && is_whole_in_units(offset))) unit *= 10;
  if (unit <= kFinestUnit) {
    scale = std::round(scale * unit);
    offset = std::round(offset * unit);
  } else {
    unit = 1;
  }
  Buffer<double> cells(array.rows * array.cols);
  for_each_band(*array_source({array}), array.rows, job, [&](const Band& band) {
    double* out = &cells[band.first * band.cols];
    for (int64_t row = 0; row < band.rows; ++row) {
      for (int64_t col = 0; col < band.cols; ++col) *out++ = (band.at(row, col).number.rounded * scale + offset) / unit;
    }
  });
  return owning_array(std::move(cells), Array::Type::f64, array.rows, array.cols);
}

Raster image_of(Buffer<int32_t> levels, int64_t rows, int64_t cols) {
  int32_t bits = 0;
  for (const int32_t level : levels) bits |= level;
  Array array = owning_array(std::move(levels), Array::Type::i32, rows, cols);
  if (bits < 0) array.no_data = kClear;
  return {std::move(array), {.kind = Shape::Kind::image}};
}

}  // namespace gridpaths
