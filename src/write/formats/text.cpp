// Values between spaces or commas.
#include <utility>

#include "write/rows.hpp"
#include "write/writers.hpp"

namespace gridpaths {

void write_text(const Figure& figure, const Backdrop& /*backdrop*/, const Sink& sink, Job& job) {
  write_rows(figure, ' ', sink, job);
}

void write_csv(const Figure& figure, const Backdrop& /*backdrop*/, const Sink& sink, Job& job) {
  write_rows(figure, ',', sink, job);
}

void write_aligned(const Figure& figure, const Backdrop& /*backdrop*/, const Sink& sink, Job& job) {
  std::vector<size_t> widths(figure.table.value().cols);
  size_t col = 0, width = 0;
  const auto measure = [&](std::string_view text) {
    for (const char c : text) {
      if (c != ' ' && c != '\n') {
        ++width;
        continue;
      }
      widths[col] = std::max(widths[col], std::exchange(width, 0));
      col = c == ' ' ? col + 1 : 0;
    }
  };
  write_rows(figure, ' ', measure, job);
  write_rows(figure, ' ', sink, job, [&](std::string_view value, size_t cell, bool ends_row, std::string& piece) {
    piece.append(widths[cell % widths.size()] - value.size(), ' ').append(value) += ends_row ? '\n' : ' ';
  });
}

}  // namespace gridpaths
