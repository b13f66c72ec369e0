#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "gridpaths/number.hpp"
#include "gridpaths/problem.hpp"
#include "gridpaths/runtime.hpp"

namespace gridpaths {

/// Walks on the unbounded lattice. The fields are the options of docs/sequences.md, with the same defaults.
struct Series {
  /// In two dimensions. A Move's `right` is x, and its `down` is -y. One listed twice counts twice.
  std::vector<Move> steps;
  int64_t start_x = 0, start_y = 0;
  std::string goal = "*,*";  ///< coordinates that are linear in n and k, or `*`; this default fits any dimension
  std::optional<std::string> length;  ///< linear in n and k
  std::vector<std::string> within;
  bool slide = false;
  Turns turns;
  uint64_t offset = 0, terms = 10;

  std::vector<std::vector<int64_t>> vectors;  ///< in the place of `steps`: from one to six coordinates each, x first
  std::vector<int64_t> start;                 ///< likewise, in the place of `start_x` and `start_y`
  std::vector<std::string> step_names;        ///< none, or one for each step; an empty one keeps the built-in name
  std::vector<std::string> allow, accept, track;
  std::optional<std::string> weight, tally, total;
  std::optional<std::string> k;  ///< the range of each row, such as `1..2n-1`
  bool self_avoiding = false;
};

/// The terms of a series. Those of a triangle come row by row.
struct Sequence {
  struct Row {
    int64_t first_k = 0;
    size_t begin = 0, end = 0;  ///< among the terms
  };

  std::vector<Number> numerators;
  std::vector<mpz_class> denominators;  ///< none if every term is whole
  bool is_triangle = false;
  std::vector<Row> rows;  ///< of a triangle: one for each n

  [[nodiscard]] size_t size() const { return numerators.size(); }
  [[nodiscard]] Fraction at(size_t index) const {
    return {numerators.at(index), denominators.empty() ? 1 : denominators[index]};
  }
};

/// Whether it has a tally, or names k. Throws Error if the goal is malformed.
bool is_triangle(const Series& series);

/// Cost: one pass over the points and states that can matter. There is one for each n, or for each term, if an
/// expression other than `accept` names n, or k.
/// Throws Error for malformed text, infinitely many walks, and jobs past docs/files.md's limits.
Sequence sequence(const Series& series, const Arithmetic& arithmetic = {}, const Runtime& runtime = {});

/// The same as a list for each n, which holds a(n) or a row. Throws Error if a term is a fraction.
std::vector<std::vector<Number>> series(const Series& series, const Arithmetic& arithmetic = {},
                                        const Runtime& runtime = {});

/// For a series whose terms are all 0: the cause, in words. Nothing if some walk counts after all.
std::optional<std::string> why_no_walk(const Series& series, const Runtime& runtime = {});

/// The points that a walk stands on, from its start.
using LatticeWalk = std::vector<std::vector<int64_t>>;

/// Draws from the walks that the last term counts, uniformly, or in proportion to their weights.
/// Cost: a few times that of the term. Throws Error if there is no such walk, and for a total.
void sample_walks(const Series& series, uint64_t count, uint64_t seed, const std::function<void(LatticeWalk)>& take,
                  const Runtime& runtime = {});

}  // namespace gridpaths
