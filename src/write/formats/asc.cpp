// ESRI ASCII grids.
#include <array>
#include <cmath>

#include "base/digits.hpp"
#include "base/message.hpp"
#include "write/raster_values.hpp"
#include "write/rows.hpp"
#include "write/writers.hpp"

namespace gridpaths {
namespace {

std::string place_of(const Georeference* georeference, int64_t rows) {
  if (georeference != nullptr && !georeference->esri_header.empty()) return georeference->esri_header;
  const std::optional<Affine> affine = georeference != nullptr ? georeference->tags.affine() : std::nullopt;
  if (!affine) return "xllcorner 0\nyllcorner 0\ncellsize 1\n";
  const double width = affine->x_per_col, height = -affine->y_per_row;
  if (affine->is_rotated() || width < 0 || height < 0)
    refuse_input("an .asc file has north on top, and this raster does not; write a .tif file");
  // Sides that differ only by rounding count as equal, since not every program knows dx and dy.
  const bool square = std::abs(width - height) <= 1e-12 * width;
  return join("xllcorner ", number_text(affine->x), "\nyllcorner ",
              number_text(affine->y - static_cast<double>(rows) * height), square ? "\ncellsize " : "\ndx ",
              number_text(width), square ? "" : "\ndy " + number_text(height), '\n');
}

}  // namespace

void write_asc(const Figure& figure, const Backdrop& backdrop, const Sink& sink, Job& job) {
  const Table& table = figure.table.value();
  const RasterValues raster(figure, backdrop, "an .asc file");
  const CellValues& values = raster.values;
  // GDAL takes a grid without any decimal point for 32-bit integers, and any other for floats, unless its no-data
  // value needs a double.
  const bool small = values.are_whole() && raster.bits <= 31 && !values.any_negative();
  const std::string_view no_data = small ? "-9999" : "-1.0e300";
  const std::string_view point = values.are_whole() && !small ? ".0" : "";
  sink(join("ncols ", table.cols, "\nnrows ", table.rows, '\n', place_of(backdrop.georeference.get(), table.rows),
            "NODATA_value ", no_data, '\n'));
  const auto restyle = [&](std::string_view text, size_t cell, bool ends_row, std::string& piece) {
    double value = 0;
    raster.copy(cell, 1, &value);
    std::array<char, 64> digits;
    if (values.are_fractions() && !std::isnan(value)) text = {digits.data(), put_general(digits.data(), value)};
    std::isnan(value) ? piece.append(no_data) : piece.append(text).append(point);
    piece += ends_row ? '\n' : ' ';
  };
  const bool plain =
      backdrop.no_data.empty() && point.empty() && !figure.log10 && !values.are_fractions() && !holds_metrics(table.of);
  write_rows(figure, ' ', sink, job, plain ? Restyle() : restyle);
}

}  // namespace gridpaths
