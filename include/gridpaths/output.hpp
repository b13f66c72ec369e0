#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "gridpaths/route.hpp"
#include "gridpaths/series.hpp"
#include "gridpaths/table.hpp"

namespace gridpaths {

/// Takes output, piece by piece and in order, on any one thread at a time.
using Sink = std::function<void(std::string_view)>;

/// `aligned` is text in columns; `png` and `svg` are pictures; `tiff` is GeoTIFF.
enum class FileFormat { text, aligned, json, csv, npy, asc, png, svg, tiff };

/// By the extension. Throws Error for an unknown one.
FileFormat format_of(std::string_view path);

/// What to write. Pictures show the table and the paths over the grid; other formats hold only the table.
struct Figure {
  Grid grid;
  Problem problem;
  std::optional<Table> table;
  std::vector<Path> paths;
  bool log10 = false;  ///< write each value's logarithm
};

/// A route over the share of the shortest paths. Costs as much as the route did.
Figure route_figure(const Grid& grid, const Problem& problem, const Route& route, const Runtime& runtime = {});

/// Finds the route, as route() does, and gives its figure from the same search.
Figure find_route_figure(const Grid& grid, const Problem& problem, bool smooth, Route& route,
                         const Runtime& runtime = {});

/// Walks of a series on the smallest grid that holds them, with x to the right and y up. Further coordinates are not
/// shown. In one dimension, the steps go to the right and x up.
Figure walks_figure(const std::vector<LatticeWalk>& walks);

/// Takes time in proportion to the output. Throws Error, before it writes, if the format cannot hold the values.
void write(const Figure& figure, FileFormat format, const Sink& sink, const Runtime& runtime = {});

/// Writes a temporary file and renames it, so that a failure or a stop leaves any old file whole.
/// Throws Error as write() does, if writing fails, and if `path` is the grid's own file.
void save(const Figure& figure, const std::string& path, const Runtime& runtime = {});

/// Refuses at once what save() would refuse about the path alone.
void check_destination(const Grid& grid, const std::string& path);

}  // namespace gridpaths
