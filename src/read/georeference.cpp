#include "read/georeference.hpp"

namespace gridpaths {
namespace {

constexpr uint16_t kModelTypeKey = 1024, kGeographic = 2;
constexpr uint16_t kRasterTypeKey = 1025, kPixelIsPoint = 2;

/// After a header of four numbers, each key has four: its name, where its value lies (0 for here), a count and the
/// value.
bool has_key(const std::vector<uint16_t>& keys, uint16_t key, uint16_t value) {
  for (size_t at = 4; at + 3 < keys.size(); at += 4) {
    if (keys[at] == key && keys[at + 1] == 0) return keys[at + 3] == value;
  }
  return false;
}

}  // namespace

std::optional<Affine> GeoTags::affine() const {
  Affine affine;
  if (pixel_scale.size() >= 2 && tiepoints.size() >= 6 && pixel_scale[0] != 0 && pixel_scale[1] != 0) {
    affine.x_per_col = pixel_scale[0];
    // GDAL takes north to be on top whatever the sign.
    affine.y_per_row = pixel_scale[1] < 0 ? pixel_scale[1] : -pixel_scale[1];
    affine.x = tiepoints[3] - tiepoints[0] * affine.x_per_col;
    affine.y = tiepoints[4] - tiepoints[1] * affine.y_per_row;
  } else if (const std::vector<double>& matrix = transformation; matrix.size() == 16) {
    affine = {matrix[3], matrix[0], matrix[1], matrix[7], matrix[4], matrix[5]};
  } else {
    return std::nullopt;
  }
  if (has_key(keys, kRasterTypeKey, kPixelIsPoint)) {
    affine.x -= (affine.x_per_col + affine.x_per_row) / 2;
    affine.y -= (affine.y_per_col + affine.y_per_row) / 2;
  }
  return affine;
}

bool GeoTags::is_geographic() const { return has_key(keys, kModelTypeKey, kGeographic); }

GeoTags GeoTags::of(const Affine& affine) {
  return {.pixel_scale = {affine.x_per_col, -affine.y_per_row, 0}, .tiepoints = {0, 0, 0, affine.x, affine.y, 0}};
}

}  // namespace gridpaths
