// The moves as an automaton sees them: an alphabet of names, without any geometry.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gridpaths {

/// Some moves in a row. Each place lists the symbols that match there.
using Pattern = std::vector<std::vector<size_t>>;

/// A symbol is an index into `names`.
struct MoveSet {
  std::vector<std::string> names;  ///< of the moves, and then of the heading if it is none of them
  size_t moves = 0;
  std::optional<size_t> heading;
  std::vector<Pattern> forbidden;
  size_t dimensions = 2;  ///< so many numbers in a row name an offset
  /// The symbols whose offset has this built-in name, such as "NE" or "2,1". Nothing if it is no such name.
  std::function<std::optional<std::vector<size_t>>(std::string_view)> by_offset;

  /// The symbol of the move before the first, where there is no heading.
  [[nodiscard]] size_t none() const { return names.size(); }
};

/// Reads `U,U,D`, or `UUD` where every name is one letter. Given names win over built-in ones.
Pattern parse_pattern(std::string_view text, const MoveSet& moves);

}  // namespace gridpaths
