#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <type_traits>
#include <utility>

namespace gridpaths {

/// Zeroed memory, aligned for any vector. Large blocks lie on huge pages, which cost a tenth as much to touch first.
class Block {
 public:
  /// Kernels may read and write this far past either end.
  static constexpr size_t kSlack = 128;

  Block() = default;
  explicit Block(size_t bytes);
  Block(Block&& other) noexcept { *this = std::move(other); }
  Block& operator=(Block&& other) noexcept {
    std::swap(allocation_, other.allocation_);
    std::swap(data_, other.data_);
    std::swap(mapped_, other.mapped_);
    std::swap(capacity_, other.capacity_);
    return *this;
  }
  ~Block();

  [[nodiscard]] std::byte* data() const { return data_; }
  [[nodiscard]] size_t capacity() const { return capacity_; }

 private:
  void* allocation_ = nullptr;
  std::byte* data_ = nullptr;
  size_t mapped_ = 0, capacity_ = 0;
};

/// An array of plain values on a Block.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  using value_type = T;

  Buffer() = default;
  explicit Buffer(size_t size) : block_(size * sizeof(T)), size_(size) {}
  Buffer(Buffer&& other) noexcept { *this = std::move(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    block_ = std::move(other.block_);
    std::swap(size_, other.size_);
    return *this;
  }

  /// Keeps the contents. What is added holds zero, or whatever it held before.
  void resize(size_t size) {
    if (size * sizeof(T) > block_.capacity()) grow(size);
    size_ = size;
  }
  /// As resize(), but the contents are unspecified.
  void reset(size_t size) {
    size_ = 0;
    resize(size);
  }
  /// Adds zeros until it has `size` elements.
  void extend(size_t size) {
    const size_t old = size_;
    if (size <= old) return;
    const bool fresh = size * sizeof(T) > block_.capacity();
    resize(size);
    if (!fresh) std::memset(static_cast<void*>(data() + old), 0, (size - old) * sizeof(T));
  }
  void assign(const T* values, size_t size) {
    reset(size);
    std::copy_n(values, size, data());
  }
  void push_back(const T& value) {
    const T copy = value;
    resize(size_ + 1);
    back() = copy;
  }
  void pop_back() { --size_; }
  void clear() { size_ = 0; }

  [[nodiscard]] T* data() { return reinterpret_cast<T*>(block_.data()); }
  [[nodiscard]] const T* data() const { return reinterpret_cast<const T*>(block_.data()); }
  [[nodiscard]] size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  T& operator[](size_t i) { return data()[i]; }
  const T& operator[](size_t i) const { return data()[i]; }
  [[nodiscard]] T& back() { return data()[size_ - 1]; }
  [[nodiscard]] T* begin() { return data(); }
  [[nodiscard]] T* end() { return data() + size_; }
  [[nodiscard]] const T* begin() const { return data(); }
  [[nodiscard]] const T* end() const { return data() + size_; }

 private:
  [[gnu::noinline]] void grow(size_t size) {
    Block larger(std::max({size, 2 * size_, size_t{16}}) * sizeof(T));
    if (size_ != 0) std::memcpy(larger.data(), block_.data(), size_ * sizeof(T));
    block_ = std::move(larger);
  }

  Block block_;
  size_t size_ = 0;
};

}  // namespace gridpaths
