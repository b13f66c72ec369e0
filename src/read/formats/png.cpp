// PNG images as grey levels: of 16 bits if the file has them, otherwise of 8. No gamma is applied.
#include <png.h>

#include <array>
#include <csetjmp>
#include <cstdio>

#include "base/budget.hpp"
#include "base/message.hpp"
#include "read/formats.hpp"

namespace gridpaths {
namespace {

// Deflate packs at most this many bytes into one.
constexpr double kMostPacking = 1032;

class Decoder {
 public:
  explicit Decoder(std::string_view file)
      : rest_(file),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, [](png_structp, png_const_charp) {})),
        info_(png_create_info_struct(png_)) {
    if (info_ == nullptr) throw std::bad_alloc();
    png_set_read_fn(png_, this, supply);
    png_set_user_limits(png_, INT32_MAX, INT32_MAX);
  }
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  ~Decoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

  /// libpng leaves a failed call by longjmp, so `call` must own nothing.
  template <class Call>
  void run(Call call) {
    if (setjmp(png_jmpbuf(png_)) != 0) refuse_input("the PNG file is damaged: ", message_.data());
    call(png_, info_);
  }

 private:
  [[noreturn]] static void fail(png_structp png, png_const_charp message) {
    auto& text = static_cast<Decoder*>(png_get_error_ptr(png))->message_;
    std::snprintf(text.data(), text.size(), "%s", message);
    png_longjmp(png, 1);
  }

  static void supply(png_structp png, png_bytep out, size_t size) {
    std::string_view& rest = static_cast<Decoder*>(png_get_io_ptr(png))->rest_;
    if (size > rest.size()) png_error(png, "it ends too early");
    std::memcpy(out, rest.data(), size);
    rest.remove_prefix(size);
  }

  std::string_view rest_;
  std::array<char, 128> message_{};
  png_structp png_;
  png_infop info_;
};

struct Pixels {
  size_t channels = 0, sample_bytes = 0;

  [[nodiscard]] int32_t level(const uint8_t* pixel, bool clear_is_white) const {
    const auto sample = [&](size_t i) -> int64_t {
      return sample_bytes == 1 ? pixel[i] : pixel[2 * i] << 8 | pixel[2 * i + 1];
    };
    const int64_t grey = channels < 3 ? sample(0) : grey_of(sample(0), sample(1), sample(2));
    if (channels % 2 == 1) return static_cast<int32_t>(grey);
    return level_of(grey, sample(channels - 1), sample_bytes == 1 ? UINT8_MAX : UINT16_MAX, clear_is_white);
  }
};

Raster decode(const InputFile& input, const ReadHints& hints, Job& job) {
  const Buffer<char> file = input.bytes->all(job);
  Decoder decoder({file.data(), file.size()});
  int64_t rows = 0, cols = 0, passes = 0;
  size_t row_bytes = 0;
  decoder.run([&](png_structp png, png_infop info) {
    png_read_info(png, info);
    rows = png_get_image_height(png, info);
    cols = png_get_image_width(png, info);
    row_bytes = png_get_rowbytes(png, info);
  });
  const double cells = static_cast<double>(rows) * static_cast<double>(cols);
  afford({0, 8 * cells}, job.runtime(), join("the image has ", rows, 'x', cols, " pixels, so use a smaller one"));
  if (static_cast<double>(rows) * static_cast<double>(row_bytes) > kMostPacking * static_cast<double>(file.size())) {
    refuse_input("the PNG header promises ", rows, 'x', cols, " pixels, but the file is too short for them");
  }
  Pixels pixels;
  decoder.run([&](png_structp png, png_infop info) {
    png_set_expand(png);
    passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    pixels = {png_get_channels(png, info), png_get_bit_depth(png, info) / 8U};
    row_bytes = png_get_rowbytes(png, info);
  });
  // An interlaced image adds to every row in each pass.
  Buffer<uint8_t> decoded(row_bytes * (passes > 1 ? rows : 1));
  Buffer<int32_t> levels(rows * cols);
  for (int64_t pass = 1; pass <= passes; ++pass) {
    for (int64_t row = 0; row < rows; ++row) {
      job.tick(static_cast<double>(row) / static_cast<double>(rows));
      uint8_t* const line = &decoded[passes > 1 ? row * row_bytes : 0];
      decoder.run([&](png_structp png, png_infop /*info*/) { png_read_row(png, line, nullptr); });
      for (int64_t col = 0; pass == passes && col < cols; ++col)
        levels[row * cols + col] =
            pixels.level(line + col * pixels.channels * pixels.sample_bytes, hints.clear_is_white);
    }
  }
  return image_of(std::move(levels), rows, cols);
}

}  // namespace

extern const Format kPngFormat{[](std::string_view head) { return head.starts_with("\x89PNG"); }, nullptr, decode};

}  // namespace gridpaths
