#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/buffer.hpp"
#include "base/job.hpp"

namespace gridpaths {

/// A file, a pipe or a string. What comes through a pipe is kept, so that it can be read again, until stream().
class Bytes {
 public:
  struct Path {
    std::string text;  ///< "-" is standard input
  };

  explicit Bytes(const Path& path);
  explicit Bytes(std::string_view contents);
  Bytes(const Bytes&) = delete;
  Bytes& operator=(const Bytes&) = delete;
  ~Bytes();

  /// Returns less than `size` only at the end.
  size_t read(uint64_t offset, char* out, size_t size, Job& job);
  /// Up to `size` bytes from `offset`.
  std::string part(uint64_t offset, size_t size, Job& job);
  /// Everything, if it fits the memory limit.
  Buffer<char> all(Job& job);

  /// Known for a pipe once it has ended.
  [[nodiscard]] std::optional<uint64_t> known_size() const;
  /// Reads a pipe to its end.
  uint64_t size(Job& job);
  /// Empty unless it is a file that was opened by name.
  [[nodiscard]] const std::string& path() const { return path_; }
  /// Whether `path` leads to this very file.
  [[nodiscard]] bool is_file(const std::string& path) const;
  /// Only a pipe that is still open changes, so other inputs may be shared between threads.
  void stream() {
    if (!ended_) streaming_ = true;
  }

 private:
  size_t receive(char* out, size_t size, Job& job);
  void keep_up_to(uint64_t size, Job& job);

  std::string name_, path_;
  int descriptor_ = -1;
  bool seekable_ = false, ended_ = false, streaming_ = false;
  uint64_t start_ = 0, size_ = 0;
  std::vector<Buffer<char>> kept_;  ///< in blocks of one size, so that none is ever moved but the first
  uint64_t kept_size_ = 0;
  Buffer<char> ahead_storage_;
  std::string_view ahead_;  ///< received while streaming, and not yet read
};

}  // namespace gridpaths
