#include "read/text/layout.hpp"

#include <algorithm>
#include <span>

#include "base/message.hpp"
#include "base/text.hpp"
#include "read/text/fields.hpp"
#include "read/text/line_reader.hpp"
#include "read/text/row_shape.hpp"

namespace gridpaths {
namespace {

constexpr int64_t kLongestSide = int64_t{1} << 62;

struct Size {
  int64_t rows, cols;
};

std::optional<Size> size_in(const TextLine& line) {
  const char separator = separator_of(line.text);
  const Fields fields = fields_of(line.text, separator);
  std::vector<int64_t> sides;
  for (const std::string_view field : std::span(fields).subspan(leading_empty(fields))) {
    const std::optional<Symbol> side = parse_field(field, separator);
    if (!side || !side->is_number() || side->number < 1 || !side->number.is_whole() || field.starts_with('0') ||
        sides.size() == 2) {
      return std::nullopt;
    }
    sides.push_back(side->number.whole_within(1, kLongestSide).value_or(kLongestSide));
  }
  if (sides.empty()) return std::nullopt;
  return Size{sides.front(), sides.back()};
}

int64_t count_rows(Bytes& bytes, const TextLayout& layout, const ReadHints& hints, Job& job) {
  int64_t rows = 0;
  for_each_row(bytes, layout, hints, job, [&](std::string_view /*line*/) { ++rows; });
  return rows;
}

/// Whether numbers are wanted, and the rows could as well be digits of a grid as one column.
bool are_digit_rows(Lines rows, const TextLayout& layout, const ReadHints& hints) {
  const auto digits = [&](const TextLine& row) {
    const Fields fields = fields_of(row.text, layout.separator);
    return fields.size() == 1 && std::ranges::all_of(fields[0], is_digit) ? fields[0].size() : 0;
  };
  return hints.numbers && layout.separator != 0 && layout.cols == 1 && digits(rows[0]) > 1 &&
         std::ranges::all_of(rows, [&](const TextLine& row) { return digits(row) == digits(rows[0]); });
}

TextLayout after_size_line(const Head& head, Lines lines, Size size, const ReadHints& hints) {
  if (lines.size() == 1) {
    refuse_input("line ", lines[0].number + 1, ", column 1: the rows are missing; line ", lines[0].number, " promises ",
                 size.rows);
  }
  TextLayout layout = head.starting_at(lines[1]);
  split_as_first_row(layout, lines.subspan(1), hints);
  if (layout.cols == 1 && size.cols > 1 && layout.separator != 0 &&
      fields_of(lines[1].text, layout.separator).back().size() == static_cast<size_t>(size.cols)) {
    layout.separator = 0, layout.cols = size.cols;
  }
  if (layout.separator == 0 && size.cols == 1 && !hints.numbers && is_number(trim(lines[1].text), ' ')) {
    layout.separator = ' ', layout.cols = 1;
  }
  layout.rows = size.rows, layout.size_line = lines[0].number;
  return layout;
}

/// Whether the would-be size line, laid out as `plain`, could as well be a row like those of `sized`.
bool could_be_row(const TextLine& line, const TextLayout& plain, const TextLayout& sized, const ReadHints& hints) {
  if (plain.cols != sized.cols || (plain.cols > 1 && plain.separator != sized.separator)) return false;
  const auto is_cell = [&](char c) { return !is_digit(c) || hints.alphabet.find(c) != std::string::npos; };
  return hints.numbers || hints.any_character || std::ranges::all_of(line.text, is_cell);
}

}  // namespace

TextLayout find_layout(const Input& input, const ReadHints& hints, Job& job) {
  Bytes& bytes = *input.bytes;
  const Head head(input, hints, job);
  if (hints.ragged) return find_ragged_layout(bytes, head, hints, job);
  Lines lines = head.lines();
  for (size_t skipped = 0; skipped < kLongestTitle && lines.size() > 1 && is_title(lines[0], lines.back(), hints);
       ++skipped) {
    lines = lines.subspan(1);
  }
  const TextLine& first = lines[0];
  const std::optional<Size> size = hints.header == false ? std::nullopt : size_in(first);
  if (hints.header == true && !size) {
    refuse_input("line ", first.number, ", column 1: expected a size line, ROWS COLS or N, from 1 up, but found ",
                 in_quotes(trim(first.text)));
  }
  TextLayout plain = head.starting_at(first);
  split_as_first_row(plain, lines, hints);
  if (size && (hints.header == true || lines.size() > 1)) {
    TextLayout sized = after_size_line(head, lines, *size, hints);
    const bool column_of_numbers = hints.numbers && plain.cols == 1 && sized.cols == 1;
    if (hints.header == true || !(column_of_numbers || could_be_row(first, plain, sized, hints))) {
      if (sized.cols == size->cols) return sized;
      refuse_input("line ", sized.line, ", column ", std::min(sized.cols, size->cols) + 1, ": the row has ",
                   counted(sized.cols, "cell"), ", but line ", first.number, " promises ", size->cols,
                   " (a size line is ROWS COLS, or N for a square)");
    }
    if (sized.cols == size->cols && count_rows(bytes, sized, hints, job) == size->rows) {
      refuse_input("line ", first.number, ", column 1: ", in_quotes(trim(first.text)),
                   " could be a size line or the first row; say which with --header or --no-header");
    }
  }
  if (are_digit_rows(lines, plain, hints)) {
    refuse_input("line ", first.number, ", column 1: ", in_quotes(trim(first.text)),
                 " could be a row of digits or one number; use --digits for the first, or a size line for either");
  }
  if (plain.cols == 0) refuse_input("line ", first.number, ", column 1: the cell is empty; fill it in");
  plain.rows = count_rows(bytes, plain, hints, job);
  return plain;
}

}  // namespace gridpaths
