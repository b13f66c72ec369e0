// Where a raster lies on the map, so that a table of it can be written in the same place.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace gridpaths {

/// The top left corner of the cell (row, col) is at x + col * x_per_col + row * x_per_row, and likewise for y.
struct Affine {
  double x = 0, x_per_col = 1, x_per_row = 0;
  double y = 0, y_per_col = 0, y_per_row = -1;

  [[nodiscard]] bool is_rotated() const { return x_per_row != 0 || y_per_col != 0; }
};

/// The tags of the GeoTIFF standard, as a file has them. The keys name the projection.
struct GeoTags {
  std::vector<double> pixel_scale, tiepoints, transformation;
  std::vector<uint16_t> keys;
  std::vector<double> key_numbers;
  std::string key_text;

  [[nodiscard]] bool empty() const { return tiepoints.empty() && transformation.empty() && keys.empty(); }
  /// Nothing if the file gives no position, or only control points.
  [[nodiscard]] std::optional<Affine> affine() const;
  /// Whether x and y are longitude and latitude.
  [[nodiscard]] bool is_geographic() const;
  /// For a raster that is not rotated, and has north on top.
  static GeoTags of(const Affine& affine);
};

struct Georeference {
  GeoTags tags;
  std::string esri_header;  ///< the lines that say the same, if it was read from an .asc file
  std::optional<double> no_data;
};

}  // namespace gridpaths
