#include "words/values.hpp"

#include "base/message.hpp"
#include "base/text.hpp"
#include "words/numbers.hpp"

namespace gridpaths {
namespace {

constexpr size_t kMostEntries = 1 << 16;

/// The characters that the left side of an entry names: one, or a range.
std::u32string characters_of(std::string_view text, std::string_view entry) {
  if (text == "space") return U" ";
  std::u32string given = decode_utf8(text).value_or(U"");
  if (given.size() == 1) return given;
  if (given.size() != 4 || given.substr(1, 2) != U".." || given[3] < given[0] || given[3] - given[0] >= kMostEntries)
    refuse_usage(in_quotes(entry), " does not start with one character or a rising range, as S=0 and a..z=0..25 do");
  std::u32string characters;
  for (char32_t character = given[0]; character <= given[3]; ++character) characters += character;
  return characters;
}

void add_entry(std::string_view entry, std::vector<CellValue>& values) {
  constexpr int64_t kLargest = int64_t{1} << 62;
  const size_t equals = entry.rfind('=');
  if (equals == std::string_view::npos || equals == 0 || equals + 1 == entry.size())
    refuse_usage(in_quotes(entry), " is not a character, '=' and its number, such as S=0 or X=wall");
  const std::u32string characters = characters_of(entry.substr(0, equals), entry);
  const std::string_view meaning = entry.substr(equals + 1);
  if (const size_t dots = meaning.find(".."); dots != std::string_view::npos) {
    const int64_t first = parse_signed(meaning.substr(0, dots));
    const int64_t last = parse_signed(meaning.substr(dots + 2));
    if (first < -kLargest || first > kLargest)
      refuse_usage(in_quotes(entry), " starts beyond 2^62; list each character");
    const int64_t step = last < first ? -1 : 1;
    if (first + step * (std::ssize(characters) - 1) != last) {
      refuse_usage(in_quotes(entry), " has ", counted(characters.size(), "character"), ", so its numbers must end at ",
                   first + step * (std::ssize(characters) - 1));
    }
    for (int64_t index = 0; index < std::ssize(characters); ++index)
      values.push_back({characters[index], static_cast<long double>(first + step * index)});
    return;
  }
  CellValue value;
  if (lower_case(meaning) != "wall") {
    const std::optional<Real> number = parse_cell_number(meaning);
    if (!number) refuse_usage(in_quotes(entry), " does not end with a number or the word wall");
    value.number = static_cast<long double>(*number);
  }
  for (const char32_t character : characters) {
    value.character = character;
    values.push_back(value);
  }
}

}  // namespace

std::vector<CellValue> parse_values(std::string_view text) {
  std::vector<CellValue> values;
  for (std::string_view entry : words_of(text)) {
    if (entry.ends_with(',')) entry.remove_suffix(1);
    add_entry(entry, values);
    if (values.size() > kMostEntries) refuse_limit("there can be at most ", kMostEntries, " characters");
  }
  if (values.empty()) refuse_usage("give entries such as \"S=0 X=wall a..z=0..25\"");
  return values;
}

}  // namespace gridpaths
