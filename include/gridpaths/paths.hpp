// Paths are ordered by start, row by row; then move by move, shorter slides first; a path before its extensions.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "gridpaths/grid.hpp"
#include "gridpaths/number.hpp"
#include "gridpaths/problem.hpp"
#include "gridpaths/runtime.hpp"

namespace gridpaths {

/// The cells that a path stands on.
using Path = std::vector<Cell>;

/// The moves of a path, by name.
using Moves = std::vector<std::string>;

/// All the paths, in order.
class AllPaths {
 public:
  /// Takes time and memory in proportion to the nodes. Throws Error as count() does.
  AllPaths(const Grid& grid, const Problem& problem, const Runtime& runtime = {});
  AllPaths(AllPaths&&) noexcept;
  AllPaths& operator=(AllPaths&&) noexcept;
  ~AllPaths();

  /// Gives the next path, in time proportional to its length, or returns false.
  bool next(Path& path);
  /// The moves of the path that next() has just given.
  [[nodiscard]] Moves moves() const;
  /// Hands `write` the first `limit` paths, a line each, in large pieces. Independent of next().
  void write_lines(uint64_t limit, const std::function<void(std::string_view)>& write) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// These cost a few exact count()s. With forward moves they keep only checkpoints; otherwise an integer for
// each node. They throw Error as count() does, and where there is no path.

/// Path `rank`, from 0. Throws Error if there are too few.
Path nth_path(const Grid& grid, const Problem& problem, const mpz_class& rank, const Runtime& runtime = {});

/// The inverse of nth_path(). Throws Error if the path is not one of those counted.
mpz_class rank_of(const Grid& grid, const Problem& problem, const Path& path, const Runtime& runtime = {});

/// Hands `take` that many paths, drawn exactly uniformly, with replacement: each is the path of a rank that is drawn
/// from std::mt19937_64 by rejection. With a weight, they are drawn in proportion to it. The same seed gives the same
/// paths everywhere.
void sample_paths(const Grid& grid, const Problem& problem, uint64_t count, uint64_t seed,
                  const std::function<void(Path)>& take, const Runtime& runtime = {});

/// The moves of the paths that nth_path() and sample_paths() give.
Moves nth_moves(const Grid& grid, const Problem& problem, const mpz_class& rank, const Runtime& runtime = {});
void sample_moves(const Grid& grid, const Problem& problem, uint64_t count, uint64_t seed,
                  const std::function<void(Moves)>& take, const Runtime& runtime = {});

}  // namespace gridpaths
