#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "base/wide.hpp"

namespace gridpaths {

/// The whole numbers from `begin` up to, but not including, `end`.
struct Span {
  int64_t begin = 0, end = 0;

  /// Stands for no bound.
  static constexpr int64_t kFar = int64_t{1} << 60;
  static Span all() { return {-kFar, kFar}; }
  static Span only(int64_t value) { return {value, value + 1}; }

  [[nodiscard]] bool empty() const { return end <= begin; }
  [[nodiscard]] bool contains(int64_t value) const { return begin <= value && value < end; }
  [[nodiscard]] int64_t size() const { return std::max<int64_t>(0, end - begin); }
  [[nodiscard]] Span shifted(int64_t by) const { return {begin + by, end + by}; }
  [[nodiscard]] Span meet(Span other) const { return {std::max(begin, other.begin), std::min(end, other.end)}; }
  [[nodiscard]] Span hull(Span other) const {
    return empty() ? other : other.empty() ? *this : Span{std::min(begin, other.begin), std::max(end, other.end)};
  }

  /// The part where slope * value + offset >= 0.
  [[nodiscard]] Span where(int64_t slope, Int128 offset) const {
    if (slope == 0) return offset >= 0 ? *this : Span{};
    const int64_t size = std::abs(slope);
    auto floor = static_cast<int64_t>(offset);
    if (floor != offset || floor < -2 * kFar || floor > 2 * kFar) {
      floor =
          static_cast<int64_t>(std::clamp<Int128>(offset / size - (offset % size < 0 ? 1 : 0), -2 * kFar, 2 * kFar));
    } else if (size != 1) {
      floor = floor / size - (floor % size < 0 ? 1 : 0);
    }
    return slope > 0 ? Span{std::max(begin, -floor), end} : Span{begin, std::min(end, floor + 1)};
  }
};

}  // namespace gridpaths
