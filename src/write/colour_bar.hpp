#pragma once

#include <string>
#include <vector>

namespace gridpaths {

/// How values become a run of the palette's shades, and the bar of a legend that says so.
struct ColourBar {
  struct Tick {
    double part;  ///< of the way along the bar
    std::string text;
  };

  /// Levels past either end look like that end.
  [[nodiscard]] int shade_of(double level) const;
  [[nodiscard]] int shade_at(double part) const;
  /// A few round values.
  [[nodiscard]] std::vector<Tick> ticks() const;

  std::string title;
  int first_shade = 0, shades = 1;
  double low = 0, high = 0;  ///< the levels at the ends
  bool logarithmic = false;  ///< whether a level is its value's logarithm, to base 10
};

}  // namespace gridpaths
