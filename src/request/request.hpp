// A command with its options, and the parts of its meaning that the command and Python share.
#pragma once

#include <optional>
#include <string>

#include "gridpaths/gridpaths.hpp"
#include "write/results.hpp"

namespace gridpaths {

enum class Command { judge, count, table, paths, route, series, guess };

/// A command and its options.
struct Request {
  Command command = Command::count;
  Problem problem;
  Series series;
  std::optional<Arithmetic> arithmetic;
  Runtime runtime;
  std::optional<Grid> empty_grid;
  bool strict = false, reachable = false, log10 = false, all = false, smooth = false, pairs = false, flat = false;
  Print print = Print::cells;
  std::optional<TableOf> of;
  std::optional<uint64_t> limit, sample, seed, terms;
  std::optional<int64_t> first_n;  ///< of the terms that `guess` reads
  std::optional<mpz_class> nth;
  std::optional<Path> rank;
  std::optional<std::string> scenarios, output;
  std::vector<std::string> cell_lists;  ///< the files that options named with @
};

/// Refuses options that are missing, or that contradict each other.
void check_request(const Request& request);

/// What the user should know to read the answer, once the query has run.
std::vector<std::string> notes_on(const Request& request, const Grid& grid);

/// Logarithms and colours need no more than approximations, so these are their default.
Arithmetic table_arithmetic(const Request& request);

/// Without its cells, if only the metric is wanted.
Route requested_route(const Request& request, const Grid& grid);

/// The table of --of, with the walkers of --pairs or --scenarios.
Figure table_figure(const Request& request, const Grid& grid);

/// The paths of --all, --nth or --sample, whose seed must be set.
void each_requested_path(const Request& request, const Grid& grid, const std::function<void(Path)>& take);

/// The same paths, as their moves.
void each_requested_moves(const Request& request, const Grid& grid, const std::function<void(Moves)>& take);

/// The paths of any of those, or of --rank. Refuses more than a picture can show.
Figure paths_figure(const Request& request, const Grid& grid);

/// The walks of a series' --sample, whose seed must be set. Refuses more than a picture can show.
std::vector<LatticeWalk> walks_to_draw(const Request& request);

}  // namespace gridpaths
