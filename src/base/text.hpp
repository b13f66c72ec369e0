// Small operations on text.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/real.hpp"

namespace gridpaths {

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_letter(char32_t c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }
inline bool is_ascii(char c) { return (c & 0x80) == 0; }
inline bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }

inline std::string_view trim(std::string_view text) {
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  return text;
}

inline std::string_view without_byte_order_mark(std::string_view text) {
  return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

/// Removes the first character from `text`, which is not empty, and returns its bytes, valid UTF-8 or not.
inline std::string_view take_character(std::string_view& text) {
  size_t size = 1;
  while (size < text.size() && !is_ascii(text[0]) && (text[size] & 0xC0) == 0x80) ++size;
  return std::exchange(text, text.substr(size)).substr(0, size);
}

/// Removes the first line from `text` and returns it, without its LF, CRLF or CR.
std::string_view take_line(std::string_view& text);

/// The pieces between runs of `separators`.
std::vector<std::string_view> words_of(std::string_view text, std::string_view separators = " \t\r\n");

std::string lower_case(std::string_view text);

/// Nothing if `text` is not UTF-8.
std::optional<std::u32string> decode_utf8(std::string_view text);
std::string encode_utf8(char32_t character);

/// A decimal number, with any sign and exponent, or NaN. Whole numbers of up to 64 bits are exact, and others are
/// rounded to double. Nothing if `text` is no number; infinity if it is too large for that.
std::optional<Real> parse_real(std::string_view text);
/// As parse_real(), but nothing for a number that is too large. Infinity has to be spelled out, as in `inf`.
std::optional<Real> parse_cell_number(std::string_view text);

}  // namespace gridpaths
