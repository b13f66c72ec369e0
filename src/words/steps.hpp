// The steps and points of a series, in any dimension.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gridpaths {

struct NamedSteps {
  std::vector<std::vector<int64_t>> vectors;
  std::vector<std::string> names;  ///< one for each, and empty where none is given
};

/// Such as `E,N`, `1,1 1,-1`, `U=1,1 D=1,-1`, `{(-1, 0, 1), (1, 1, 0)}`, `1 -1`, or the sets `4`, `6`, `8` and
/// `knight`.
NamedSteps parse_steps(std::string_view text);

/// The texts between the commas of `n,2n` or `(0, *)`.
std::vector<std::string_view> coordinates_of(std::string_view text);

std::vector<int64_t> parse_point(std::string_view text);

}  // namespace gridpaths
