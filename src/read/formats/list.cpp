// Nested lists, as JSON, Python, NumPy and C print them. They are rewritten as a line for each row, and read as text.
#include <algorithm>

#include "base/message.hpp"
#include "base/text.hpp"
#include "read/formats.hpp"
#include "read/text/fields.hpp"
#include "read/text/layout.hpp"

namespace gridpaths {
namespace {

bool opens(char c) { return c == '[' || c == '{'; }
bool is_quote(char c) { return c == '"' || c == '\''; }

/// Where the outer list starts, after any comments, Markdown fence and such words as `grid =`.
std::optional<size_t> start_of(std::string_view text) {
  std::string_view rest = trim(text);
  while (rest.starts_with("```") || rest.starts_with("//") ||
         (rest.starts_with("# ") && rest.size() > 2 && is_letter(rest[2]))) {
    take_line(rest);
    rest = trim(rest);
  }
  const size_t first = rest.data() - text.data(), at = text.find_first_of("[{", first);
  if (at == std::string_view::npos) return std::nullopt;
  const std::string_view before = trim(text.substr(first, at - first)), after = trim(text.substr(at + 1));
  const bool introduced =
      before.empty() || (is_letter(before[0]) && std::string_view("=:(").find(before.back()) != std::string_view::npos);
  if (!introduced || after.empty() || !(opens(after[0]) || is_quote(after[0]))) return std::nullopt;
  return at;
}

class Rewriter {
 public:
  Rewriter(std::string_view text, int64_t line, const ReadHints& hints) : text_(text), hints_(hints), line_(line) {}

  std::string rewrite(size_t start, Job& job) {
    while (at_ < start) advance();
    int depth = 0;
    do {
      job.tick_rarely(++tokens_, text_.size());
      if (at_ == text_.size()) refuse_here("the list is not closed; add the missing bracket");
      const char c = text_[at_];
      if (opens(c)) {
        if (++depth > 2) refuse_here("the lists nest more than two deep, and a grid is a list of rows");
        if (depth == 2) lines.push_back(line_);
        comma_allowed_ = false;
        if (depth == 2 && take_plain_row()) continue;
      } else if (c == ']' || c == '}') {
        if (--depth == 1) end_row();
        comma_allowed_ = true;
      } else if (c == ',') {
        if (!std::exchange(comma_allowed_, false))
          refuse_here("the cell is empty; fill it in, or write null for no data");
      } else if (!is_blank(c)) {
        take_cell(depth);
        continue;
      }
      advance();
    } while (depth > 0);
    while (at_ < text_.size() && text_[at_] != '[') {
      if (text_[at_] == '\n' && trim(text_.substr(at_)).find_first_not_of(");`\r\n") != std::string_view::npos)
        refuse_here("there is more after the list; keep one grid");
      if (text_[at_] == '\n') return std::move(rows_);
      advance();
    }
    if (at_ < text_.size()) refuse_here("there is more after the list; keep one grid");
    return std::move(rows_);
  }

  std::vector<int64_t> lines;    ///< where each row starts
  std::vector<int64_t> lengths;  ///< of each row
  bool strings = false;          ///< each row is one string

 private:
  void advance() {
    ++column_;
    if (text_[at_++] != '\n') return;
    ++line_;
    column_ = 1;
  }

  [[noreturn]] void refuse_here(std::string_view cause) const {
    refuse_input("line ", line_, ", column ", column_, ": ", cause);
  }

  /// Goes from an opening bracket up to the closing one, if only numbers lie between, on one line.
  bool take_plain_row() {
    const std::string_view rest = text_.substr(at_ + 1);
    const auto is_plain = [](char c) { return is_digit(c) | (c == '.') | (c == '-') | (c == ',') | (c == ' '); };
    const std::string_view row(rest.begin(), std::ranges::find_if_not(rest, is_plain));
    if (!rest.substr(row.size()).starts_with(']')) return false;
    const size_t had = rows_.size();
    rows_.resize(had + row.size());
    char *out = rows_.data() + had, last = ',';
    size_t commas = 0;
    bool tidy = true;
    for (const char c : row) {
      tidy &= ((c != ',') | (last != ',')) & ((c != ' ') | (last == ','));
      commas += c == ',' ? 1 : 0;
      *out = c;
      out += c == ' ' ? 0 : 1;
      last = c == ' ' ? last : c;
    }
    tidy = tidy && last != ',';
    rows_.resize(tidy ? out - rows_.data() : had);
    if (!tidy) return false;
    cells_ = commas + 1;
    column_ += std::ssize(row) + 1;
    at_ += row.size() + 1;
    return true;
  }

  void take_cell(int depth) {
    const bool quoted = is_quote(text_[at_]);
    const size_t begin = at_ + (quoted ? 1 : 0), end = quoted ? text_.find_first_of(join(text_[at_], '\n'), begin)
                                                              : text_.find_first_of(", \t\r\n[]{}", begin);
    if (end == std::string_view::npos || (quoted && text_[end] == '\n'))
      refuse_here("the list or the string is not closed");
    std::string cell(text_.substr(begin, end - begin));
    for (size_t slash = cell.find('\\'); slash != std::string::npos; slash = cell.find('\\', slash + 1)) {
      cell.erase(slash, 1);
      if (cell[slash] != '\\' && cell[slash] != '/')
        refuse_here("the string has an escape; write the character itself");
    }
    if (depth == 1 && (!quoted || (!strings && !lines.empty()))) refuse_here("expected a row, as a list or a string");
    const bool spaces = hints_.spaces_may_be_cells && is_all_spaces(cell);
    if (spaces && depth == 2 && cell.size() == 1) cell = kSpaceField;
    if ((cell.find_first_not_of(" \t\r,;\"") == std::string_view::npos && !spaces) ||
        (depth == 2 && cell.find_first_of(",\"") != std::string_view::npos)) {
      refuse_here("the cell is blank or holds a separator; use another character, or nan for no data");
    }
    const std::string word = quoted || is_digit(cell[0]) ? "" : lower_case(cell);
    rows_.append(cells_++ == 0 ? "" : ",")
        .append(word == "true"                     ? "1"
                : word == "false"                  ? "0"
                : word == "null" || word == "none" ? "nan"
                                                   : cell);
    if (depth == 1) {
      strings = true;
      cells_ = decode_utf8(cell).value_or(U"?").size();
      lines.push_back(line_);
      end_row();
    }
    while (at_ < end + (quoted ? 1 : 0)) advance();
    comma_allowed_ = true;
  }

  void end_row() {
    if (cells_ == 0) refuse_here("the row is empty; a grid has at least one cell in each");
    lengths.push_back(static_cast<int64_t>(cells_));
    if (lengths.back() != lengths[0] && !hints_.ragged) {
      refuse_here(join("row ", lines.size(), " has ", counted(cells_, "cell"), ", but the first has ", lengths[0],
                       "; make all rows equally long, or use --ragged"));
    }
    cells_ = 0;
    rows_ += '\n';
  }

  std::string_view text_;
  const ReadHints& hints_;
  std::string rows_;
  size_t at_ = 0, cells_ = 0, tokens_ = 0;
  int64_t line_, column_ = 1;
  bool comma_allowed_ = false;
};

std::unique_ptr<Source> open(const InputFile& input, const ReadHints& hints, Job& job) {
  const Buffer<char> file = input.bytes->all(job);
  const std::string_view text = std::string_view(file.data(), file.size()).substr(input.offset);
  Rewriter rewriter(text, input.line, hints);
  const std::string rows = rewriter.rewrite(start_of(text).value_or(0), job);
  if (rewriter.lines.empty()) refuse_input("line 1, column 1: the list has no rows");
  TextLayout layout{.separator = rewriter.strings ? '\0' : ',',
                    .rows = std::ssize(rewriter.lines),
                    .cols = std::ranges::max(rewriter.lengths),
                    .line_bytes = rows.find('\n') + 2,
                    .original_lines = std::move(rewriter.lines)};
  layout.spaces_are_cells = hints.spaces_may_be_cells;
  layout.drawn_with_spaces = hints.spaces_may_be_cells && rewriter.strings;
  if (hints.ragged) layout.row_lengths = std::make_shared<const std::vector<int64_t>>(std::move(rewriter.lengths));
  return text_source(std::make_shared<Bytes>(rows), std::move(layout), hints, Shape::Kind::text, job);
}

}  // namespace

extern const Format kListFormat{[](std::string_view head) { return start_of(head).has_value(); }, open, nullptr, true};

}  // namespace gridpaths
