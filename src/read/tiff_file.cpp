#include "read/tiff_file.hpp"

#include <algorithm>
#include <cstdio>
#include <limits>
#include <vector>

#include "base/message.hpp"

namespace gridpaths {
namespace {

constexpr uint32_t kPixelScale = 33550, kTiepoints = 33922, kTransformation = 34264;
constexpr uint32_t kKeys = 34735, kKeyNumbers = 34736, kKeyText = 34737;

/// Which tags libtiff knows, and so how it passes their lengths, depends on its version.
template <class T>
std::vector<T> values_of(TIFF* tiff, uint32_t tag, TIFFDataType type) {
  const TIFFField* const field = TIFFFindField(tiff, tag, type);
  if (field == nullptr) return {};
  const T* values = nullptr;
  uint32_t count = 0;
  if (TIFFFieldPassCount(field) == 0) {
    if (type != TIFF_ASCII || TIFFGetField(tiff, tag, &values) == 0 || values == nullptr) return {};
    while (values[count] != 0) ++count;
  } else if (TIFFFieldReadCount(field) == TIFF_VARIABLE2) {
    TIFFGetField(tiff, tag, &count, &values);
  } else {
    uint16_t short_count = 0;
    TIFFGetField(tiff, tag, &short_count, &values);
    count = short_count;
  }
  return values == nullptr ? std::vector<T>() : std::vector<T>(values, values + count);
}

void set_values(TIFF* tiff, uint32_t tag, TIFFDataType type, const void* values, size_t count) {
  if (count == 0) return;
  static std::array<char, 4> name = {"geo"};
  const TIFFFieldInfo info{tag, TIFF_VARIABLE2, TIFF_VARIABLE2, type, FIELD_CUSTOM, 1, 1, name.data()};
  if (TIFFFindField(tiff, tag, TIFF_ANY) == nullptr) TIFFMergeFieldInfo(tiff, &info, 1);
  const TIFFField* const field = TIFFFindField(tiff, tag, TIFF_ANY);
  const bool done = field != nullptr &&
                    (TIFFFieldPassCount(field) != 0 ? TIFFSetField(tiff, tag, static_cast<uint32_t>(count), values)
                                                    : TIFFSetField(tiff, tag, values)) != 0;
  if (!done) refuse_input("the TIFF tag ", tag, " cannot be written; write an .asc or .npy file");
}

}  // namespace

TiffFile::TiffFile(Bytes& bytes, Job& job) : bytes_(&bytes), job_(&job), size_(bytes.size(job)) { open("rm"); }

TiffFile::TiffFile(Buffer<char>& written, bool big) : written_(&written) { open(big ? "w8" : "w"); }

void TiffFile::open(const char* mode) {
  const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                             TIFFOpenOptionsFree);
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), note, this);
  TIFFOpenOptionsSetWarningHandlerExtR(
      options.get(), [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
  // Only buffers for a strip or a tile are large, and none is larger than its file or its pixels.
  const uint64_t largest = std::min<uint64_t>(size_ * 16 + (1 << 28), std::numeric_limits<tmsize_t>::max());
  TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), static_cast<tmsize_t>(largest));
  tiff_.reset(TIFFClientOpenExt(
      "the file", mode, this, read, write, seek, [](thandle_t) { return 0; },
      [](thandle_t self) { return static_cast<TiffFile*>(self)->size_; }, nullptr, nullptr, options.get()));
  if (!tiff_) refuse();
}

void TiffFile::refuse() const {
  if (failure_) std::rethrow_exception(failure_);
  refuse_input("the TIFF file cannot be ",
               written_ == nullptr ? "read: " : "written: ", message_[0] == 0 ? "it is damaged" : message_.data());
}

bool TiffFile::next_directory() {
  const bool found = TIFFReadDirectory(get()) != 0;
  if (failure_) refuse();
  return found;
}

std::string TiffFile::text(uint32_t tag) const {
  const std::vector<char> characters = values_of<char>(get(), tag, TIFF_ASCII);
  return {characters.begin(), std::ranges::find(characters, '\0')};
}

GeoTags TiffFile::geo_tags() const {
  return {values_of<double>(get(), kPixelScale, TIFF_DOUBLE),     values_of<double>(get(), kTiepoints, TIFF_DOUBLE),
          values_of<double>(get(), kTransformation, TIFF_DOUBLE), values_of<uint16_t>(get(), kKeys, TIFF_SHORT),
          values_of<double>(get(), kKeyNumbers, TIFF_DOUBLE),     text(kKeyText)};
}

void TiffFile::set_text(uint32_t tag, const std::string& text) {
  if (!text.empty()) set_values(get(), tag, TIFF_ASCII, text.c_str(), text.size() + 1);
}

void TiffFile::set_geo_tags(const GeoTags& tags) {
  set_values(get(), kPixelScale, TIFF_DOUBLE, tags.pixel_scale.data(), tags.pixel_scale.size());
  set_values(get(), kTiepoints, TIFF_DOUBLE, tags.tiepoints.data(), tags.tiepoints.size());
  set_values(get(), kTransformation, TIFF_DOUBLE, tags.transformation.data(), tags.transformation.size());
  set_values(get(), kKeys, TIFF_SHORT, tags.keys.data(), tags.keys.size());
  set_values(get(), kKeyNumbers, TIFF_DOUBLE, tags.key_numbers.data(), tags.key_numbers.size());
  set_text(kKeyText, tags.key_text);
}

tmsize_t TiffFile::read(thandle_t handle, void* out, tmsize_t size) {
  TiffFile& self = *static_cast<TiffFile*>(handle);
  if (self.bytes_ == nullptr || self.at_ >= self.size_) return 0;
  try {
    const size_t got = self.bytes_->read(self.at_, static_cast<char*>(out), size, *self.job_);
    self.at_ += got;
    return static_cast<tmsize_t>(got);
  } catch (...) {
    self.failure_ = std::current_exception();
    return -1;
  }
}

tmsize_t TiffFile::write(thandle_t handle, void* bytes, tmsize_t size) {
  TiffFile& self = *static_cast<TiffFile*>(handle);
  if (self.written_ == nullptr) return -1;
  try {
    self.written_->extend(self.at_);
    self.size_ = std::max<toff_t>(self.size_, self.at_ + size);
    self.written_->resize(self.size_);
    std::copy_n(static_cast<const char*>(bytes), size, self.written_->data() + self.at_);
    self.at_ += size;
    return size;
  } catch (...) {
    self.failure_ = std::current_exception();
    return -1;
  }
}

toff_t TiffFile::seek(thandle_t handle, toff_t offset, int whence) {
  TiffFile& self = *static_cast<TiffFile*>(handle);
  self.at_ = offset + (whence == SEEK_CUR ? self.at_ : whence == SEEK_END ? self.size_ : 0);
  return self.at_;
}

int TiffFile::note(TIFF* /*tiff*/, void* handle, const char* /*module*/, const char* format, va_list arguments) {
  auto& message = static_cast<TiffFile*>(handle)->message_;
  std::vsnprintf(message.data(), message.size(), format, arguments);
  std::ranges::replace_if(
      message, [](char c) { return c != 0 && (c < ' ' || c > '~'); }, '?');
  return 1;
}

}  // namespace gridpaths
