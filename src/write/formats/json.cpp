// One object, with counts as strings.
#include "base/message.hpp"
#include "write/cell_values.hpp"
#include "write/rows.hpp"
#include "write/writers.hpp"

namespace gridpaths {

void write_json(const Figure& figure, const Backdrop& /*backdrop*/, const Sink& sink, Job& job) {
  const Table& table = figure.table.value();
  const CellValues values(table, figure.log10);
  const std::string_view quote = values.are_counts() ? "\"" : "";
  sink(join(R"({"of":")", name_of(table.of), R"(","rows":)", table.rows, R"(,"cols":)", table.cols, R"(,"values":[[)"));
  write_rows(figure, ' ', sink, job, [&](std::string_view value, size_t cell, bool ends_row, std::string& piece) {
    piece.append(quote).append(value == kNoLogarithm ? "null" : value).append(quote);
    piece += !ends_row ? "," : cell + 1 < values.size() ? "],[" : "]]}\n";
  });
}

}  // namespace gridpaths
