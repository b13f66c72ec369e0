// A table as a GIS reads it: doubles, and cells without data.
#pragma once

#include "gridpaths/output.hpp"
#include "query/backdrop.hpp"
#include "write/cell_values.hpp"

namespace gridpaths {

class RasterValues {
 public:
  /// Refuses counts that a double would round or overflow, in the name of `file`, such as "an .asc file".
  RasterValues(const Figure& figure, const Backdrop& backdrop, std::string_view file);

  /// NaN where the grid has no data, where a metric has no path, and for the logarithm of 0.
  void copy(size_t first, size_t count, double* out) const;

  CellValues values;
  int64_t bits;  ///< of the largest count

 private:
  const Backdrop& backdrop_;
  double none_;
};

}  // namespace gridpaths
