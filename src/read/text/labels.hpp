// Tables as R and pandas save them: a header of column names, and a label before each row.
#pragma once

#include <optional>
#include <string_view>

#include "read/text/head.hpp"

namespace gridpaths {

/// The layout of the rows, but for their number, if the first line is the header of a table with row labels.
/// Refuses a line that could be that or something else.
std::optional<TextLayout> labelled_layout(const Head& head, Lines lines, const ReadHints& hints);

/// Refuses a first row of 0,1,2 and so on, which is how pandas names columns that have no names.
void refuse_counting_row(Lines lines, const TextLayout& layout);

/// Removes the first field from `line`, with its separator, and returns it with any quotes. It may hold spaces.
std::string_view take_label(std::string_view& line, char separator);

}  // namespace gridpaths
