// Reads the terms of a sequence: a b-file, or a list as people paste and save it.
#include <algorithm>
#include <array>
#include <span>

#include "base/integers.hpp"
#include "base/message.hpp"
#include "base/text.hpp"
#include "gridpaths/guess.hpp"
#include "read/bytes.hpp"

namespace gridpaths {
namespace {

constexpr std::string_view kSeparators = " \t,;|[](){}\"'`";
// A decimal point shows that the number went through a double, which keeps this many digits.
constexpr size_t kSafeDigits = 15;

struct Line {
  int64_t number;
  std::string_view text;
  std::vector<mpz_class> values;
};

/// With ASCII in the place of typographic signs and spaces, and with the lines that a backslash broke joined again.
std::string plain(std::string_view text) {
  static constexpr auto kSpellings = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"\u2212", "-"}, {"\u2013", "-"}, {"\u00A0", " "}, {"\u2026", "..."}, {"\\\n", ""}, {"\\\r\n", ""}});
  std::string result;
  result.reserve(text.size());
  while (!text.empty()) {
    const auto found = is_digit(text[0]) ? kSpellings.end() : std::ranges::find_if(kSpellings, [&](const auto& pair) {
      return text.starts_with(pair.first);
    });
    result += found == kSpellings.end() ? text.substr(0, 1) : found->second;
    text.remove_prefix(found == kSpellings.end() ? 1 : found->first.size());
  }
  return result;
}

bool starts_like_a_number(std::string_view word) {
  const size_t first = word.find_first_not_of("+-.");
  return first != std::string_view::npos && is_digit(word[first]);
}

mpz_class whole_number(std::string_view word, int64_t line) {
  std::string_view digits = word.substr(word.starts_with('-') || word.starts_with('+') ? 1 : 0);
  const std::string_view rest = digits.substr(std::min(digits.size(), digits.find_first_not_of("0123456789")));
  digits.remove_suffix(rest.size());
  const bool whole =
      rest.find_first_not_of('.') == std::string_view::npos || (rest == ".0" && digits.size() <= kSafeDigits);
  if (digits.empty() || !whole) {
    const bool rounded = !digits.empty() && rest.find_first_of(".eE") == 0;
    refuse_input("line ", line, ": ", in_quotes(word), " is not a whole number",
                 rounded ? " with all its digits; save the terms as text, without rounding or separators"
                 : rest.starts_with('/') ? "; multiply the terms by their denominators"
                                         : "; give a b-file or a list of terms, and start comments with #");
  }
  const mpz_class value(std::string(digits), 10);
  return word.starts_with('-') ? mpz_class(-value) : value;
}

/// A spreadsheet's errors, such as `#N/A` and `#NUM!`, start no comment.
std::string_view without_comment(std::string_view line) {
  const size_t hash = std::min(line.find('#'), line.size());
  const std::string_view word = line.substr(hash, line.find_first_of(kSeparators, hash) - hash);
  return trim(word == "#N/A" || word.ends_with('!') || word.ends_with('?') ? line : line.substr(0, hash));
}

/// Before the first term: removes a name such as `A000108`, `Terms:` or `a =`, and returns whether the line is a title.
bool strip_heading(std::vector<std::string_view>& words) {
  const auto numbers = std::find_if_not(words.rbegin(), words.rend(), starts_like_a_number).base();
  if (numbers == words.begin() || starts_like_a_number(words[0])) return false;
  const std::string_view name = *(numbers - 1);
  const size_t sign = name.find_last_of("=:");
  const bool is_entry = name.size() == 7 && name[0] == 'A' && is_digit(name[1]);
  if (words.end() - numbers >= 3) {
    if (sign == std::string_view::npos && !is_entry) return false;
    // In `a=1,2,5` the first term is part of the name's word.
    *(numbers - 1) = is_entry ? "" : name.substr(sign + 1);
    words.erase(words.begin(), (numbers - 1)->empty() ? numbers : numbers - 1);
    return false;
  }
  const std::string lower = lower_case(words[0]);
  const bool is_missing = lower == "nan" || lower == "na" || lower == "n/a" || lower == "inf" || lower[0] == '#';
  return !is_missing && (numbers == words.end() || numbers - words.begin() > 1 || is_entry);
}

/// Refuses what would silently move the later terms to other places.
void check_cells(std::string_view line, int64_t number) {
  for (size_t at = line.find_first_of(",;"); at != std::string_view::npos; at = line.find_first_of(",;", at + 1)) {
    const size_t next = line.find_first_not_of(' ', at + 1);
    const bool is_empty = at == 0 || (next != std::string_view::npos && line[next] == line[at]);
    if (is_empty && line.find_first_of("0123456789", at) != std::string_view::npos)
      refuse_input("line ", number, " has an empty cell; give every term, or remove the cell");
  }
}

/// The lines that hold numbers.
std::vector<Line> lines_of(std::string_view text) {
  std::vector<Line> lines;
  for (int64_t number = 1; !text.empty(); ++number) {
    const std::string_view line = without_comment(take_line(text));
    std::vector<std::string_view> words = words_of(line, kSeparators);
    std::erase_if(words,
                  [](std::string_view word) { return word.find_first_not_of(".\x1A") == std::string_view::npos; });
    if (words.empty() || (lines.empty() && strip_heading(words))) continue;
    check_cells(line, number);
    lines.push_back({number, line, {}});
    for (const std::string_view word : words) lines.back().values.push_back(whole_number(word, number));
  }
  return lines;
}

/// Whether most lines have several numbers, of which that one is one more than in the line before.
bool is_numbered(std::span<const Line> lines, size_t column) {
  size_t rising = 0;
  for (size_t i = 1; i < lines.size(); ++i) {
    if (std::min(lines[i].values.size(), lines[i - 1].values.size() + 1 - column) < 2) continue;
    rising += lines[i].values[column] == lines[i - 1].values[column] + 1 ? 1 : 0;
  }
  return 2 * rising >= lines.size() && rising != 0;
}

Terms b_file(std::span<Line> lines, std::optional<int64_t> offset) {
  const mpz_class first = lines[0].values[0];
  if (!fits_int64(first)) refuse_limit("line ", lines[0].number, ": the first n lies between -1e12 and 1e12");
  Terms terms{{}, to_int64(first)};
  if (offset && *offset != terms.offset)
    refuse_usage("--offset ", *offset, " contradicts the b-file, which starts at n = ", terms.offset, "; leave it out");
  for (Line& line : lines) {
    if (line.values.size() != 2) {
      refuse_input("line ", line.number, " has ", counted(line.values.size(), "number"),
                   ", where a b-file has n and one term, without separators in it; print a triangle with --flat");
    }
    if (const mpz_class expected = first + operand(terms.values.size()); line.values[0] != expected) {
      refuse_input("line ", line.number, " should be the term for n = ", expected.get_str(),
                   "; a b-file has each n once, in order");
    }
    terms.values.push_back(std::move(line.values[1]));
  }
  return terms;
}

/// In `429 1,430` the comma may group digits, and in `429,1 430` the space. Neither can if it also parts terms.
void check_grouping(std::span<const Line> lines, char mark) {
  const Line* grouped = nullptr;
  size_t groups = 0;
  size_t numbers = 0;
  for (const Line& line : lines) {
    numbers += line.values.size();
    for (size_t at = 1; at + 1 < line.text.size(); ++at) {
      if (line.text[at] != mark || !is_digit(line.text[at - 1]) || !is_digit(line.text[at + 1])) continue;
      if (std::min(line.text.find_first_not_of("0123456789", at + 1), line.text.size()) != at + 4) return;
      grouped = grouped == nullptr ? &line : grouped;
      ++groups;
    }
  }
  if (grouped != nullptr && groups + 1 != numbers) {
    refuse_input("line ", grouped->number, ": a ", mark == ',' ? "comma" : "space", " in ", in_quotes(grouped->text),
                 " may group digits or part two terms; remove it, or write a comma and a space");
  }
}

/// What `series --json` prints, as a list and its offset.
void unwrap_json(std::string_view& text, std::optional<int64_t>& offset) {
  constexpr std::string_view kHead = R"({"offset":)", kMiddle = R"(,"terms":)";
  const size_t middle = text.find(kMiddle);
  if (!text.starts_with(kHead) || middle == std::string_view::npos) return;
  const int64_t own = to_int64(whole_number(text.substr(kHead.size(), middle - kHead.size()), 1));
  if (offset.value_or(own) != own)
    refuse_usage("--offset ", *offset, " contradicts the input, which starts at n = ", own, "; leave it out");
  offset = own;
  text.remove_prefix(middle + kMiddle.size());
  if (text.starts_with("[[")) refuse_input("the input is a triangle; print it with --flat");
}

}  // namespace

Terms parse_terms(std::string_view text, std::optional<int64_t> offset) {
  if (text.find('\0') != std::string_view::npos) refuse_input("the input is not UTF-8 text; save it as that");
  text = without_byte_order_mark(text);
  unwrap_json(text, offset);
  const std::string tidy = plain(text);
  std::vector<Line> lines = lines_of(tidy);
  if (lines.empty()) refuse_input("the input has no terms; give a b-file, or a list such as 1, 1, 2, 5, 14");
  if (is_numbered(lines, 0)) return b_file(lines, offset);
  if (is_numbered(lines, 1))
    refuse_input("n seems to be in the second column; a b-file has n first, and then the term");
  check_grouping(lines, ',');
  check_grouping(lines, ' ');
  Terms terms{{}, offset.value_or(0)};
  for (Line& line : lines) std::ranges::move(line.values, std::back_inserter(terms.values));
  return terms;
}

Terms read_terms(const std::string& path, std::optional<int64_t> offset, const Runtime& runtime) {
  Job job(runtime);
  const Buffer<char> text = Bytes(Bytes::Path{path}).all(job);
  return parse_terms({text.data(), text.size()}, offset);
}

}  // namespace gridpaths
