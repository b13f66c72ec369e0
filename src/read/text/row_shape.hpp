// What a line looks like as a row of cells.
#pragma once

#include "read/text/head.hpp"

namespace gridpaths {

/// Sets the separator, the indent and the columns, as the first row has them.
void split_as_first_row(TextLayout& layout, Lines rows, const ReadHints& hints);

/// Whether spaces are cells in these lines, rather than padding and separators.
bool is_drawing(Lines rows, const ReadHints& hints);

/// The layout of the rows that start with `rows`, or if they are a drawing, with any spaces after the line `above`.
TextLayout layout_of_rows(const Head& head, Lines rows, int64_t above, const ReadHints& hints);

/// Whether a line cannot be a row, even a mistyped one, of the grid that `last` belongs to.
bool is_title(const TextLine& line, const TextLine& last, const ReadHints& hints);

/// Refuses a title that belongs to another format, whose numbers would be misread as a grid.
void refuse_foreign_header(const TextLine& line);

}  // namespace gridpaths
