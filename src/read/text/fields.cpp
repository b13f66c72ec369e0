#include "read/text/fields.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

#include "base/text.hpp"

namespace gridpaths {
namespace {

/// The bytes of the padding that `text` starts with. Text copied from web pages has no-break spaces.
size_t padding_at(std::string_view text, char separator) {
  if (text.empty() || (text[0] == separator && separator != ' ')) return 0;
  return is_blank(text[0]) ? 1 : text.starts_with("\u00A0") ? 2 : 0;
}

void skip_padding(std::string_view& text, char separator) {
  while (const size_t size = padding_at(text, separator)) text.remove_prefix(size);
}

std::string_view take_field(std::string_view& text, char separator) {
  if (text.size() > 1 && (text[0] == '"' || text[0] == '\'')) {
    const size_t close = text.find(text[0], 1);
    const std::string_view rest = close == std::string_view::npos ? text : text.substr(close + 1);
    if (rest.empty() || rest[0] == separator || padding_at(rest, separator) != 0) {
      const std::string_view inside = text.substr(1, close - 1);
      text = rest;
      return trim(inside);
    }
  }
  // No padding starts with a printable ASCII character.
  size_t size =
      std::ranges::find_if(text, [=](char c) { return static_cast<signed char>(c) <= ' ' || c == separator; }) -
      text.begin();
  while (size < text.size() && text[size] != separator && padding_at(text.substr(size), separator) == 0) ++size;
  const std::string_view field = text.substr(0, size);
  text.remove_prefix(size);
  return field;
}

}  // namespace

char separator_of(std::string_view line, std::string_view not_these) {
  line = trim(line);
  for (const char separator : {';', '\t', ','}) {
    if (line.find(separator) != std::string_view::npos && not_these.find(separator) == std::string_view::npos)
      return separator;
  }
  return ' ';
}

void split_fields(std::string_view line, char separator, Fields& fields) {
  fields.clear();
  for (skip_padding(line, separator); !line.empty(); skip_padding(line, separator)) {
    std::string_view field = take_field(line, separator);
    skip_padding(line, separator);
    if (separator == ',' || separator == ';') {
      // "5 2" is one bad cell, not two: "3,5 2,5" must not pass for four numbers.
      const size_t rest = std::min(line.find(separator), line.size());
      if (rest != 0) field = trim(std::string_view(field.data(), line.data() + rest));
      line.remove_prefix(rest);
    }
    fields.push_back(field);
    if (line.starts_with(separator)) line.remove_prefix(1);
  }
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
}

Fields fields_of(std::string_view line, char separator) {
  Fields fields;
  split_fields(line, separator, fields);
  return fields;
}

size_t leading_empty(const Fields& fields) {
  return std::ranges::find_if(fields, [](std::string_view field) { return !field.empty(); }) - fields.begin();
}

int64_t width_of(std::string_view text) {
  if (std::accumulate(text.begin(), text.end(), char{0}, std::bit_or<char>()) >> 7 == 0) return std::ssize(text);
  int64_t width = 0;
  for (; !text.empty(); ++width) take_character(text);
  return width;
}

std::string_view bare_row(std::string_view line) {
  line = trim(line);
  const bool quoted = line.size() > 2 && line.front() == '"' && line.back() == '"';
  return quoted ? line.substr(1, line.size() - 2) : line;
}

bool is_blank_row(std::string_view line, const ReadHints& hints) {
  if (line.starts_with("```") && !hints.any_character && hints.alphabet.find('`') == std::string::npos) return true;
  for (skip_padding(line, ' '); !line.empty(); skip_padding(line, ' ')) {
    const char c = line[0];
    if ((c != ',' && c != ';' && c != '"') || hints.any_character || hints.alphabet.find(c) != std::string::npos)
      return false;
    line.remove_prefix(1);
  }
  return true;
}

std::optional<Symbol> parse_field(std::string_view field, char separator) {
  if (field.size() == 1 && is_ascii(field[0])) return Symbol::of_character(field[0]);
  std::optional<Real> number = parse_cell_number(field);
  if (const size_t comma = number ? std::string_view::npos : field.find(','); comma != std::string_view::npos) {
    // Only semicolons prove that "1,234" has no thousands in it.
    const bool may_be_thousands = field.size() - comma == 4 && !field.starts_with("0,");
    if (separator == ';' || (separator != ' ' && !may_be_thousands)) {
      std::string with_point(field);
      with_point[comma] = '.';
      number = parse_cell_number(with_point);
    }
  }
  if (number) return Symbol::of_number(*number);
  if (field == "NA" || field == "#N/A" || field == "<NA>") return Symbol::no_data();
  if (field.size() == 4 && lower_case(field) == "true") return Symbol::of_number(1);
  if (field.size() == 5 && lower_case(field) == "false") return Symbol::of_number(0);
  const std::optional<std::u32string> characters = decode_utf8(field);
  if (characters && characters->size() == 1) return Symbol::of_character(characters->front());
  return std::nullopt;
}

bool is_number(std::string_view field, char separator) {
  const std::optional<Symbol> symbol = parse_field(field, separator);
  return symbol && symbol->character == 0;
}

}  // namespace gridpaths
