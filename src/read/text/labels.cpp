#include "read/text/labels.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "base/message.hpp"
#include "base/text.hpp"
#include "read/text/fields.hpp"

namespace gridpaths {
namespace {

/// What programs and people call a column of row labels.
constexpr std::array<std::string_view, 5> kIndexNames = {"id", "idx", "index", "row", "unnamed: 0"};

bool is_quoted(std::string_view label) { return label.size() > 1 && label.front() == '"' && label.back() == '"'; }

std::string_view unquoted(std::string_view label) {
  return is_quoted(label) ? label.substr(1, label.size() - 2) : label;
}

Fields labels_of(std::string_view line, char separator) {
  Fields labels;
  while (!trim(line).empty()) labels.push_back(take_label(line, separator));
  while (!labels.empty() && labels.back().empty()) labels.pop_back();
  return labels;
}

/// The number that they count up from, if they are like 0 1 2, or like V1 V2 V3 or [,1] [,2] [,3].
std::optional<int64_t> first_of_count(std::span<const std::string_view> labels) {
  constexpr std::string_view kDigits = "0123456789";
  const std::string_view first = unquoted(labels.front());
  const size_t at = first.find_first_of(kDigits);
  if (at == std::string_view::npos || (first[at] != '0' && first[at] != '1')) return std::nullopt;
  const int64_t from = first[at] - '0';
  for (int64_t index = 0; index < std::ssize(labels); ++index) {
    if (unquoted(labels[index]) != join(first.substr(0, at), from + index, first.substr(at + 1))) return std::nullopt;
  }
  return from;
}

/// A label may hold a comma in its quotes, or as R prints a matrix, in `[1,]`.
char separator_after_label(std::string_view row, const ReadHints& hints) {
  const std::string_view start = trim(row);
  const size_t close = start.starts_with('"') ? start.find('"', 1) : start.starts_with('[') ? start.find(']') : 0;
  return separator_of(close == 0 || close == std::string_view::npos ? row : start.substr(close), hints.alphabet);
}

/// The first lines of a text, split as if the first were a header.
class Candidate {
 public:
  Candidate(Lines lines, const ReadHints& hints)
      : separator(separator_after_label(lines[1].text, hints)),
        names(labels_of(lines[0].text, separator)),
        hints_(hints) {
    for (const TextLine& line : lines.subspan(1)) {
      std::string_view cells = line.text;
      labels.push_back(take_label(cells, separator));
      cols = std::max(cols, std::ssize(fields_of(cells, separator)));
    }
  }

  /// Whether no text here could be a cell, and none comes twice.
  [[nodiscard]] bool are_words(std::span<const std::string_view> texts) const {
    const auto is_word = [&](std::string_view text) {
      text = unquoted(text);
      return !text.empty() && !is_number(text, separator) &&
             (width_of(text) > 1 || hints_.alphabet.find(text) == std::string::npos);
    };
    return std::ranges::all_of(texts, is_word) && std::set(texts.begin(), texts.end()).size() == texts.size();
  }

  char separator;
  Fields names, labels;
  ptrdiff_t cols = 0;  ///< the most cells that follow a label

 private:
  const ReadHints& hints_;
};

[[noreturn]] void refuse_unclear(const TextLine& line, std::string_view otherwise) {
  refuse_input("line ", line.number, ", column 1: ", in_quotes(trim(line.text)),
               " may be a header above rows that start with a label; if so, use --header, and if not, ", otherwise);
}

/// A header whose first field stands above the labels.
bool has_corner(const Candidate& table, const TextLine& line, const ReadHints& hints) {
  const std::span names = std::span(table.names).subspan(1);
  const std::string corner = lower_case(unquoted(table.names[0]));
  if (names.empty() || std::ssize(names) < table.cols) return false;
  if (!corner.empty()) return std::ranges::find(kIndexNames, corner) != kIndexNames.end();
  if (table.are_words(names) || hints.header == true) return true;
  if (hints.header == false || table.separator == ' ') return false;
  // Numbers could as well be a row whose first cell was left empty.
  const std::optional<int64_t> from = first_of_count(names);
  const bool labelled = first_of_count(table.labels) || table.are_words(table.labels);
  if (labelled ? from || table.labels.size() > 2 : from == 0 && names.size() > 1) return true;
  refuse_unclear(line, "fill in the empty cell, or write nan for no data");
}

/// A header with a name for each column of cells, and none for the labels.
bool is_one_short(const Candidate& table, const TextLine& line, const ReadHints& hints) {
  if (std::ssize(table.names) != table.cols) return false;
  const std::optional<int64_t> from = first_of_count(table.names);
  const bool quoted = std::ranges::all_of(table.names, is_quoted);
  const bool words = table.are_words(table.names);
  // Fewer numbers than three could be a size line, or a row that lacks a cell.
  if (!words && !(from && (quoted || (from == 0 && table.cols > 2)))) return false;
  if (hints.header == true) return true;
  if (table.are_words(table.labels) && (hints.numbers || quoted || from)) return true;
  if (!first_of_count(table.labels)) return false;
  if (quoted || (from && table.cols > 1)) return true;
  if (hints.header == false || table.labels.size() < 2 || !hints.numbers) return false;
  refuse_unclear(line, join("--skip ", line.number));
}

}  // namespace

std::string_view take_label(std::string_view& line, char separator) {
  const bool spaced = separator == ' ';
  line.remove_prefix(std::min(line.size(), line.find_first_not_of(spaced ? " \t" : " ")));
  const size_t close = line.starts_with('"') ? line.find('"', 1) : 0;
  const size_t end = std::min(line.size(), line.find(separator, close == std::string_view::npos ? 0 : close));
  const std::string_view label = trim(line.substr(0, end));
  line.remove_prefix(std::min(line.size(), end + 1));
  return label;
}

std::optional<TextLayout> labelled_layout(const Head& head, Lines lines, const ReadHints& hints) {
  if (lines.size() < 2) return std::nullopt;
  // The first row of most grids is told at once, so that long rows need not be split.
  const std::string_view first = lines[0].text;
  const bool counts = first.starts_with('0') && first.size() > 2 && trim(first.substr(2)).starts_with('1');
  if ((is_digit(first[0]) && !counts) || first[0] == '.' || first[0] == '#' || first[0] == '-') return std::nullopt;
  const Candidate table(lines, hints);
  const auto is_empty = [](std::string_view label) { return unquoted(label).empty(); };
  if (table.names.empty() || std::ranges::any_of(table.labels, is_empty)) return std::nullopt;
  const bool corner = has_corner(table, lines[0], hints);
  if (!corner && !is_one_short(table, lines[0], hints)) return std::nullopt;
  TextLayout layout = head.starting_at(lines[1]);
  layout.separator = table.separator;
  layout.cols = std::ssize(table.names) - (corner ? 1 : 0);
  layout.labelled = true;
  return layout;
}

void refuse_counting_row(Lines lines, const TextLayout& layout) {
  if (lines.size() < 2 || layout.separator == 0 || layout.separator == ' ' || layout.cols < 3) return;
  const Fields fields = fields_of(lines[0].text, layout.separator);
  if (fields[0] != "0" || first_of_count(fields) != 0) return;
  refuse_input("line ", lines[0].number, ", column 1: ", in_quotes(trim(lines[0].text)),
               " could be a header or the first row; use --skip ", lines[0].number, " for a header, or --no-header");
}

}  // namespace gridpaths
