#pragma once

#include <cstring>

#include "simd/sum_kernels.hpp"

namespace gridpaths {

__extension__ using Int128 = __int128;
__extension__ using Uint128 = unsigned __int128;

/// A count as the vector kernels leave it: one lane.
struct Packed {
  const std::byte* at;
  size_t plane, width;

  template <class Word>
  [[nodiscard]] Word word(size_t index) const {
    Word value;
    std::memcpy(&value, at + index * plane, sizeof value);
    return value;
  }
};

}  // namespace gridpaths
