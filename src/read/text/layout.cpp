#include "read/text/layout.hpp"

#include <algorithm>
#include <span>

#include "base/message.hpp"
#include "base/text.hpp"
#include "read/text/fields.hpp"
#include "read/text/labels.hpp"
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
  const int64_t size_line = lines[0].number;
  if (lines.size() == 1 && head.with_spaces(lines[0].number).empty()) {
    refuse_input("line ", lines[0].number + 1, ", column 1: the rows are missing; line ", lines[0].number, " promises ",
                 size.rows);
  }
  lines = lines.size() == 1 ? head.with_spaces(size_line) : lines.subspan(1);
  TextLayout layout = layout_of_rows(head, lines, size_line, hints);
  if (layout.drawn_with_spaces && layout.cols != size.cols) {
    // The spaces may be padding after all.
    TextLayout padded = head.starting_at(lines[0]);
    split_as_first_row(padded, lines, hints);
    if (padded.cols == size.cols) layout = padded;
  }
  if (layout.cols == 1 && size.cols > 1 && layout.separator != 0 &&
      fields_of(lines[0].text, layout.separator).back().size() == static_cast<size_t>(size.cols)) {
    layout.separator = 0;
    layout.cols = size.cols;
  }
  if (layout.separator == 0 && size.cols == 1 && !hints.numbers && is_number(trim(lines[0].text), ' ')) {
    layout.separator = ' ';
    layout.cols = 1;
  }
  layout.rows = size.rows;
  layout.size_line = size_line;
  return layout;
}

/// Whether the would-be size line, laid out as `plain`, could as well be a row like those of `sized`.
bool could_be_row(const TextLine& line, const TextLayout& plain, const TextLayout& sized, const ReadHints& hints) {
  if (plain.cols != sized.cols || (plain.cols > 1 && plain.separator != sized.separator)) return false;
  const auto is_cell = [&](char c) { return !is_digit(c) || hints.alphabet.find(c) != std::string::npos; };
  return hints.numbers || hints.any_character || std::ranges::all_of(line.text, is_cell);
}

/// Contest inputs put more above a grid than its size, as in `R C K`. Refuses first lines of a few whole numbers
/// that are unlike all the lines after them.
void refuse_leading_numbers(Lines lines, const ReadHints& hints) {
  constexpr size_t kMostNumbers = 8;
  const auto is_short_list = [](const TextLine& line) {
    if (line.text.size() > 24 * kMostNumbers) return false;
    const std::vector<std::string_view> words = words_of(line.text);
    const auto is_whole = [](std::string_view word) { return parse_real(word).value_or(0.5).is_whole(); };
    return words.size() <= kMostNumbers && std::ranges::all_of(words, is_whole);
  };
  const auto form_of = [&](const TextLine& line) {
    TextLayout layout;
    split_as_first_row(layout, {&line, 1}, hints);
    return std::pair(layout.cols, layout.separator);
  };
  if (!is_short_list(lines[0])) return;
  const auto form = form_of(lines.back());
  size_t rows = lines.size() - 1;
  while (rows > 0 && form_of(lines[rows - 1]) == form) --rows;
  const Lines leading = lines.first(rows);
  const bool size_line_alone = rows == 1 && size_in(lines[0]);
  if (rows == 0 || size_line_alone || (rows + 1 == lines.size() && form.second != 0) ||
      !std::ranges::all_of(leading, is_short_list) || form_of(lines[0]) == form) {
    return;
  }
  refuse_input(
      "line ", lines[0].number, ", column 1: ", in_quotes(trim(lines[0].text)),
      rows == 1 ? " is neither a size line, ROWS COLS or N, nor a row of " : " starts lines that are no rows of ",
      counted(form.first, "cell"), "; if the grid starts at line ", lines[rows].number, ", use --skip ",
      lines[rows].number - 1);
}

}  // namespace

TextLayout find_layout(const InputFile& input, const ReadHints& hints, Job& job) {
  Bytes& bytes = *input.bytes;
  const Head head(input, hints, job);
  if (hints.ragged) return find_ragged_layout(bytes, head, hints, job);
  Lines lines = head.lines();
  int64_t above = 0;  // the last line of the title
  for (size_t skipped = 0;; ++skipped) {
    if (std::optional<TextLayout> table = labelled_layout(head, lines, hints)) {
      table->rows = count_rows(bytes, *table, hints, job);
      return *table;
    }
    if (skipped == kLongestTitle || lines.size() == 1 || !is_title(lines[0], lines.back(), hints)) break;
    refuse_foreign_header(lines[0]);
    above = lines[0].number;
    lines = lines.subspan(1);
  }
  const TextLine& first = lines[0];
  const std::optional<Size> size = hints.header == false ? std::nullopt : size_in(first);
  if (hints.header == true && !size) {
    refuse_input("line ", first.number, ", column 1: expected a size line, ROWS COLS or N, from 1 up, but found ",
                 in_quotes(trim(first.text)));
  }
  TextLayout plain = layout_of_rows(head, lines, above, hints);
  if (size && (hints.header == true || lines.size() > 1 || !head.with_spaces(first.number).empty())) {
    TextLayout sized = after_size_line(head, lines, *size, hints);
    const bool column_of_numbers = hints.numbers && plain.cols == 1 && sized.cols == 1;
    if (hints.header == true || !(column_of_numbers || could_be_row(first, plain, sized, hints))) {
      if (sized.cols == size->cols) return sized;
      refuse_leading_numbers(lines, hints);
      refuse_input("line ", sized.line, ", column ", std::min(sized.cols, size->cols) + 1, ": the row has ",
                   counted(sized.cols, "cell"), ", but line ", first.number, " promises ", size->cols,
                   " (a size line is ROWS COLS, or N for a square); if that line says something else, use --skip ",
                   first.number);
    }
    if (sized.cols == size->cols && count_rows(bytes, sized, hints, job) == size->rows) {
      refuse_input("line ", first.number, ", column 1: ", in_quotes(trim(first.text)),
                   " could be a size line or the first row; say which with --header or --no-header");
    }
  }
  if (!plain.drawn_with_spaces) refuse_leading_numbers(lines, hints);
  if (hints.header != false && above == 0 && hints.skip == 0) refuse_counting_row(lines, plain);
  if (are_digit_rows(lines, plain, hints)) {
    refuse_input("line ", first.number, ", column 1: ", in_quotes(trim(first.text)),
                 " could be a row of digits or one number; use --digits for the first, or a size line for either");
  }
  if (plain.cols == 0) refuse_input("line ", first.number, ", column 1: the cell is empty; fill it in");
  plain.rows = count_rows(bytes, plain, hints, job);
  return plain;
}

}  // namespace gridpaths
