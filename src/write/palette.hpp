#pragma once

#include <array>
#include <cstdint>

namespace gridpaths {

using Colour = std::array<uint8_t, 3>;

/// Colours by number: a ramp from low to high, evenly spaced in lightness, and then the others.
constexpr int kRampSize = 248;
enum Shade : uint8_t { kWall = kRampSize, kNoPath, kPathInk, kPathCasing, kStartInk, kGoalInk, kFaint, kShades };
std::array<Colour, kShades> palette();

}  // namespace gridpaths
