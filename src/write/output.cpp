#include "gridpaths/output.hpp"

#include <algorithm>
#include <array>

#include "base/message.hpp"
#include "base/text.hpp"
#include "query/route_builder.hpp"
#include "read/origin.hpp"
#include "write/replacement.hpp"

namespace gridpaths {

// A new format is a file in formats/, a name in FileFormat, and its writer in these two lists.
using Writer = void(const Figure& figure, const Sink& sink, Job& job);
Writer write_text, write_aligned, write_json, write_csv, write_npy, write_asc, write_png, write_svg;

namespace {

/// In the order of FileFormat.
constexpr auto kWriters = std::to_array<std::pair<std::string_view, Writer*>>({{".txt", write_text},
                                                                               {"", write_aligned},
                                                                               {".json", write_json},
                                                                               {".csv", write_csv},
                                                                               {".npy", write_npy},
                                                                               {".asc", write_asc},
                                                                               {".png", write_png},
                                                                               {".svg", write_svg}});

}  // namespace

Figure find_route_figure(const Grid& grid, const Problem& problem, bool smooth, Route& route, const Runtime& runtime) {
  RouteAndShare found = find_route(grid, problem, smooth, Wanted::share, runtime);
  route = std::move(found.route);
  if (route.cells.empty()) return {grid, with_shortest(problem)};
  return {grid, with_shortest(problem), std::move(found.share), {route.cells}};
}

Figure route_figure(const Grid& grid, const Problem& problem, const Route& route, const Runtime& runtime) {
  if (route.cells.empty()) return {grid, with_shortest(problem)};
  return {grid, with_shortest(problem), find_route(grid, problem, false, Wanted::share, runtime).share, {route.cells}};
}

FileFormat format_of(std::string_view path) {
  const std::string lower = lower_case(path);
  std::vector<std::string_view> choices;
  for (size_t format = 0; format < kWriters.size(); ++format) {
    const std::string_view extension = kWriters[format].first;
    if (extension.empty()) continue;
    if (lower.ends_with(extension)) return static_cast<FileFormat>(format);
    choices.push_back(extension);
  }
  refuse_usage("--output: ", in_quotes(path), " must end in one of ", listed(choices));
}

void write(const Figure& figure, FileFormat format, const Sink& sink, const Runtime& runtime) {
  if (!figure.table && format != FileFormat::png && format != FileFormat::svg)
    refuse_usage("--output: paths and routes are drawn as .png or .svg");
  Job job(runtime);
  kWriters.at(static_cast<size_t>(format)).second(figure, sink, job);
}

void check_destination(const Grid& grid, const std::string& path) {
  format_of(path);
  if (grid.origin().bytes && grid.origin().bytes->is_file(path))
    refuse_usage("--output: '", path, "' is the input; pick another name");
  Replacement::check(path);
}

void save(const Figure& figure, const std::string& path, const Runtime& runtime) {
  check_destination(figure.grid, path);
  Replacement file(path);
  write(
      figure, format_of(path), [&](std::string_view bytes) { file.write(bytes); }, runtime);
  if (runtime.stop.stop_requested()) throw Stopped();
  file.commit();
}

}  // namespace gridpaths
