#pragma once

#include <string>
#include <vector>

#include "read/text/layout.hpp"

namespace gridpaths {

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
