#pragma once

#include <string>
#include <vector>

#include "base/budget.hpp"
#include "read/text/fields.hpp"
#include "read/text/layout.hpp"

namespace gridpaths {

/// Whether a line holds cells. One of spaces does only where they are cells.
inline bool is_row(std::string_view line, const TextLayout& layout, const ReadHints& hints) {
  if (line.empty()) return false;
  if (starts_row(line[0]) || !is_blank_row(line, hints)) return true;
  return layout.spaces_are_cells && is_all_spaces(line) &&
         (layout.drawn_with_spaces || std::ssize(line) == layout.cols);
}

/// Calls `visit` with each line that is a row, from the layout's first to the end of the text.
template <class Visit>
void for_each_row(Bytes& bytes, const TextLayout& layout, const ReadHints& hints, Job& job, Visit visit) {
  const uint64_t size = bytes.size(job);
  Buffer<char> piece(std::min<uint64_t>(size, 1 << 16));
  for (uint64_t offset = layout.offset; offset < size;) {
    job.tick(static_cast<double>(offset) / static_cast<double>(size));
    std::string_view rest(piece.data(), bytes.read(offset, piece.data(), piece.size(), job));
    if (rest.empty()) break;
    if (rest.size() == piece.size() && offset + rest.size() < size) {
      // A piece ends with a line, and grows until it holds one.
      rest = rest.substr(0, rest.rfind(layout.newline) + 1);
      if (rest.empty()) {
        afford({0, 2.0 * static_cast<double>(piece.size())}, job.runtime(), "the lines of the input are too long");
        piece.reset(2 * piece.size());
      }
    }
    offset += rest.size();
    while (!rest.empty()) {
      std::string_view line = rest.substr(0, rest.find(layout.newline));
      rest.remove_prefix(std::min(rest.size(), line.size() + 1));
      while (line.ends_with('\r')) line.remove_suffix(1);
      if (is_row(line, layout, hints)) visit(line);
    }
  }
}

/// Cuts a text into the lines of bands, which may overlap. Keeps no more than the overlap.
class LineReader {
 public:
  LineReader(Bytes& bytes, const TextLayout& layout, const ReadHints& hints, Job& job)
      : bytes_(bytes), layout_(layout), hints_(hints), job_(job) {}

  /// As Source::fetch(). A missing or extra row becomes the band's fault.
  void fetch(Band& band, int64_t next_first);

 private:
  struct Span {
    size_t begin, size;
  };

  /// Finds the next line that is not blank, reading more if need be.
  bool next_line(Band& band, Span& line, int64_t wanted);

  Bytes& bytes_;
  const TextLayout& layout_;
  const ReadHints& hints_;
  Job& job_;

  uint64_t offset_ = 0;  ///< of the next byte to read
  std::string carried_;  ///< read already, and the next band's
  int64_t line_ = 0;     ///< the number of the line at `at_`
  size_t at_ = 0, line_bytes_ = 0;
  int64_t gap_ = 0;  ///< the first line of separators alone since the last row
  bool ended_ = false;
  std::vector<Span> spans_;
};

}  // namespace gridpaths
