#include "read/text/row_shape.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "read/text/fields.hpp"

namespace gridpaths {
namespace {

/// Spaces are cells in a drawing whose rows are equally wide but split into different numbers of fields.
bool is_drawing(Lines rows) {
  const size_t fields = words_of(rows[0].text).size();
  return std::ranges::all_of(rows, [&](const TextLine& row) { return width_of(row.text) == width_of(rows[0].text); }) &&
         std::ranges::any_of(rows, [&](const TextLine& row) { return words_of(row.text).size() != fields; });
}

}  // namespace

void split_as_first_row(TextLayout& layout, Lines rows, const ReadHints& hints) {
  const std::string_view line = rows[0].text;
  const char separator = separator_of(line, hints.alphabet);
  const Fields fields = fields_of(line, separator);
  layout.indent = leading_empty(fields);
  if (layout.indent != 0) {
    for (const TextLine& row : rows)
      layout.indent = std::min(layout.indent, leading_empty(fields_of(row.text, separator)));
  }
  layout.separator = separator;
  layout.cols = static_cast<int64_t>(fields.size() - layout.indent);
  const bool lone = layout.cols == 1;
  if (hints.numbers && !(hints.digits && lone)) return;
  const auto is_cell = [&](std::string_view field) { return field.empty() || parse_field(field, separator); };
  if (hints.any_character && separator == ' ' && is_drawing(rows)) {
    layout.cols = static_cast<int64_t>(width_of(line));
  } else if (lone) {
    layout.cols = static_cast<int64_t>(
        width_of(hints.any_character && line.find('"') == std::string_view::npos ? trim(line) : fields.back()));
  } else if (fields.empty() || (hints.any_character && !std::ranges::all_of(fields, is_cell))) {
    layout.cols = static_cast<int64_t>(width_of(trim(line)));
  } else {
    return;
  }
  layout.separator = 0, layout.indent = 0;
}

bool is_title(const TextLine& line, const TextLine& last, const ReadHints& hints) {
  if (std::ranges::none_of(line.text, [](char c) { return is_letter(c) || !is_ascii(c); }) &&
      !line.text.starts_with("---"))
    return false;
  TextLayout grid, own;
  split_as_first_row(grid, {&last, 1}, hints);
  split_as_first_row(own, {&line, 1}, hints);
  if (own.cols == 0 || is_number(trim(line.text), ' ')) return false;
  if (hints.numbers && !hints.digits) {
    const Fields fields = fields_of(line.text, own.separator);
    const auto numbers = std::ranges::count_if(fields, [&](auto field) { return is_number(field, own.separator); });
    if (own.cols == grid.cols) return numbers == 0 && own.cols > 1 && fields.back() != fields[own.indent];
    return !is_number(fields[own.indent], own.separator) && (2 * numbers <= own.cols || own.cols < grid.cols - 1);
  }
  const auto is_foreign = [&](char c) {
    return is_letter(c) && hints.alphabet.find(c) == std::string::npos && last.text.find(c) == std::string_view::npos;
  };
  const auto foreign = std::ranges::count_if(line.text, is_foreign);
  if (hints.any_character) {
    return foreign >= 3 && own.cols != grid.cols && trim(line.text).find(' ') != std::string_view::npos &&
           !(grid.separator != 0 && own.separator != 0);
  }
  if (grid.separator != 0 && own.separator != 0) {
    const auto known = std::ranges::count_if(fields_of(line.text, own.separator), [&](std::string_view field) {
      return is_number(field, own.separator) ||
             (!field.empty() && width_of(field) == 1 && hints.alphabet.find(field) != std::string::npos);
    });
    if (own.cols == grid.cols ? known > 0 : 2 * known > own.cols && own.cols >= grid.cols - 1) return false;
  }
  const auto length = std::ranges::count_if(line.text, [](char c) { return !is_blank(c) && c != ',' && c != ';'; });
  const bool row_shaped =
      own.cols == grid.cols && own.separator == grid.separator &&
      length == std::ranges::count_if(last.text, [](char c) { return !is_blank(c) && c != ',' && c != ';'; });
  return foreign >= 2 && 4 * foreign >= length && !row_shaped;
}

}  // namespace gridpaths
