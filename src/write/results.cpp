#include "write/results.hpp"

#include <charconv>

#include "base/digits.hpp"
#include "base/message.hpp"

namespace gridpaths {

std::string numbers_text(const std::vector<Number>& numbers, bool json, char separator) {
  std::string text;
  for (const Number& number : numbers)
    text += json ? join(text.empty() ? "\"" : ",\"", to_string(number), '"')
                 : join(text.empty() ? "" : std::string(1, separator), to_string(number));
  return text;
}

void append_cells(const Path& path, bool json, std::string& text) {
  constexpr size_t kLongestCell = 44;
  const size_t size = text.size();
  text.resize(size + kLongestCell * path.size() + 2 + kSpill);
  char* at = &text[size];
  if (json) *at++ = '[';
  for (const Cell& cell : path) {
    if (&cell != path.data()) *at++ = json ? ',' : ' ';
    if (json) *at++ = '[';
    at = put_whole(at, cell.row);
    *at++ = ',';
    at = put_whole(at, cell.col);
    if (json) *at++ = ']';
  }
  if (json) *at++ = ']';
  text.resize(at - text.data());
}

void append_route(const Route& route, bool json, std::string& text) {
  std::array<char, 400> digits;
  const std::string_view length(
      digits.data(),
      std::to_chars(digits.data(), digits.data() + digits.size(), route.length, std::chars_format::fixed, 6).ptr);
  text += json                  ? join(R"({"length":)", route.cells.empty() ? "null" : length, R"(,"cells":)")
          : route.cells.empty() ? "none"
                                : join(length, ' ');
  append_cells(route.cells, json, text);
  text += json ? '}' : '\n';
}

}  // namespace gridpaths
