// The layout of a text whose rows differ in length, which takes a pass over all of it.
#include <algorithm>

#include "base/message.hpp"
#include "base/text.hpp"
#include "read/text/fields.hpp"
#include "read/text/line_reader.hpp"
#include "read/text/row_shape.hpp"

namespace gridpaths {
namespace {

/// Counts without splitting where the line is plain, as nearly all are.
int64_t count_fields(std::string_view line, char separator, Fields& fields) {
  line = trim(line);
  const auto is_odd = [=](char c) { return (c != separator) & ((static_cast<signed char>(c) <= '"') | (c == '\'')); };
  uint8_t odd = line.front() == separator || line.back() == separator || is_odd(line.front()) ? 1 : 0;
  uint32_t separators = 0;
  for (size_t at = 1; at < line.size(); ++at) {
    odd |= is_odd(line[at]) | ((line[at] == separator) & (line[at - 1] == separator));
    separators += line[at] == separator ? 1 : 0;
  }
  if (odd == 0) return int64_t{separators} + 1;
  split_fields(line, separator, fields);
  return std::ssize(fields);
}

}  // namespace

TextLayout find_ragged_layout(Bytes& bytes, const Head& head, const ReadHints& hints, Job& job) {
  Lines lines = head.lines();
  const auto is_words = [&](const TextLine& line) {
    const char separator = separator_of(line.text);
    const auto is_word = [&](std::string_view field) { return !field.empty() && !parse_field(field, separator); };
    const Fields fields = fields_of(line.text, separator);
    return hints.numbers && !hints.digits && is_letter(line.text[0]) && !is_number(fields[0], separator) &&
           std::ranges::any_of(fields, is_word);
  };
  int64_t above = 0;
  const auto drop_line = [&] {
    above = lines[0].number;
    lines = lines.subspan(1);
  };
  while (lines.size() > 1 && is_words(lines[0])) drop_line();
  if (hints.header == true) {
    if (lines.size() == 1) refuse_input("line ", lines[0].number + 1, ", column 1: the rows are missing");
    drop_line();
  }
  // A short row, such as the top of a triangle, may show no separator.
  const TextLine& longest =
      *std::ranges::max_element(lines, {}, [](const TextLine& row) { return trim(row.text).size(); });
  TextLayout layout = layout_of_rows(head, lines, above, hints);
  if (!layout.drawn_with_spaces) {
    split_as_first_row(layout, {&longest, 1}, hints);
    layout.indent = 0;
    layout.spaces_are_cells = false;
  }

  std::vector<int64_t> lengths;
  Fields fields;
  for_each_row(bytes, layout, hints, job, [&](std::string_view line) {
    lengths.push_back(layout.separator != 0     ? count_fields(line, layout.separator, fields)
                      : layout.spaces_are_cells ? width_of(line)
                                                : width_of(bare_row(line)));
  });
  layout.rows = std::ssize(lengths);
  layout.cols = lengths.empty() ? 0 : std::ranges::max(lengths);
  if (layout.cols == 0) refuse_input("line ", layout.line, ", column 1: the cell is empty; fill it in");
  if (layout.separator != 0 && layout.cols == 1 && trim(longest.text).size() > 1 &&
      std::ranges::all_of(trim(longest.text), is_digit)) {
    refuse_input("line ", longest.number, ", column 1: ", in_quotes(trim(longest.text)),
                 " could be a row of digits or one number; use --digits for the first, or leave out --ragged");
  }
  layout.row_lengths = std::make_shared<const std::vector<int64_t>>(std::move(lengths));
  return layout;
}

}  // namespace gridpaths
