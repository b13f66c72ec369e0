#pragma once

#include <algorithm>
#include <cstdint>

#include "base/buffer.hpp"

namespace gridpaths {

/// Numbers tuples of one width from 0, in the order in which they are first met. It is a hash table with open
/// addressing, for up to 4e9 tuples.
class TupleSet {
 public:
  explicit TupleSet(size_t width) : width_(width), table_(kFirstSize) {}

  [[nodiscard]] size_t size() const { return size_; }
  /// Lasts until the next insert().
  const int64_t* operator[](size_t number) const { return tuples_.data() + number * width_; }

  /// Keeps the memory, unless the table is far larger than it had to be.
  void clear() {
    if (table_.size() > kFirstSize + 16 * size_t{size_}) table_ = Buffer<Entry>(kFirstSize);
    std::ranges::fill(table_, Entry{});
    tuples_.clear();
    size_ = 0;
  }

  uint32_t insert(const int64_t* tuple) {
    const uint32_t hash = hash_of(tuple);
    for (size_t at = hash & (table_.size() - 1);; at = (at + 1) & (table_.size() - 1)) {
      Entry& entry = table_[at];
      if (entry.number == 0) return add(entry, hash, tuple);
      if (entry.hash == hash && std::equal(tuple, tuple + width_, (*this)[entry.number - 1])) return entry.number - 1;
    }
  }

 private:
  static constexpr size_t kFirstSize = 16;

  struct Entry {
    uint32_t hash;
    uint32_t number;  ///< from 1
  };

  [[nodiscard]] uint32_t hash_of(const int64_t* tuple) const {
    uint64_t hash = 0;
    for (size_t i = 0; i < width_; ++i) {
      hash = (hash + static_cast<uint64_t>(tuple[i])) * 0x9E37'79B9'7F4A'7C15;
      hash ^= hash >> 32;
    }
    return static_cast<uint32_t>(hash * 0x9E37'79B9'7F4A'7C15 >> 32);
  }

  uint32_t add(Entry& entry, uint32_t hash, const int64_t* tuple) {
    for (size_t i = 0; i < width_; ++i) tuples_.push_back(tuple[i]);
    entry = {hash, ++size_};
    if (size_ > table_.size() / 2) grow();
    return size_ - 1;
  }

  void grow() {
    Buffer<Entry> larger(2 * table_.size());
    for (const Entry entry : table_) {
      if (entry.number == 0) continue;
      size_t at = entry.hash & (larger.size() - 1);
      while (larger[at].number != 0) at = (at + 1) & (larger.size() - 1);
      larger[at] = entry;
    }
    table_ = std::move(larger);
  }

  size_t width_;
  uint32_t size_ = 0;
  Buffer<Entry> table_;
  Buffer<int64_t> tuples_;
};

}  // namespace gridpaths
