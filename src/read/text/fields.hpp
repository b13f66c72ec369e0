// Splits a line of text into cells, however it was typed or exported.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "read/source.hpp"

namespace gridpaths {

using Fields = std::vector<std::string_view>;

/// The separator that the line uses: a semicolon, a tab, a comma, or else a space. Those in `not_these` are cells.
char separator_of(std::string_view line, std::string_view not_these = "");

/// The fields, without quotes and padding. Empty ones stay, but not at the end of the line.
void split_fields(std::string_view line, char separator, Fields& fields);
Fields fields_of(std::string_view line, char separator);

/// How many come before the first that is not empty.
size_t leading_empty(const Fields& fields);

/// In characters.
int64_t width_of(std::string_view text);

/// A row of unseparated characters, without the padding or the quotes round it.
std::string_view bare_row(std::string_view line);

/// Whether the line holds nothing but padding and separators, or is the fence of a pasted Markdown block.
bool is_blank_row(std::string_view line, const ReadHints& hints);

inline bool is_all_spaces(std::string_view line) {
  return !line.empty() && line.find_first_not_of(' ') == std::string_view::npos;
}

/// A quick test: no blank row starts with such a character.
inline bool starts_row(char c) { return static_cast<signed char>(c) > '"' && c != ',' && c != ';' && c != '`'; }

/// A number, or one character. R's and pandas' words for true, false and no data are numbers.
/// Where the separator is no comma or space, a comma may be the decimal point.
std::optional<Symbol> parse_field(std::string_view field, char separator);
bool is_number(std::string_view field, char separator);

}  // namespace gridpaths
