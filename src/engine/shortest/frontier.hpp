#pragma once

#include <gmpxx.h>

#include <algorithm>
#include <bit>
#include <vector>

#include "model/graph.hpp"

namespace gridpaths {

/// The nodes that a search has reached and not yet left, in a ring of buckets by distance. Where no link is lighter
/// than a bucket is wide, the nodes of one cannot improve each other, and leave in any order. Otherwise it becomes a
/// heap.
template <class Length>
class Frontier {
 public:
  struct Entry {
    Length distance;
    Node node;
    bool operator<(const Entry& other) const { return distance > other.distance; }
  };

  /// Weights are 2^`least_bits` or more, or 0 if `weightless`, and below 2^`most_bits`.
  Frontier(int least_bits, int most_bits, bool weightless, double nodes)
      : shift_(std::max(least_bits, most_bits - std::clamp(std::ilogb(nodes) - 6, 1, 11))),
        ordered_(shift_ > least_bits || (weightless && shift_ > 0)),
        buckets_(size_t{2} << std::max(1, most_bits - shift_)),
        filled_((buckets_.size() + 63) / 64) {}

  void push(Entry entry) {
    const size_t index = low_word(Length(entry.distance >> shift_)) & (buckets_.size() - 1);
    std::vector<Entry>& bucket = buckets_[index];
    bucket.push_back(std::move(entry));
    filled_[index / 64] |= uint64_t{1} << index % 64;
    if (ordered_ && index == current_) std::push_heap(bucket.begin(), bucket.end());
  }

  bool pop(Entry& entry) {
    while (buckets_[current_].empty()) {
      if (closing_ || !advance()) return false;
    }
    std::vector<Entry>& bucket = buckets_[current_];
    if (ordered_) std::pop_heap(bucket.begin(), bucket.end());
    entry = std::move(bucket.back());
    bucket.pop_back();
    return true;
  }

  /// From now on, pop() ends soon after the nodes that are as near as the last.
  void close() { closing_ = true; }

 private:
  static uint64_t low_word(const Length& whole) {
    if constexpr (std::is_same_v<Length, mpz_class>) {
      return whole.get_ui();
    } else {
      return static_cast<uint64_t>(whole);
    }
  }

  bool advance() {
    filled_[current_ / 64] &= ~(uint64_t{1} << current_ % 64);
    for (size_t turn = 0; turn <= filled_.size(); ++turn) {
      const size_t word = (current_ / 64 + turn) & (filled_.size() - 1);
      const uint64_t bits = filled_[word] & ~uint64_t{0} << (turn == 0 ? current_ % 64 : 0);
      if (bits == 0) continue;
      current_ = 64 * word + std::countr_zero(bits);
      if (ordered_) std::make_heap(buckets_[current_].begin(), buckets_[current_].end());
      return true;
    }
    return false;
  }

  int shift_;
  bool ordered_, closing_ = false;
  std::vector<std::vector<Entry>> buckets_;
  std::vector<uint64_t> filled_;  ///< a bit for each bucket
  size_t current_ = 0;
};

}  // namespace gridpaths
