#include "write/palette.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace gridpaths {
namespace {

/// From Oklab, by Björn Ottosson's published matrices.
Colour colour_at(double part) {
  const double light = 0.40 + 0.53 * part, hue = (300 - 198 * part) * std::numbers::pi / 180;
  const double chroma = 0.155 - 0.06 * std::sin(std::numbers::pi * std::min(1.0, 1.1 * part));
  const double a = chroma * std::cos(hue), b = chroma * std::sin(hue);
  const double l = std::pow(light + 0.3963377774 * a + 0.2158037573 * b, 3),
               m = std::pow(light - 0.1055613458 * a - 0.0638541728 * b, 3),
               s = std::pow(light - 0.0894841775 * a - 1.2914855480 * b, 3);
  const auto channel = [](double linear) {
    linear = std::clamp(linear, 0.0, 1.0);
    return static_cast<uint8_t>(
        std::lround(255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055)));
  };
  return {channel(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s),
          channel(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s),
          channel(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s)};
}

}  // namespace

std::array<Colour, kShades> palette() {
  std::array<Colour, kShades> colours{};
  for (int shade = 0; shade < kRampSize; ++shade) colours[shade] = colour_at(shade / (kRampSize - 1.0));
  for (int shade = 0; shade < kGreys; ++shade)
    colours[kFirstGrey + shade].fill(static_cast<uint8_t>(204 - 120 * shade / (kGreys - 1)));
  colours[kWall] = {24, 24, 28};
  colours[kNoPath] = {240, 240, 243};
  colours[kPathInk] = {226, 48, 38};
  colours[kPathCasing] = {255, 255, 255};
  colours[kStartInk] = {0, 112, 222};
  colours[kGoalInk] = {232, 110, 0};
  colours[kFaint] = {170, 170, 176};
  return colours;
}

}  // namespace gridpaths
