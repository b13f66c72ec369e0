#pragma once

#include <string>

#include "base/message.hpp"

namespace gridpaths {

/// The elements of an SVG file, a line each. Sizes are in pixels.
class Markup {
 public:
  static std::string px(double value);

  /// The parts are markup already.
  template <class... Parts>
  void add(const Parts&... parts) {
    text_ += join(parts..., '\n');
  }

  void rectangle(double x, double y, double width, double height, std::string_view fill, std::string_view more = "");
  /// Any `words` stay text.
  void write(double x, double y, double size, std::string_view anchor, std::string_view words,
             std::string_view paint = R"( fill="#222")");
  /// With `blocky`, its pixels stay squares.
  void image(double width, double height, std::string_view png, bool blocky);

  std::string take_text() { return std::move(text_); }

 private:
  std::string text_;
};

}  // namespace gridpaths
