#include "write/results.hpp"

#include <array>
#include <charconv>
#include <cmath>

#include "base/digits.hpp"
#include "base/message.hpp"

namespace gridpaths {
namespace {

/// To six decimals, with a tie going to the even digit.
std::string six_decimals(const mpq_class& number) {
  const mpq_class scaled = abs(number) * 1'000'000 + mpq_class(1, 2);
  mpz_class millionths = scaled.get_num() / scaled.get_den();
  if (scaled.get_den() == 1) millionths -= millionths % 2;
  const mpz_class whole = millionths / 1'000'000;
  const mpz_class decimals = millionths % 1'000'000 + 1'000'000;  // the leading 1 keeps the zeros after it
  return join(number < 0 && millionths != 0 ? "-" : "", whole.get_str(), '.', decimals.get_str().substr(1));
}

std::string metric_text(const Route& route, bool whole_in_full) {
  if (route.exact)
    return whole_in_full && route.exact->get_den() == 1 ? route.exact->get_str() : six_decimals(*route.exact);
  const int decimals = whole_in_full && route.length == std::floor(route.length) ? 0 : 6;
  std::array<char, 400> digits;
  return {digits.data(),
          std::to_chars(digits.data(), digits.data() + digits.size(), route.length, std::chars_format::fixed, decimals)
              .ptr};
}

// Names hold nothing that JSON would have to escape.
}  // namespace

std::string numbers_text(const std::vector<Number>& numbers, bool json, char separator) {
  std::string text;
  for (const Number& number : numbers)
    text += json ? join(text.empty() ? "\"" : ",\"", to_string(number), '"')
                 : join(text.empty() ? "" : std::string(1, separator), to_string(number));
  return text;
}

void append_path(const Path& path, bool json, std::string& text) {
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

void append_path(const std::vector<std::string>& names, bool json, std::string& text) {
  if (json) text += '[';
  for (const std::string& name : names) {
    if (&name != names.data()) text += json ? ',' : ' ';
    text += json ? join('"', name, '"') : name;
  }
  if (json) text += ']';
}

std::string tally_text(const Tally& tally, bool json) {
  std::string text;
  for (const auto& [sum, count] : tally)
    text += json ? join(text.empty() ? "" : ",", '"', sum, R"(":")", to_string(count), '"')
                 : join(sum, ' ', to_string(count), '\n');
  return json ? join(R"({"tally":{)", text, "}}\n") : text;
}

void append_route(const Route& route, Print print, bool json, std::string& text) {
  const bool has_value = route.found && !route.unbounded;
  const std::string value = has_value ? metric_text(route, print == Print::value) : "";
  if (json) {
    text += join(R"({"length":)", has_value ? value : "null", route.unbounded ? R"(,"unbounded":true)" : "");
    if (print != Print::value) text += print == Print::cells ? R"(,"cells":)" : R"(,"moves":)";
  } else {
    text += has_value ? value : route.unbounded ? "unbounded" : "none";
    if (print == Print::cells ? !route.cells.empty() : print == Print::moves && !route.moves.empty()) text += ' ';
  }
  if (print == Print::cells) append_path(route.cells, json, text);
  if (print == Print::moves) append_path(route.moves, json, text);
  text += json ? '}' : '\n';
}

}  // namespace gridpaths
