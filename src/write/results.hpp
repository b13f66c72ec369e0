// Counts, paths and routes, as text or as JSON.
#pragma once

#include "gridpaths/count.hpp"
#include "gridpaths/route.hpp"

namespace gridpaths {

/// What is printed of a path or a route.
enum class Print { cells, moves, value };

/// In JSON they are strings, between commas.
std::string numbers_text(const std::vector<Number>& numbers, bool json, char separator);

void append_path(const Path& path, bool json, std::string& text);
void append_path(const Moves& names, bool json, std::string& text);

/// A line `SUM COUNT` for each sum.
std::string tally_text(const Tally& tally, bool json);

/// As text, with the end of its line.
void append_route(const Route& route, Print print, bool json, std::string& text);

}  // namespace gridpaths
