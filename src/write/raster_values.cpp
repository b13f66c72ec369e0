#include "write/raster_values.hpp"

#include <cmath>

#include "base/message.hpp"

namespace gridpaths {

RasterValues::RasterValues(const Figure& figure, const Backdrop& backdrop, std::string_view file)
    : values(figure.table.value(), figure.log10),
      bits(values.are_counts() ? values.bits() : 0),
      backdrop_(backdrop),
      none_(holds_metrics(figure.table.value().of) ? -1 : -HUGE_VAL) {
  if (!backdrop.no_data.empty() && backdrop.no_data.size() != values.size())
    refuse_usage("the table has another size than the grid");
  if (bits <= (values.are_whole() ? 53 : 1023)) return;
  refuse_input(file, " is read as doubles, which cannot hold these values of ", bits, " bits; use ",
               values.ways_to_doubles(bits), "a .csv file");
}

void RasterValues::copy(size_t first, size_t count, double* out) const {
  values.copy(first, count, out);
  for (size_t index = 0; index < count; ++index) {
    if (out[index] == none_ || (!backdrop_.no_data.empty() && backdrop_.no_data[first + index] != 0)) out[index] = NAN;
  }
}

}  // namespace gridpaths
