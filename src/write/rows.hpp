// Tables as rows of text.
#pragma once

#include "base/job.hpp"
#include "gridpaths/output.hpp"

namespace gridpaths {

/// Adds a cell to a piece of the output, in another form than its plain `value`, and with what follows it.
using Restyle = std::function<void(std::string_view value, size_t cell, bool ends_row, std::string& piece)>;

/// A line for each row. Threads make pieces of it at once, so `restyle`, if given, is called on any of them.
void write_rows(const Figure& figure, char separator, const Sink& sink, Job& job, const Restyle& restyle = {});

/// The plain text of the logarithm of 0.
constexpr std::string_view kNoLogarithm = "-inf";

}  // namespace gridpaths
