#pragma once

#include <cstring>

#include "base/wide.hpp"
#include "simd/sum_kernels.hpp"

namespace gridpaths {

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
