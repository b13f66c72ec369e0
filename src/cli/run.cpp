#include "cli/run.hpp"

#include <array>
#include <random>

#include "base/memory.hpp"
#include "base/message.hpp"
#include "cli/sequences.hpp"
#include "cli/terminal.hpp"
#include "number/rings.hpp"
#include "query/route_builder.hpp"
#include "write/results.hpp"

namespace gridpaths::cli {
namespace {

constexpr size_t kPiece = 1 << 16;

Grid grid_of(const Invocation& invocation) {
  if (!invocation.request.empty_grid) return Grid::file(invocation.file.value_or("-"));
  if (invocation.file)
    refuse_usage("--size stands for an empty grid, so it contradicts the file ", in_quotes(*invocation.file),
                 "; keep one");
  return *invocation.request.empty_grid;
}

void say_why_none(const Grid& grid, const Problem& problem, const Runtime& runtime) {
  if (!says_to_terminal()) return;
  if (const std::optional<std::string> cause = why_no_path(grid, problem, runtime)) say("there is no path: " + *cause);
}

void run_judge(const Invocation& invocation, const Grid& input) {
  const Request& request = invocation.request;
  const std::string answers = numbers_text(
      judge(invocation.puzzle, input, {request.arithmetic, request.strict}, request.runtime), invocation.json, '\n');
  print(invocation.json ? join(R"({"answers":[)", answers, "]}\n") : answers + '\n');
}

void run_count(const Invocation& invocation, const Grid& grid) {
  const Request& request = invocation.request;
  const Arithmetic arithmetic = request.arithmetic.value_or(Arithmetic{});
  if (request.problem.tally && !request.reachable) {
    const Tally lines = tally(grid, request.problem, arithmetic, request.runtime);
    print(tally_text(lines, invocation.json));
    if (lines.empty()) say_why_none(grid, request.problem, request.runtime);
    return;
  }
  const Fraction found = request.reachable ? Fraction{to_mpz(count_reachable(grid, request.problem, request.runtime))}
                                           : weighted_count(grid, request.problem, arithmetic, request.runtime);
  const std::string_view name = request.reachable ? "reachable" : request.problem.total ? "total" : "count";
  print(invocation.json ? join(R"({")", name, R"(":")", to_string(found), "\"}\n") : to_string(found) + '\n');
  if (is_zero(found.numerator)) say_why_none(grid, request.problem, request.runtime);
}

void run_table(const Invocation& invocation, const Grid& grid) {
  const Request& request = invocation.request;
  if (invocation.json && request.output && format_of(*request.output) != FileFormat::json)
    refuse_usage("--json contradicts the format of --output; keep one");
  const Figure figure = table_figure(request, grid);
  if (request.output) return save_figure(figure, request);
  write(figure,
        invocation.json        ? FileFormat::json
        : prints_to_terminal() ? FileFormat::aligned
                               : FileFormat::text,
        print, request.runtime);
}

void run_paths(const Invocation& invocation, const Grid& grid) {
  Request request = invocation.request;
  const bool unseeded = request.sample && !request.seed;
  if (unseeded) request.seed = std::random_device()();
  if (request.rank) {
    const std::string rank = rank_of(grid, request.problem, *request.rank, request.runtime).get_str();
    if (request.output) save_figure(paths_figure(request, grid), request);
    return print(invocation.json ? join(R"({"rank":")", rank, "\"}\n") : rank + '\n');
  }
  if (request.all && !invocation.json && !request.output && request.print == Print::cells)
    return AllPaths(grid, request.problem, request.runtime).write_lines(request.limit.value_or(UINT64_MAX), print);

  std::string text = invocation.json ? R"({"paths":[)" : "";
  uint64_t count = 0;
  const auto list = [&](const auto& path) {
    if (count == 0 && unseeded) say(join("drawn with --seed ", *request.seed));
    if (count++ != 0 && invocation.json) text += ',';
    append_path(path, invocation.json, text);
    if (!invocation.json) text += '\n';
    if (text.size() >= kPiece) {
      print(text);
      text.clear();
    }
  };
  if (request.print == Print::moves) {
    if (request.output) save_figure(paths_figure(request, grid), request);
    each_requested_moves(request, grid, list);
  } else if (request.output) {
    const Figure figure = paths_figure(request, grid);
    save_figure(figure, request);
    for (const Path& path : figure.paths) list(path);
  } else {
    each_requested_path(request, grid, list);
  }
  print(invocation.json ? text + "]}\n" : text);
}

void run_scenarios(const Invocation& invocation, const Grid& grid) {
  const Request& request = invocation.request;
  const Planner planner(grid, request.problem, request.runtime);
  std::string text = invocation.json ? R"({"routes":[)" : "";
  planner.route_all(
      planner.read_scenarios(*request.scenarios), request.smooth,
      [&](const Route& route, size_t index, std::string& own) {
        append_route(route, request.print, invocation.json, own += invocation.json && index != 0 ? "," : "");
      },
      [&](std::string_view more) {
        if ((text += more).size() >= kPiece) {
          print(text);
          text.clear();
        }
      });
  print(invocation.json ? text + "]}\n" : text);
}

void run_route(const Invocation& invocation, const Grid& grid) {
  const Request& request = invocation.request;
  if (request.scenarios) return run_scenarios(invocation, grid);
  Route found = request.output ? Route() : requested_route(request, grid);
  if (request.output)
    save_figure(find_route_figure(grid, request.problem, request.smooth, found, request.runtime), request);
  std::string text;
  append_route(found, request.print, invocation.json, text);
  print(invocation.json ? text + '\n' : text);
  if (!found.found) say_why_none(grid, with_shortest(request.problem), request.runtime);
}

}  // namespace

void save_figure(const Figure& figure, const Request& request) {
  with_interrupts_deferred([&](const std::stop_token& stop) {
    Runtime runtime = request.runtime;
    runtime.stop = stop;
    save(figure, *request.output, runtime);
  });
}

void run(Invocation& invocation) {
  Request& request = invocation.request;
  check_request(request);
  const MemoryWatch watch(request.runtime.max_memory, MemoryWatch::Scope::process);
  if (says_to_terminal()) request.runtime.progress = Progress();
  if (invocation.explain) {
    request.runtime.explain = [last = std::optional<Engine>()](const Method& method) mutable {
      if (std::exchange(last, method.engine) != method.engine) say(to_string(method));
    };
  }
  if (request.command == Command::series) return run_series(invocation);
  if (request.command == Command::guess) return run_guess(invocation);
  const Grid grid = grid_of(invocation);
  if (request.output) check_destination(grid, *request.output);
  constexpr std::array kRunners = {run_judge, run_count, run_table, run_paths, run_route};
  kRunners.at(static_cast<size_t>(request.command))(invocation, grid);
  Progress::wipe();
  for (const std::string& note : notes_on(request, grid)) say(note);
}

}  // namespace gridpaths::cli
