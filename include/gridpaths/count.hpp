#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gridpaths/grid.hpp"
#include "gridpaths/number.hpp"
#include "gridpaths/problem.hpp"
#include "gridpaths/runtime.hpp"

namespace gridpaths {

/// The number of paths.
/// Cost: at most the cells, times the states of the turn and via options, times the length if that is bounded, times
/// the words of the answer if it is exact. Forward moves keep only a few rows in memory.
/// Throws Error for bad input, contradictory options, infinitely many paths, and jobs past docs/files.md's limits.
Number count(const Grid& grid, const Problem& problem, const Arithmetic& arithmetic = {}, const Runtime& runtime = {});

/// As count(), where `weight` may make the exact answer a fraction, which count() refuses. With `total`, both give that
/// sum over all the paths in the place of their number.
Fraction weighted_count(const Grid& grid, const Problem& problem, const Arithmetic& arithmetic = {},
                        const Runtime& runtime = {});

/// Each sum that some path has, rising, with its count.
using Tally = std::vector<std::pair<int64_t, Fraction>>;

/// For a problem with a `tally`. It costs as much as a count() for each sum.
Tally tally(const Grid& grid, const Problem& problem, const Arithmetic& arithmetic = {}, const Runtime& runtime = {});

/// How many starts have a path; loops do no harm. Costs and errors are otherwise those of a modular count().
uint64_t count_reachable(const Grid& grid, const Problem& problem, const Runtime& runtime = {});

/// Why there is no path; nothing if there is one, or if that is not cheap to tell. Reads the grid again.
std::optional<std::string> why_no_path(const Grid& grid, const Problem& problem, const Runtime& runtime = {});

struct Judging {
  std::optional<Arithmetic> arithmetic;  ///< replaces the contest's own
  bool strict = false;                   ///< also enforces the contest's layout and limits
};

/// The answers to a puzzle of docs/puzzles.md, named by number or word, from an input in the judge's format.
/// Only `commute` can have several. Costs and errors are those of count().
std::vector<Number> judge(std::string_view puzzle, const Grid& input, const Judging& judging = {},
                          const Runtime& runtime = {});

}  // namespace gridpaths
