// What the page calls: the command itself, the list of options, and the arrays of a picture.
#include <emscripten/bind.h>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "base/message.hpp"
#include "picture.hpp"
#include "request/options.hpp"
#include "terminal.hpp"

/// The command's main().
int run_command(int argc, char** argv);

namespace gridpaths::web {
namespace {

using emscripten::val;

/// The table on show. Its values can be long, so the page asks only for those in view.
std::optional<Table> shown;

val run(const val& words, double limit) {
  std::vector<std::string> arguments = emscripten::vecFromJSArray<std::string>(words);
  arguments.insert(arguments.begin(), "gridpaths");
  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  pointers.push_back(nullptr);

  transcript() = {.limit = static_cast<size_t>(limit)};
  val result = val::object();
  result.set("status", run_command(static_cast<int>(arguments.size()), pointers.data()));
  result.set("output", transcript().output);
  result.set("messages", transcript().messages);
  result.set("truncated", transcript().truncated);
  transcript() = {};
  return result;
}

val list_options() {
  val list = val::array();
  for (const Option& option : options()) {
    val choices = val::array();
    if (option.choices != nullptr) {
      for (const std::string_view choice : option.choices()) choices.call<void>("push", std::string(choice));
    }
    val entry = val::object();
    entry.set("name", std::string(option.name));
    entry.set("placeholder", std::string(option.value));
    entry.set("isFlag", option.takes == Option::Takes::nothing);
    entry.set("repeats", option.takes == Option::Takes::many);
    entry.set("commands", option.commands);
    entry.set("group", std::string(option.group));
    entry.set("help", std::string(option.help));
    entry.set("choices", choices);
    list.call<void>("push", entry);
  }
  return list;
}

/// Calls `use` with the request that `table` would get from these pairs of a name and a value, and with its grid.
/// A refusal becomes its text.
template <class Use>
val with_request(const std::string& file, const val& settings, Use use) {
  try {
    Request request{.command = Command::table};
    for (const val& setting : emscripten::vecFromJSArray<val>(settings)) {
      const auto name = setting[0].as<std::string>();
      const auto option = std::ranges::find_if(
          options(), [&](const Option& one) { return one.name == name && one.belongs_to(Command::table); });
      if (option != options().end()) set_option(request, *option, setting[1].as<std::string>());
    }
    request.runtime.progress = report_progress;
    return use(request, request.empty_grid ? *request.empty_grid : Grid::file(file));
  } catch (const std::exception& error) {
    return val(std::string(error.what()));
  }
}

val read_cells(const std::string& file, const val& settings) {
  return with_request(file, settings, [](const Request& request, const Grid& grid) {
    return cells_of(grid, request.problem, request.runtime);
  });
}

val show_table(const std::string& file, const val& settings) {
  shown.reset();
  return with_request(file, settings, [](const Request& request, const Grid& grid) {
    check_request(request);
    shown = table(grid, request.problem, *request.of, table_arithmetic(request), request.runtime);
    return levels_of(*shown);
  });
}

std::string shown_texts(int row, int col, int rows, int cols) {
  return shown ? texts_of(*shown, {row, col}, rows, cols) : "";
}

}  // namespace

EMSCRIPTEN_BINDINGS(gridpaths) {
  emscripten::function("run", &run);
  emscripten::function("options", &list_options);
  emscripten::function("cells", &read_cells);
  emscripten::function("table", &show_table);
  emscripten::function("texts", &shown_texts);
}

}  // namespace gridpaths::web
