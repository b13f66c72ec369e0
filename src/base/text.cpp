#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <limits>
#include <locale>

#include "base/from_chars.hpp"

namespace gridpaths {
namespace {

const auto& utf8() { return std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic()); }

}  // namespace

std::string_view take_line(std::string_view& text) {
  const auto ends_line = [](char c) { return c == '\n' || c == '\r'; };
  const std::string_view line(text.begin(), std::find_if(text.begin(), text.end(), ends_line));
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<size_t>(1, text.size()));
  return line;
}

std::vector<std::string_view> words_of(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> words;
  for (size_t at = text.find_first_not_of(separators); at != std::string_view::npos;) {
    const size_t end = text.find_first_of(separators, at);
    words.push_back(text.substr(at, end - at));
    at = text.find_first_not_of(separators, end);
  }
  return words;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c | 0x20) : c;
  return lower;
}

std::optional<std::u32string> decode_utf8(std::string_view text) {
  std::u32string characters(text.size(), 0);
  std::mbstate_t state{};
  const auto* const from = reinterpret_cast<const char8_t*>(text.data());
  const char8_t* read = nullptr;
  char32_t* written = nullptr;
  if (utf8().in(state, from, from + text.size(), read, characters.data(), characters.data() + characters.size(),
                written) != std::codecvt_base::ok) {
    return std::nullopt;
  }
  characters.resize(written - characters.data());
  return characters;
}

std::string encode_utf8(char32_t character) {
  std::array<char8_t, 4> bytes{};
  std::mbstate_t state{};
  const char32_t* read = nullptr;
  char8_t* written = nullptr;
  utf8().out(state, &character, &character + 1, read, bytes.data(), bytes.data() + bytes.size(), written);
  return {bytes.data(), written};
}

std::optional<Real> parse_real(std::string_view text) {
  constexpr double kTooLarge = std::numeric_limits<double>::infinity();
  constexpr std::string_view kMinusSign = "\u2212";
  const bool negative = text.starts_with('-') || text.starts_with(kMinusSign);
  if (negative || text.starts_with('+')) text.remove_prefix(text.starts_with(kMinusSign) ? kMinusSign.size() : 1);
  if (text.empty() || text.front() == '-') return std::nullopt;
  const char* const end = text.data() + text.size();

  uint64_t whole = 0;
  if (const auto read = std::from_chars(text.data(), end, whole); read.ptr == end) {
    if (read.ec != std::errc() || (negative && whole > uint64_t{1} << 63)) return kTooLarge;
    return negative && whole != 0 ? -Real(whole) : Real(whole);
  }
  double real = 0;
  const auto read = from_chars(text.data(), end, real);
  if (read.ptr != end) return std::nullopt;
  if (read.ec != std::errc()) return kTooLarge;
  return negative ? -real : real;
}

std::optional<Real> parse_cell_number(std::string_view text) {
  const std::optional<Real> number = parse_real(text);
  return number && std::isinf(number->rounded) && std::ranges::any_of(text, is_digit) ? std::nullopt : number;
}

}  // namespace gridpaths
