// Works out from its first lines how a text holds its grid.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "read/formats.hpp"

namespace gridpaths {

/// How a space is written between separators, in rows that were rewritten.
constexpr std::string_view kSpaceField = "space";

struct TextLayout {
  uint64_t offset = 0;  ///< of the first row
  int64_t line = 1;     ///< its number
  char newline = '\n';
  char separator = 0;  ///< 0 where each character is a cell
  size_t indent = 0;   ///< empty fields before the first cell
  int64_t rows = 0, cols = 0;
  int64_t size_line = 0;  ///< the number of the line that gave the size, if any did
  size_t line_bytes = 0;  ///< of the first row
  /// For rows that were rewritten from another notation: the line that each came from.
  std::vector<int64_t> original_lines;
  RowLengths row_lengths;
  bool labelled = false;           ///< each row starts with a label, and an empty cell has no data
  bool spaces_are_cells = false;   ///< so a line of them is a row
  bool drawn_with_spaces = false;  ///< so an empty line may be a row that has lost its spaces
};

TextLayout find_layout(const InputFile& input, const ReadHints& hints, Job& job);

/// The rows of a text that is laid out so.
std::unique_ptr<Source> text_source(std::shared_ptr<Bytes> bytes, TextLayout layout, const ReadHints& hints,
                                    Shape::Kind kind, Job& job);

}  // namespace gridpaths
