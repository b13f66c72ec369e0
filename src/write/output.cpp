#include "gridpaths/output.hpp"

#include <algorithm>
#include <array>

#include "base/message.hpp"
#include "base/text.hpp"
#include "query/route_builder.hpp"
#include "read/origin.hpp"
#include "write/replacement.hpp"
#include "write/writers.hpp"

namespace gridpaths {

namespace {

enum class Needs { table, raster, picture };

struct Output {
  std::string_view extension;
  FileFormat format;
  Writer* writer;
  Needs needs;
};

constexpr auto kOutputs = std::to_array<Output>({
    {".txt", FileFormat::text, write_text, Needs::table},
    {"", FileFormat::aligned, write_aligned, Needs::table},
    {".json", FileFormat::json, write_json, Needs::table},
    {".csv", FileFormat::csv, write_csv, Needs::table},
    {".npy", FileFormat::npy, write_npy, Needs::table},
    {".asc", FileFormat::asc, write_asc, Needs::raster},
    {".tif", FileFormat::tiff, write_tiff, Needs::raster},
    {".tiff", FileFormat::tiff, write_tiff, Needs::raster},
    {".png", FileFormat::png, write_png, Needs::picture},
    {".svg", FileFormat::svg, write_svg, Needs::picture},
});

Backdrop backdrop_for(const Figure& figure, Needs needs, Job& job) {
  if (needs == Needs::picture) {
    const std::optional<TableOf> of = figure.table ? std::optional(figure.table->of) : std::nullopt;
    return picture_backdrop(figure.grid, figure.problem, of, figure.paths, job);
  }
  if (!figure.table) refuse_usage("--output: paths and routes are drawn as .png or .svg");
  return needs == Needs::raster ? raster_backdrop(figure.grid, figure.problem, job) : Backdrop();
}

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
  for (const Output& output : kOutputs) {
    if (output.extension.empty()) continue;
    if (lower.ends_with(output.extension)) return output.format;
    choices.push_back(output.extension);
  }
  refuse_usage("--output: ", in_quotes(path), " must end in one of ", listed(choices));
}

void write(const Figure& figure, FileFormat format, const Sink& sink, const Runtime& runtime) {
  const auto output = std::ranges::find(kOutputs, format, &Output::format);
  if (output == kOutputs.end()) refuse_usage("there is no such format");
  Job job(runtime);
  output->writer(figure, backdrop_for(figure, output->needs, job), sink, job);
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
