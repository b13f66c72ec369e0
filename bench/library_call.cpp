// library-call ROWS COLS CELL_BYTES COMMAND [NAME=VALUE...]: times one call of the C++ library, on the characters or
// 32-bit integers of standard input as an array. Says the seconds on standard error.
#include <chrono>
#include <cstdio>

#include "request/options.hpp"

namespace {

using namespace gridpaths;

Request request_of(std::string_view command, std::span<char*> words) {
  constexpr std::array<std::string_view, 6> kCommands = {"judge", "count", "table", "paths", "route", "series"};
  Request request{.command = static_cast<Command>(std::ranges::find(kCommands, command) - kCommands.begin())};
  for (const std::string_view word : words) {
    const size_t equals = word.find('=');
    for (const Option& option : options()) {
      if (option.name == word.substr(0, equals) && option.belongs_to(request.command))
        set_option(request, option, word.substr(equals + 1));
    }
  }
  return request;
}

void call(const Request& request, const Grid& grid) {
  const auto began = std::chrono::steady_clock::now();
  const auto stop = [&](const auto& /*result*/) {
    std::fprintf(stderr, "%g\n", std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count());
  };
  const Arithmetic arithmetic = request.arithmetic.value_or(Arithmetic{});
  if (request.reachable) return stop(count_reachable(grid, request.problem));
  if (request.command == Command::count) return stop(count(grid, request.problem, arithmetic));
  if (request.command == Command::table) return stop(table(grid, request.problem, request.of.value(), arithmetic));
  if (request.command == Command::route) return stop(requested_route(request, grid));
  if (request.command == Command::series) return stop(series(request.series, arithmetic));
  size_t cells = 0;
  each_requested_path(request, grid, [&](const Path& path) { cells += path.size(); });
  stop(cells);
}

}  // namespace

int main(int argc, char** argv) try {
  const int64_t rows = std::stoll(argv[1]), cols = std::stoll(argv[2]), bytes = std::stoll(argv[3]);
  std::vector<char> cells(rows * cols * bytes);
  if (std::fread(cells.data(), 1, cells.size(), stdin) != cells.size()) return 1;
  call(
      request_of(argv[4], {argv + 5, argv + argc}),
      Grid::array({cells.data(), bytes == 1 ? Array::Type::ascii : Array::Type::i32, rows, cols, cols * bytes, bytes}));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
