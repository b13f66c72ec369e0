#include "write/colour_bar.hpp"

#include <algorithm>
#include <cmath>

#include "base/message.hpp"

namespace gridpaths {
namespace {

constexpr double kMostGaps = 7;

/// The least of 1, 2 and 5 times a power of ten that is at least `least`.
double round_step(double least) {
  const double power = std::pow(10, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= least * (1 - 1e-9)) return factor * power;
  }
  return 10 * power;
}

/// mantissa * 10^tens, in full if that is short.
std::string scientific_text(double mantissa, double tens, int digits) {
  const double more = mantissa == 0 ? -tens : std::floor(std::log10(std::abs(mantissa)) + 1e-9);
  const double exponent = tens + more;
  if (exponent >= -3 && exponent <= 4) return rounded_text(mantissa * std::pow(10, tens) + 0.0, std::max(digits, 6));
  return join(rounded_text(mantissa / std::pow(10, more), digits), 'e', static_cast<int64_t>(exponent));
}

}  // namespace

int ColourBar::shade_at(double part) const {
  return first_shade + static_cast<int>(std::lround(std::clamp(part, 0.0, 1.0) * (shades - 1)));
}

int ColourBar::shade_of(double level) const { return shade_at(high > low ? (level - low) / (high - low) : 1); }

std::vector<ColourBar::Tick> ColourBar::ticks() const {
  std::vector<Tick> ticks;
  const auto add = [&](double level, std::string text) {
    const double part = high > low ? (level - low) / (high - low) : 1;
    if (part > -1e-6 && part < 1 + 1e-6) ticks.push_back({std::clamp(part, 0.0, 1.0), std::move(text)});
  };
  const auto each_multiple = [&](double step, double from, double to, auto visit) {
    const double first = std::floor(from / step);
    for (int index = 0; index <= kMostGaps + 2 && (first + index - 1) * step <= to; ++index)
      visit((first + index) * step);
  };
  if (logarithmic && high - low >= 2) {
    const double step = round_step(std::max(1.0, (high - low) / kMostGaps));
    each_multiple(step, low, high, [&](double tens) { add(tens, scientific_text(1, tens, 1)); });
    return ticks;
  }
  // Over less than two powers of ten, round values are found as on a linear scale, below a common power.
  const double tens = logarithmic ? std::floor(low) : 0;
  const double from = logarithmic ? std::pow(10, low - tens) : low;
  const double to = logarithmic ? std::pow(10, high - tens) : high;
  if (!(to > from) || !std::isfinite(to - from)) return {{1, scientific_text(to, tens, 4)}};
  const double step = round_step((to - from) / kMostGaps);
  const int digits = 2 + static_cast<int>(std::log10(std::max(std::abs(from), std::abs(to)) / step));
  each_multiple(step, from, to, [&](double value) {
    if (!logarithmic || value > 0)
      add(logarithmic ? tens + std::log10(value) : value, scientific_text(value, tens, digits));
  });
  return ticks;
}

}  // namespace gridpaths
