#include "write/canvas.hpp"

#include <png.h>

#include <algorithm>
#include <cmath>
#include <csetjmp>

#include "base/message.hpp"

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

class Canvas {
 public:
  Canvas(const Scene& scene, int64_t scale)
      : width_(scene.cols * scale),
        height_(scene.rows * scale),
        scale_(static_cast<double>(scale)),
        pixels_(width_ * height_) {
    for (int64_t y = 0; y < height_; ++y) {
      for (int64_t col = 0; col < scene.cols; ++col)
        std::fill_n(&pixels_[y * width_ + col * scale], scale, scene.shades[y / scale * scene.cols + col]);
    }
  }

  void draw_paths(const Scene& scene) {
    const double thin = static_cast<double>(std::max(width_, height_)) / 700,
                 radius = std::max({scale_ / 14, scene.paths.size() > 3 ? thin / 2 : thin, 0.6});
    for (const auto& [shade, size] : {std::pair(kPathCasing, 1.7 * radius), std::pair(kPathInk, radius)}) {
      if (shade == kPathCasing && scene.paths.size() > 3) continue;
      for (const Path& path : scene.paths) {
        for (size_t i = 0; i < path.size(); ++i) line(path[i == 0 ? 0 : i - 1], path[i], size, shade);
      }
    }
    for (const auto& [cells, shade] : {std::pair(&scene.starts, kStartInk), std::pair(&scene.goals, kGoalInk)}) {
      for (const Cell cell : *cells) line(cell, cell, 4.4 * radius, kPathCasing), line(cell, cell, 3.4 * radius, shade);
    }
  }

  [[nodiscard]] std::string encode(Job& job) const {
    Encoder encoder;
    encoder.run([&](png_structp png, png_infop info) {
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

 private:
  void line(Cell from, Cell to, double radius, Shade shade) {
    const auto centre = [&](int64_t index) { return (static_cast<double>(index) + 0.5) * scale_; };
    const double across = centre(to.col) - centre(from.col), down = centre(to.row) - centre(from.row);
    const int64_t dots = 1 + std::llround(std::hypot(across, down) / std::max(0.5, radius / 4));
    for (int64_t i = 0; i <= dots; ++i) {
      const double part = static_cast<double>(i) / static_cast<double>(dots);
      dot(centre(from.col) + part * across, centre(from.row) + part * down, radius, shade);
    }
  }

  void dot(double x, double y, double radius, Shade shade) {
    for (int64_t row = std::max<int64_t>(0, std::llround(y - radius));
         row < std::min<int64_t>(height_, std::llround(y + radius)); ++row) {
      const double half = std::sqrt(std::max(0.0, radius * radius - std::pow(static_cast<double>(row) + 0.5 - y, 2)));
      const int64_t begin = std::max<int64_t>(0, std::llround(x - half)),
                    end = std::min<int64_t>(width_, std::llround(x + half));
      std::fill_n(&pixels_[row * width_ + begin], std::max<int64_t>(0, end - begin), shade);
    }
  }

  int64_t width_, height_;
  double scale_;
  Buffer<uint8_t> pixels_;
};

}  // namespace

std::string encode_png(const Scene& scene, int64_t scale, bool with_paths, Job& job) {
  if (std::max(scene.rows, scene.cols) > kLongestSide)
    refuse_limit("a picture's sides have at most ", kLongestSide, " cells; write a .npy or .csv file");
  Canvas canvas(scene, scale);
  if (with_paths) canvas.draw_paths(scene);
  return canvas.encode(job);
}

}  // namespace gridpaths
