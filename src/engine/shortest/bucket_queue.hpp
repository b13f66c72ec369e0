#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <vector>

#include "model/graph.hpp"

namespace gridpaths {

/// The nodes that a search has reached and not yet left, in a ring of buckets by distance (Dial's queue).
///
/// A bucket leaves as one batch, in no order. Where no link is lighter than a bucket is wide, its nodes cannot improve
/// each other. A node that a lighter link does improve comes back through a heap, in order, so none leaves more than
/// twice. Distances beyond the ring wait in a second heap.
class BucketQueue {
 public:
  struct Entry {
    double distance;
    Node node;
    bool operator<(const Entry& other) const { return distance > other.distance; }
  };
  using Batch = std::vector<Entry>;

  /// The buckets are `width` wide, and the ring spans `heaviest` if it can.
  BucketQueue(double width, double heaviest)
      : width_(std::max(width, 1e-300)),
        per_width_(1 / width_),
        ring_(std::bit_ceil(static_cast<size_t>(std::min(heaviest * per_width_ + 3, kMostBuckets)))),
        filled_((ring_.size() + 63) / 64) {
    end_place_ = static_cast<double>(ring_.size());
  }

  /// Once a batch has left, no distance may be less than the least in it.
  [[gnu::always_inline]] void push(Entry entry) {
    const double place = (entry.distance - origin_) * per_width_;
    if (place < first_place_ || place >= end_place_) return push_outside(entry, place < first_place_ ? late_ : far_);
    const size_t index = static_cast<int64_t>(place) & last_index_;
    Batch& bucket = ring_[index];
    if (bucket.size() == bucket.capacity()) make_room(index);
    bucket.push_back(entry);
  }

  /// Replaces `batch` by the next. False if there is none.
  bool pop(Batch& batch) {
    batch.clear();
    if (!tied_.empty()) {
      batch.swap(tied_);
    } else if (!late_.empty()) {
      batch.push_back(pop_heap(late_));
      floor_ = std::max(floor_, batch[0].distance);
    } else {
      return advance(batch);
    }
    return true;
  }

  /// No node in the last batch, or still to come, is nearer than this, but for rounding.
  [[nodiscard]] double floor() const { return floor_; }

  /// Empties the queue for a new search, and calls visit(node) with what was in it.
  template <class Visit>
  void drain(Visit visit) {
    for (Batch* const rest : {&tied_, &late_, &far_}) {
      for (const Entry& entry : *rest) visit(entry.node);
      rest->clear();
    }
    for (Batch batch; advance(batch); batch.clear()) {
      for (const Entry& entry : batch) visit(entry.node);
    }
    first_place_ = origin_ = 0;
    end_place_ = static_cast<double>(ring_.size());
    floor_ = -1;
  }

 private:
  static constexpr double kMostBuckets = 1 << 11;

  static Entry pop_heap(Batch& heap) {
    std::pop_heap(heap.begin(), heap.end());
    const Entry top = heap.back();
    heap.pop_back();
    return top;
  }

  [[gnu::noinline]] void push_outside(Entry entry, Batch& heap) {
    if (entry.distance <= floor_) return tied_.push_back(entry);
    heap.push_back(entry);
    std::push_heap(heap.begin(), heap.end());
  }

  /// An empty bucket owns no memory. It takes over that of the last to leave, which is still in the cache.
  [[gnu::noinline]] void make_room(size_t index) {
    filled_[index / 64] |= uint64_t{1} << index % 64;
    if (!ring_[index].empty() || spare_.empty()) return;
    ring_[index].swap(spare_.back());
    spare_.pop_back();
  }

  /// The place of the first bucket in use, or -1.
  [[nodiscard]] int64_t next_filled() const {
    const auto first = static_cast<int64_t>(first_place_);
    const size_t from = first & last_index_;
    for (size_t turn = 0; turn <= filled_.size(); ++turn) {
      const size_t word = (from / 64 + turn) & (filled_.size() - 1);
      const uint64_t bits = filled_[word] & ~uint64_t{0} << (turn == 0 ? from % 64 : 0);
      if (bits != 0) return first + static_cast<int64_t>((64 * word + std::countr_zero(bits) - from) & last_index_);
    }
    return -1;
  }

  bool advance(Batch& batch) {
    int64_t place = next_filled();
    if (place < 0 && far_.empty()) return false;
    if (place < 0) {
      // The ring starts afresh at the nearest of the far nodes.
      origin_ = far_.front().distance;
      place = 0;
    }
    first_place_ = static_cast<double>(place);
    end_place_ = first_place_ + static_cast<double>(ring_.size());
    while (!far_.empty() && (far_.front().distance - origin_) * per_width_ < end_place_) push(pop_heap(far_));

    const size_t index = place & last_index_;
    filled_[index / 64] &= ~(uint64_t{1} << index % 64);
    if (batch.capacity() != 0) spare_.push_back(std::move(batch));
    batch = std::exchange(ring_[index], {});
    floor_ = origin_ + first_place_ * width_;
    first_place_ += 1;
    return true;
  }

  double width_, per_width_;
  double origin_ = 0;                       ///< the distance at place 0
  double first_place_ = 0, end_place_ = 0;  ///< that the ring holds
  double floor_ = -1;
  std::vector<Batch> ring_, spare_;
  size_t last_index_ = ring_.size() - 1;
  std::vector<uint64_t> filled_;  ///< a bit for each bucket
  Batch tied_;                    ///< at the floor, so that they need no order
  Batch late_, far_;              ///< heaps, of the nodes before the ring and beyond it
};

}  // namespace gridpaths
