// libtiff on bytes of our own, with its messages kept, for the reader and the writer.
#pragma once

#include <tiffio.h>

#include <array>
#include <cstdarg>
#include <exception>
#include <memory>
#include <string>

#include "read/bytes.hpp"
#include "read/georeference.hpp"

namespace gridpaths {

class TiffFile {
 public:
  static constexpr uint32_t kGdalMetadata = 42112, kGdalNoData = 42113;

  /// Opens the first directory of `bytes`.
  TiffFile(Bytes& bytes, Job& job);
  /// Starts a file in `written`, which is complete once this is destroyed. A big file may be longer than 4 GB.
  TiffFile(Buffer<char>& written, bool big);
  TiffFile(const TiffFile&) = delete;
  TiffFile& operator=(const TiffFile&) = delete;
  ~TiffFile() = default;

  [[nodiscard]] TIFF* get() const { return tiff_.get(); }
  /// Throws what made a call of libtiff fail.
  [[noreturn]] void refuse() const;
  /// Goes on to the next directory, if there is one.
  bool next_directory();

  template <class T>
  [[nodiscard]] T field(uint32_t tag) const {
    T value{};
    TIFFGetFieldDefaulted(get(), tag, &value);
    return value;
  }
  /// Empty if the tag is absent.
  [[nodiscard]] std::string text(uint32_t tag) const;
  [[nodiscard]] GeoTags geo_tags() const;

  void set_text(uint32_t tag, const std::string& text);
  void set_geo_tags(const GeoTags& tags);

 private:
  void open(const char* mode);
  static tmsize_t read(thandle_t handle, void* out, tmsize_t size);
  static tmsize_t write(thandle_t handle, void* bytes, tmsize_t size);
  static toff_t seek(thandle_t handle, toff_t offset, int whence);
  static int note(TIFF* tiff, void* handle, const char* module, const char* format, va_list arguments);

  Bytes* bytes_ = nullptr;
  Job* job_ = nullptr;
  Buffer<char>* written_ = nullptr;
  toff_t at_ = 0, size_ = 0;
  std::array<char, 200> message_{};
  std::exception_ptr failure_;  ///< of ours, which must not unwind through libtiff
  std::unique_ptr<TIFF, void (*)(TIFF*)> tiff_{nullptr, TIFFClose};
};

}  // namespace gridpaths
