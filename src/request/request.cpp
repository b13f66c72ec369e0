#include "request/request.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

#include "base/message.hpp"
#include "base/text.hpp"
#include "model/objective.hpp"
#include "query/map_notes.hpp"

namespace gridpaths {
namespace {

/// The grid's own file is spared by check_destination().
void spare_inputs(const Request& request, const std::string& output) {
  std::vector<std::string> inputs = request.cell_lists;
  if (request.scenarios) inputs.push_back(*request.scenarios);
  for (const std::string& input : inputs) {
    if (std::error_code error; std::filesystem::equivalent(input == "-" ? "/dev/stdin" : input, output, error))
      refuse_usage("--output: '", output, "' is an input; pick another name");
  }
}

constexpr size_t kMostDrawn = 10'000;

void check_series(const Request& request) {
  if (request.series.vectors.empty()) refuse_usage("series needs --steps");
  if (!request.sample && (request.seed || request.output))
    refuse_usage(request.seed ? "--seed" : "--output", " needs --sample");
  if (request.sample && request.flat) refuse_usage("--flat lays out terms, and --sample prints walks; keep one");
}

void check_paths(const Request& request) {
  const std::array modes{request.all, request.nth.has_value(), request.rank.has_value(), request.sample.has_value()};
  if (request.limit && (request.nth || request.rank || request.sample))
    refuse_usage(
        "--limit cuts the list of all paths short, so it contradicts --nth, --rank and --sample; leave it out");
  if (std::ranges::count(modes, true) != 1)
    refuse_usage("paths needs exactly one of --all, --nth, --rank and --sample");
  if (request.print == Print::value) refuse_usage("--print value is for route; paths prints cells or moves");
  if (request.seed && !request.sample) refuse_usage("--seed needs --sample");
  if (request.nth && *request.nth < 0) refuse_usage("--nth counts from 0");
}

void check_walkers(const Request& request) {
  if (!request.pairs && !request.scenarios) return;
  if (request.pairs && request.scenarios) refuse_usage("--pairs and --scenarios each say who walks where; keep one");
  if (request.of != TableOf::flow) refuse_usage(request.pairs ? "--pairs" : "--scenarios", " needs --of flow");
  if (request.arithmetic && request.arithmetic->kind == Arithmetic::Kind::modular)
    refuse_usage("--mod has no meaning with --of flow");
}

}  // namespace

void check_request(const Request& request) {
  const bool numberless = request.command == Command::paths || request.command == Command::route || request.sample;
  if (numberless && request.arithmetic && request.arithmetic->kind != Arithmetic::Kind::exact) {
    refuse_usage(request.arithmetic->kind == Arithmetic::Kind::modular ? "--mod" : "--approx",
                 " has no meaning for paths and routes, which are exact; leave it out");
  }
  if (request.command == Command::table && !request.of)
    refuse_usage("table needs --of, with from-start, to-goal, through, share, distance, flow or detour");
  if (request.command == Command::series) check_series(request);
  if (request.command == Command::paths) check_paths(request);
  if (request.smooth && request.print == Print::moves)
    refuse_usage("--smooth gives waypoints, which no moves join, so it contradicts --print moves; keep one");
  if (request.command == Command::table) check_walkers(request);
  if (request.command == Command::route && request.scenarios && request.output)
    refuse_usage("--output draws one route, so it has no meaning with --scenarios");
  if (request.output) spare_inputs(request, *request.output);
  const std::string output = lower_case(request.output.value_or(".png"));
  if (numberless && !output.ends_with(".png") && !output.ends_with(".svg"))
    refuse_usage("--output: paths and routes are drawn as .png or .svg");
}

std::vector<std::string> notes_on(const Request& request, const Grid& grid) {
  const bool by_metric = request.command == Command::route || seeks_best(request.problem) ||
                         request.of == TableOf::distance || request.of == TableOf::detour;
  return map_notes(grid, request.problem, by_metric);
}

Arithmetic table_arithmetic(const Request& request) {
  const bool rough = request.log10 || (request.output && format_of(*request.output) == FileFormat::png);
  return request.arithmetic.value_or(rough ? Arithmetic::approximate() : Arithmetic{});
}

Route requested_route(const Request& request, const Grid& grid) {
  return request.print == Print::value && !request.smooth
             ? route_value(grid, request.problem, request.runtime)
             : route(grid, request.problem, request.smooth, request.runtime);
}

Figure table_figure(const Request& request, const Grid& grid) {
  Figure figure{grid, request.problem, {}, {}, request.log10};
  if (request.scenarios) {
    figure.table = scenario_flow(grid, request.problem, *request.scenarios, request.runtime);
    figure.problem.starts = figure.problem.goals = {Cells::all()};
  } else if (request.pairs) {
    figure.table = pair_flow(grid, request.problem, request.runtime);
  } else {
    figure.table = table(grid, request.problem, request.of.value(), table_arithmetic(request), request.runtime);
  }
  return figure;
}

void each_requested_path(const Request& request, const Grid& grid, const std::function<void(Path)>& take) {
  if (request.nth) return take(nth_path(grid, request.problem, *request.nth, request.runtime));
  if (request.sample)
    return sample_paths(grid, request.problem, *request.sample, request.seed.value(), take, request.runtime);
  AllPaths paths(grid, request.problem, request.runtime);
  Path path;
  for (uint64_t left = request.limit.value_or(UINT64_MAX); left > 0 && paths.next(path); --left) take(path);
}

void each_requested_moves(const Request& request, const Grid& grid, const std::function<void(Moves)>& take) {
  if (request.nth) return take(nth_moves(grid, request.problem, *request.nth, request.runtime));
  if (request.sample)
    return sample_moves(grid, request.problem, *request.sample, request.seed.value(), take, request.runtime);
  AllPaths paths(grid, request.problem, request.runtime);
  Path path;
  for (uint64_t left = request.limit.value_or(UINT64_MAX); left > 0 && paths.next(path); --left) take(paths.moves());
}

Figure paths_figure(const Request& request, const Grid& grid) {
  Figure figure{grid, request.problem};
  if (request.rank) {
    figure.paths = {*request.rank};
    return figure;
  }
  each_requested_path(request, grid, [&](Path path) {
    if (figure.paths.size() == kMostDrawn)
      refuse_limit("a picture has at most ", kMostDrawn, " paths; use --limit, or a smaller --sample");
    figure.paths.push_back(std::move(path));
  });
  return figure;
}

std::vector<LatticeWalk> walks_to_draw(const Request& request) {
  if (request.sample.value() > kMostDrawn)
    refuse_limit("a picture has at most ", kMostDrawn, " walks; use a smaller --sample");
  std::vector<LatticeWalk> walks;
  sample_walks(
      request.series, *request.sample, request.seed.value(),
      [&](LatticeWalk walk) { walks.push_back(std::move(walk)); }, request.runtime);
  return walks;
}

}  // namespace gridpaths
