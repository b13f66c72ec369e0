#include "write/rows.hpp"

#include "write/cell_values.hpp"

namespace gridpaths {

void write_rows(const Figure& figure, char separator, const Sink& sink, Job& job, const Restyle& restyle) {
  const CellValues values(figure.table.value(), figure.log10);
  const bool long_values = values.are_integers() || values.are_fractions();
  const size_t cols = figure.table->cols, piece = long_values ? 1 << 9 : 1 << 12;
  const auto pieces = static_cast<int64_t>((values.size() + piece - 1) / piece);
  const double seconds = (long_values ? 2e-8 : 5e-9) * static_cast<double>(values.size());
  std::atomic<int64_t> next = 0, written = 0;
  job.in_parallel(job.threads_for(seconds, pieces), [&](Job::Worker& /*worker*/) {
    Buffer<char> text;
    std::string restyled;
    for (int64_t index = next++; index < pieces; index = next++, text.clear(), restyled.clear()) {
      job.tick(static_cast<double>(index) / static_cast<double>(pieces));
      const size_t first = index * piece, end = std::min(values.size(), first + piece);
      for (size_t cell = first, count = std::min(end - first, cols - first % cols); cell < end;
           cell += count, count = std::min(end - cell, cols)) {
        values.append(cell, count, separator, text);
        if (cell + count < end || end % cols == 0) text.back() = '\n';
      }
      const char* begin = text.data();
      for (size_t cell = first; restyle && cell < end; ++cell) {
        const char* const stop =
            std::find_if(begin, std::as_const(text).end(), [=](char c) { return c == separator || c == '\n'; });
        restyle({std::exchange(begin, stop + 1), stop}, cell, *stop == '\n', restyled);
      }
      job.await(written, index);
      sink(restyle ? restyled : std::string_view(text.data(), text.size()));
      ++written;
    }
  });
}

}  // namespace gridpaths
