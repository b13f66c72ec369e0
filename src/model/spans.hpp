// Runs of columns, and those of a row that a region allows.
#pragma once

#include <algorithm>
#include <vector>

#include "model/moves.hpp"
#include "model/plane.hpp"

namespace gridpaths {

struct Span {
  int64_t begin = 0, end = 0;

  [[nodiscard]] bool empty() const { return end <= begin; }
  [[nodiscard]] int64_t size() const { return std::max<int64_t>(0, end - begin); }
  [[nodiscard]] Span shifted(int64_t by) const { return {begin + by, end + by}; }
  [[nodiscard]] Span meet(Span other) const { return {std::max(begin, other.begin), std::min(end, other.end)}; }
  [[nodiscard]] Span hull(Span other) const {
    return empty() ? other : other.empty() ? *this : Span{std::min(begin, other.begin), std::max(end, other.end)};
  }

  static constexpr int64_t kFar = int64_t{1} << 60;

  /// The part where slope * column + offset >= 0.
  [[nodiscard]] Span where(int64_t slope, Int128 offset) const {
    if (slope == 0) return offset >= 0 ? *this : Span{};
    const auto near = static_cast<int64_t>(std::clamp<Int128>(offset, -4 * kFar, 4 * kFar));
    const int64_t size = std::abs(slope), floor = size == 1 ? near : near / size - (near % size < 0 ? 1 : 0);
    return slope > 0 ? Span{std::max(begin, -floor), end} : Span{begin, std::min(end, floor + 1)};
  }
};

/// The points `origin + column * along`.
struct Line {
  Int128 down, right;
  Move along;

  [[nodiscard]] Span clip(Span span, Move normal, Int128 constant) const {
    return span.where(dot(normal, along), normal.down * down + normal.right * right + constant);
  }
  [[nodiscard]] Span clip(Span span, const std::vector<HalfPlane>& chain) const {
    for (const HalfPlane& half : chain) span = clip(span, half.normal, half.constant);
    return span;
  }
  [[nodiscard]] Span clip(Span span, const Target& target) const {
    for (const Move axis : {kNorth, kEast, kSouth, kWest}) {
      if (const std::optional<Int128> level = target.level(axis)) span = clip(span, axis, -*level);
    }
    return span;
  }
  /// Holes may remain inside.
  [[nodiscard]] Span clip(Span span, const Region& region) const {
    for (const auto& clause : region) {
      Span any;
      for (const auto& chain : clause) any = any.hull(clip(span, chain));
      span = any;
    }
    return span;
  }

  /// Adds the holes that clip() left.
  void find_holes(Span span, const Region& region, std::vector<Span>& holes) const {
    for (const auto& clause : region) {
      for (int64_t covered = span.begin; clause.size() > 1 && covered < span.end;) {
        Span next{span.end, span.end};
        for (const auto& chain : clause) {
          if (const Span part = clip({covered, span.end}, chain); !part.empty() && part.begin < next.begin) next = part;
        }
        if (next.begin > covered) holes.push_back({covered, next.begin});
        covered = next.end;
      }
    }
  }
};

}  // namespace gridpaths
