#pragma once

#include <array>
#include <cstdint>

namespace gridpaths {

using Colour = std::array<uint8_t, 3>;

/// Colours by number: a ramp from low to high, evenly spaced in lightness; greys for terrain, from light to dark, which
/// all stay darker than the ramp's top and lighter than walls; and then the others.
constexpr int kRampSize = 200, kFirstGrey = kRampSize, kGreys = 48;
enum Shade : uint8_t {
  kWall = kFirstGrey + kGreys,
  kNoPath,
  kPathInk,
  kPathCasing,
  kStartInk,
  kGoalInk,
  kFaint,
  kShades
};
std::array<Colour, kShades> palette();

}  // namespace gridpaths
