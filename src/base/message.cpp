#include "base/message.hpp"

#include <array>
#include <charconv>
#include <cmath>

#include "base/text.hpp"

namespace gridpaths {

std::string in_quotes(std::string_view text) {
  constexpr size_t kLongest = 40;
  const std::u32string characters = decode_utf8(text.substr(0, 4 * kLongest + 4)).value_or(U"");
  const bool readable = !characters.empty();
  const size_t size = readable ? characters.size() : text.size();
  std::string quoted = "'";
  for (size_t i = 0; i < std::min(size, kLongest); ++i) {
    const char32_t c = readable ? characters[i] : static_cast<unsigned char>(text[i]);
    if (c < ' ' || (c >= 0x7F && (c < 0xA0 || !readable))) {
      constexpr std::string_view kHex = "0123456789ABCDEF";
      quoted += join("\\x", kHex[c >> 4], kHex[c & 15]);
    } else {
      quoted += encode_utf8(c);
    }
  }
  return quoted + (size > kLongest ? "...'" : "'");
}

std::string rounded_text(double value, int digits) {
  std::array<char, 64> text{};
  return {text.data(),
          std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::general, digits).ptr};
}

std::string number_text(Real value) {
  if (const std::optional<Int128> whole = value.whole(); whole && value.rest != 0)
    return join(*whole < 0 ? "-" : "", static_cast<uint64_t>(*whole < 0 ? -*whole : *whole));
  std::array<char, 64> text{};
  char* const end = text.data() + text.size();
  return {text.data(), value.whole() ? std::to_chars(text.data(), end, value.rounded, std::chars_format::fixed).ptr
                                     : std::to_chars(text.data(), end, value.rounded).ptr};
}

}  // namespace gridpaths
