// GeoTIFF: one band of doubles, where the grid lies on the map.
#include <algorithm>
#include <cmath>

#include "base/message.hpp"
#include "read/raster.hpp"
#include "read/tiff_file.hpp"
#include "write/raster_values.hpp"
#include "write/writers.hpp"

namespace gridpaths {
namespace {

constexpr size_t kCellsPerStrip = 1 << 15;

/// The grid's own no-data value, unless a reader would take some value of the table for it; then NaN.
double no_data_for(const RasterValues& raster, const Georeference* georeference, Buffer<double>& piece) {
  if (georeference == nullptr || !georeference->no_data) return NAN;
  const double own = *georeference->no_data;
  if (own < 0 && raster.values.are_counts() && !raster.values.any_negative()) return own;
  for (size_t first = 0; first < raster.values.size(); first += piece.size()) {
    const size_t count = std::min(piece.size(), raster.values.size() - first);
    raster.copy(first, count, piece.data());
    if (std::any_of(piece.data(), piece.data() + count, [=](double value) { return gdal_equal(value, own); }))
      return NAN;
  }
  return own;
}

}  // namespace

void write_tiff(const Figure& figure, const Backdrop& backdrop, const Sink& sink, Job& job) {
  const Table& table = figure.table.value();
  const RasterValues raster(figure, backdrop, "a .tif file");
  const auto rows = static_cast<uint32_t>(table.rows), cols = static_cast<uint32_t>(table.cols);
  const uint32_t strip_rows = std::clamp<uint32_t>(kCellsPerStrip / cols, 1, rows);
  Buffer<double> strip(size_t{strip_rows} * cols);
  const double no_data = no_data_for(raster, backdrop.georeference.get(), strip);
  const uint64_t bytes = uint64_t{rows} * cols * sizeof(double);
  Buffer<char> file(bytes + bytes / 1000 + (1 << 16));
  file.clear();
  {
    TiffFile tiff(file, bytes > 4'000'000'000);
    TIFFSetField(tiff.get(), TIFFTAG_IMAGEWIDTH, cols);
    TIFFSetField(tiff.get(), TIFFTAG_IMAGELENGTH, rows);
    TIFFSetField(tiff.get(), TIFFTAG_ROWSPERSTRIP, strip_rows);
    TIFFSetField(tiff.get(), TIFFTAG_BITSPERSAMPLE, 64);
    TIFFSetField(tiff.get(), TIFFTAG_SAMPLESPERPIXEL, 1);
    TIFFSetField(tiff.get(), TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP);
    TIFFSetField(tiff.get(), TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    TIFFSetField(tiff.get(), TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    if (backdrop.georeference) tiff.set_geo_tags(backdrop.georeference->tags);
    tiff.set_text(TiffFile::kGdalNoData, std::isnan(no_data) ? "nan" : number_text(no_data));
    for (uint32_t top = 0; top < rows; top += strip_rows) {
      job.tick(static_cast<double>(top) / rows);
      const size_t count = size_t{std::min(strip_rows, rows - top)} * cols;
      raster.copy(size_t{top} * cols, count, strip.data());
      for (double& value : std::span(strip.data(), count)) value = std::isnan(value) ? no_data : value;
      const auto size = static_cast<tmsize_t>(count * sizeof(double));
      if (TIFFWriteEncodedStrip(tiff.get(), top / strip_rows, strip.data(), size) < 0) tiff.refuse();
    }
    if (TIFFWriteDirectory(tiff.get()) == 0) tiff.refuse();
  }
  sink({file.data(), file.size()});
}

}  // namespace gridpaths
