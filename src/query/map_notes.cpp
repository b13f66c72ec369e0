#include "query/map_notes.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/message.hpp"
#include "read/georeference.hpp"
#include "read/origin.hpp"

namespace gridpaths {

std::vector<std::string> map_notes(const Grid& grid, const Problem& problem, bool by_metric) {
  constexpr double kClearlyLonger = 1.05;
  DecodedFile* const file = grid.origin().decoded.get();
  if (file == nullptr) return {};
  const std::scoped_lock lock(file->mutex);
  if (!file->raster || !file->raster->shape.georeference) return {};
  const GeoTags& tags = file->raster->shape.georeference->tags;
  const std::optional<Affine> affine = tags.affine();
  if (!affine) return {};

  std::vector<std::string> notes;
  double width = std::hypot(affine->x_per_col, affine->y_per_col);
  const double height = std::hypot(affine->x_per_row, affine->y_per_row);
  // A degree of longitude is shorter than one of latitude, by the cosine of the latitude.
  const double middle = affine->y + affine->y_per_row * static_cast<double>(file->raster->array.rows) / 2;
  if (tags.is_geographic()) width *= std::abs(std::cos(middle * std::numbers::pi / 180));
  const bool measures = by_metric && !problem.cost && problem.metric != Metric::moves && problem.metric != Metric::cost;
  if (measures && std::max(width, height) > kClearlyLonger * std::min(width, height)) {
    notes.push_back(join("on the ground, this raster's cells are ", rounded_text(width / height, 3),
                         " times as wide as they are high, but lengths count them as square; for true lengths, "
                         "resample it to square cells in a projection"));
  }
  if (affine->is_rotated() || affine->y_per_row > 0 || affine->x_per_col < 0) {
    notes.push_back(join("this raster ",
                         affine->is_rotated()    ? "is rotated"
                         : affine->y_per_row > 0 ? "lies south-up"
                                                 : "lies mirrored",
                         ", but in moves and arrows N still means towards row 0, and W towards column 0; "
                         "for true directions, turn it north-up"));
  }
  return notes;
}

}  // namespace gridpaths
