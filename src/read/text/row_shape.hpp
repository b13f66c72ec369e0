// What a line looks like as a row of cells.
#pragma once

#include "read/text/head.hpp"

namespace gridpaths {

/// Sets the separator, the indent and the columns, as the first row has them.
void split_as_first_row(TextLayout& layout, Lines rows, const ReadHints& hints);

/// Whether a line cannot be a row, even a mistyped one, of the grid that `last` belongs to.
bool is_title(const TextLine& line, const TextLine& last, const ReadHints& hints);

}  // namespace gridpaths
