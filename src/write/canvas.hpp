#pragma once

#include <string>
#include <string_view>

#include "write/scene.hpp"

namespace gridpaths {

/// Pixels of the palette's shades. Whatever is drawn past an edge is cut off.
class Canvas {
 public:
  /// The scene's cells, with that many pixels to a side.
  Canvas(const Scene& scene, int64_t scale);

  [[nodiscard]] int64_t width() const { return width_; }
  [[nodiscard]] int64_t height() const { return height_; }
  void add_rows(int64_t count, int shade);

  void rectangle(int64_t x, int64_t y, int64_t width, int64_t height, int shade);
  void line(double x, double y, double to_x, double to_y, double radius, int shade);
  /// The band between two circles, or two squares, round a point.
  void ring(double x, double y, double inner, double outer, bool square, int shade);
  /// From its top left corner, with each dot of the font `size` pixels wide.
  void write(int64_t x, int64_t y, int size, std::string_view text);
  static int64_t width_of(std::string_view text, int size);

  /// As a PNG file.
  [[nodiscard]] std::string encode(Job& job) const;

 private:
  int64_t width_, height_;
  Buffer<uint8_t> pixels_;
};

}  // namespace gridpaths
