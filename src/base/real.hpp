// The number in a cell.
#pragma once

#include <cmath>
#include <compare>
#include <concepts>
#include <cstdint>
#include <optional>

#include "base/wide.hpp"

namespace gridpaths {

/// Any double, or any whole number of up to 64 bits, held exactly on every platform. It converts from every
/// arithmetic type, so it compares exactly with each.
struct Real {
  double rounded = 0;  ///< the nearest double
  double rest = 0;     ///< what that rounding left out

  Real() = default;
  template <std::integral Whole>
  constexpr Real(Whole whole) : rounded(static_cast<double>(whole)) {
    if (rounded >= 0x1p53 || rounded <= -0x1p53) rest = static_cast<double>(whole - static_cast<Int128>(rounded));
  }
  template <std::floating_point Float>
  constexpr Real(Float real) : rounded(static_cast<double>(real)) {
    if (sizeof real > sizeof rounded && std::isfinite(rounded)) rest = static_cast<double>(real - rounded);
  }

  template <std::floating_point Float>
  explicit operator Float() const {
    return sizeof(Float) > sizeof rounded ? static_cast<Float>(rounded) + static_cast<Float>(rest)
                                          : static_cast<Float>(rounded);
  }

  [[nodiscard]] bool is_whole() const {
    return std::isfinite(rounded) && rounded == std::floor(rounded) && rest == std::floor(rest);
  }
  /// Nothing for a fraction, or for a number whose size is above 2^64.
  [[nodiscard]] std::optional<Int128> whole() const {
    if (!is_whole() || std::abs(rounded) > 0x1p64) return std::nullopt;
    return static_cast<Int128>(rounded) + static_cast<Int128>(rest);
  }
  /// Nothing unless it is a whole number in this range.
  [[nodiscard]] std::optional<int64_t> whole_within(int64_t least, int64_t most) const {
    if (!(*this >= least && *this <= most) || !is_whole()) return std::nullopt;
    return rest == 0 ? static_cast<int64_t>(rounded) : static_cast<int64_t>(whole().value_or(0));
  }

  Real operator-() const {
    Real negated = -rounded;
    negated.rest = -rest;
    return negated;
  }
  friend auto operator<=>(const Real&, const Real&) = default;
};

}  // namespace gridpaths
