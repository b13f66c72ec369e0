#include "write/canvas.hpp"

#include <png.h>

#include <algorithm>
#include <cmath>
#include <csetjmp>

#include "base/message.hpp"
#include "write/font.hpp"

namespace gridpaths {
namespace {

constexpr int64_t kLongestSide = 1'000'000;

class Encoder {
 public:
  Encoder()
      : png_(png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr)),
        info_(png_create_info_struct(png_)) {
    if (info_ == nullptr) throw std::bad_alloc();
    const auto append = [](png_structp png, png_bytep bytes, size_t size) {
      static_cast<std::string*>(png_get_io_ptr(png))->append(reinterpret_cast<const char*>(bytes), size);
    };
    png_set_write_fn(png_, &file, append, [](png_structp /*png*/) {});
  }
  Encoder(const Encoder&) = delete;
  Encoder& operator=(const Encoder&) = delete;
  ~Encoder() { png_destroy_write_struct(&png_, &info_); }

  /// With valid sizes, libpng fails only for lack of memory, and then leaves `call` by longjmp.
  template <class Call>
  void run(Call call) {
    if (setjmp(png_jmpbuf(png_)) != 0) throw std::bad_alloc();
    call(png_, info_);
  }

  std::string file;

 private:
  png_structp png_;
  png_infop info_;
};

}  // namespace

Canvas::Canvas(const Scene& scene, int64_t scale)
    : width_(scene.backdrop.cols * scale), height_(scene.backdrop.rows * scale) {
  const int64_t cols = scene.backdrop.cols;
  if (std::max(scene.backdrop.rows, cols) > kLongestSide)
    refuse_limit("a picture's sides have at most ", kLongestSide, " cells; write a .npy or .csv file");
  pixels_.resize(width_ * height_);
  for (int64_t y = 0; y < height_; ++y) {
    for (int64_t col = 0; col < cols; ++col)
      std::fill_n(&pixels_[y * width_ + col * scale], scale, scene.shades[y / scale * cols + col]);
  }
}

void Canvas::add_rows(int64_t count, int shade) {
  height_ += count;
  pixels_.resize(width_ * height_);
  rectangle(0, height_ - count, width_, count, shade);
}

void Canvas::rectangle(int64_t x, int64_t y, int64_t width, int64_t height, int shade) {
  const int64_t left = std::max<int64_t>(0, x), right = std::min(width_, x + width);
  for (int64_t row = std::max<int64_t>(0, y); left < right && row < std::min(height_, y + height); ++row)
    std::fill_n(&pixels_[row * width_ + left], right - left, shade);
}

void Canvas::line(double x, double y, double to_x, double to_y, double radius, int shade) {
  const int64_t dots = 1 + std::llround(std::hypot(to_x - x, to_y - y) / std::max(0.5, radius / 4));
  for (int64_t dot = 0; dot <= dots; ++dot) {
    const double part = static_cast<double>(dot) / static_cast<double>(dots);
    ring(x + part * (to_x - x), y + part * (to_y - y), 0, radius, false, shade);
  }
}

void Canvas::ring(double x, double y, double inner, double outer, bool square, int shade) {
  for (int64_t row = std::llround(y - outer); row < std::llround(y + outer); ++row) {
    const double away = std::abs(static_cast<double>(row) + 0.5 - y);
    const auto half_width = [&](double radius) {
      return away > radius ? 0 : square ? radius : std::sqrt(radius * radius - away * away);
    };
    const auto fill = [&](double from, double to) {
      rectangle(std::llround(from), row, std::llround(to) - std::llround(from), 1, shade);
    };
    fill(x - half_width(outer), x - half_width(inner));
    fill(x + half_width(inner), x + half_width(outer));
  }
}

void Canvas::write(int64_t x, int64_t y, int size, std::string_view text) {
  for (const char character : text) {
    for (int row = 0; row < kGlyphHeight; ++row) {
      for (int col = 0; col < kGlyphWidth; ++col) {
        if (glyph_has(character, row, col))
          rectangle(x + int64_t{col} * size, y + int64_t{row} * size, size, size, kWall);
      }
    }
    x += width_of(" ", size);
  }
}

int64_t Canvas::width_of(std::string_view text, int size) { return int64_t{kGlyphWidth + 1} * size * std::ssize(text); }

std::string Canvas::encode(Job& job) const {
  Encoder encoder;
  encoder.run([&](png_structp png, png_infop info) {
    png_set_user_limits(png, INT32_MAX, INT32_MAX);
    png_set_IHDR(png, info, width_, height_, 8, PNG_COLOR_TYPE_PALETTE, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    std::array<png_color, kShades> colours{};
    std::ranges::transform(palette(), colours.begin(), [](Colour colour) {
      return png_color{colour[0], colour[1], colour[2]};
    });
    png_set_PLTE(png, info, colours.data(), kShades);
    png_set_compression_level(png, 3);
    png_write_info(png, info);
  });
  for (int64_t y = 0; y < height_; ++y) {
    job.tick(static_cast<double>(y) / static_cast<double>(height_));
    encoder.run([&](png_structp png, png_infop /*info*/) { png_write_row(png, &pixels_[y * width_]); });
  }
  encoder.run(png_write_end);
  return std::move(encoder.file);
}

}  // namespace gridpaths
