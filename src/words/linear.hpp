// The linear expressions and inequalities of a series.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace gridpaths {

struct Linear {
  int64_t x = 0, y = 0, n = 0, k = 0, constant = 0;
  friend auto operator<=>(const Linear&, const Linear&) = default;
};

/// Holds where all its expressions are at least 0.
using Chain = std::vector<Linear>;
/// Holds where any of its chains does.
using Cases = std::vector<Chain>;

/// Such as `2n+1`, in those of the letters x, y, n and k that are in `variables`.
Linear parse_linear(std::string_view text, std::string_view variables);

/// `X,Y`, in n and k; nothing for a `*`.
std::pair<std::optional<Linear>, std::optional<Linear>> parse_goal(std::string_view text);

/// Such as `0<=y<=n, x>=0 or y>x`. All the clauses must hold.
std::vector<Cases> parse_within(std::string_view text);

}  // namespace gridpaths
