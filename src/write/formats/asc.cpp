// ESRI ASCII grids.
#include "base/message.hpp"
#include "write/cell_values.hpp"
#include "write/rows.hpp"
#include "write/scene.hpp"

namespace gridpaths {

void write_asc(const Figure& figure, const Sink& sink, Job& job) {
  const Table& table = figure.table.value();
  const CellValues values(table, figure.log10);
  const int64_t bits = values.are_counts() ? values.bits() : 0;
  if (bits > (values.are_whole() ? 53 : 1023)) {
    refuse_input("an .asc file is read as doubles, which cannot hold these values of ", bits,
                 " bits; use --log10, or a .csv file");
  }
  const std::string place = place_of(figure, job);
  // Readers take a grid without any decimal point for 32-bit integers.
  const std::string_view point = values.are_whole() && bits > 31 ? ".0" : "";
  // No logarithm is this low, and no other value below -1.
  const std::string_view no_data = figure.log10 ? "-1e30" : "-9999";
  sink(join("ncols ", table.cols, "\nnrows ", table.rows, '\n',
            place.empty() ? "xllcorner 0\nyllcorner 0\ncellsize 1\n" : place, "NODATA_value ", no_data, '\n'));
  const auto restyle = [&](std::string_view value, size_t /*cell*/, bool ends_row, std::string& piece) {
    piece.append(value == kNoLogarithm ? no_data : value).append(point) += ends_row ? '\n' : ' ';
  };
  write_rows(figure, ' ', sink, job, figure.log10 || !point.empty() ? restyle : Restyle());
}

}  // namespace gridpaths
