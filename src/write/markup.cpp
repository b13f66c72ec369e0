#include "write/markup.hpp"

#include <cmath>

#include "base/text.hpp"

namespace gridpaths {
namespace {

/// XML has no way to write most control characters.
std::string escaped(std::string_view text) {
  std::string safe;
  for (const char32_t c : decode_utf8(text).value_or(U"\uFFFD")) {
    const bool illegal = c < ' ' || (c >= 0xD800 && c <= 0xDFFF) || c == 0xFFFE || c == 0xFFFF;
    safe += c == '<' ? "&lt;" : c == '>' ? "&gt;" : c == '&' ? "&amp;" : encode_utf8(illegal ? U'\uFFFD' : c);
  }
  return safe;
}

std::string base64(std::string_view bytes) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (size_t at = 0; at < bytes.size(); at += 3) {
    uint32_t group = 0;
    for (size_t i = at; i < at + 3; ++i) group = group << 8 | (i < bytes.size() ? static_cast<uint8_t>(bytes[i]) : 0);
    for (size_t i = 0; i < 4; ++i) text += at + i <= bytes.size() ? kDigits[group >> (18 - 6 * i) & 63] : '=';
  }
  return text;
}

}  // namespace

std::string Markup::px(double value) { return rounded_text(std::round(100 * value) / 100, 9); }

void Markup::rectangle(double x, double y, double width, double height, std::string_view fill, std::string_view more) {
  add(R"(<rect x=")", px(x), R"(" y=")", px(y), R"(" width=")", px(width), R"(" height=")", px(height), R"(" fill=")",
      fill, '"', more, "/>");
}

void Markup::write(double x, double y, double size, std::string_view anchor, std::string_view words,
                   std::string_view paint) {
  add(R"(<text x=")", px(x), R"(" y=")", px(y + 0.35 * size), R"(" font-size=")", px(size), R"(" text-anchor=")",
      anchor, '"', paint, '>', escaped(words), "</text>");
}

void Markup::image(double width, double height, std::string_view png, bool blocky) {
  add(R"(<image width=")", px(width), R"(" height=")", px(height),
      blocky ? R"(" image-rendering="optimizeSpeed" style="image-rendering:pixelated)" : "",
      R"(" preserveAspectRatio="none" xlink:href="data:image/png;base64,)", base64(png), R"("/>)");
}

}  // namespace gridpaths
