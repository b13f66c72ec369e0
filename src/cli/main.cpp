#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <array>
#include <chrono>

#include "base/message.hpp"
#include "base/text.hpp"
#include "cli/completion.hpp"
#include "cli/run.hpp"
#include "cli/terminal.hpp"

namespace gridpaths::cli {
namespace {

struct Subcommand {
  const char *name, *summary, *example;
};

/// In the order of Command.
constexpr std::array<Subcommand, 7> kSubcommands = {{
    {"judge", "Answer one of four contest puzzles", "gridpaths judge downhill examples/downhill.txt"},
    {"count", "Count the paths", "gridpaths count --size 20x20 --moves E,S,SE --wall 5,5"},
    {"table", "Give a count for every cell, as numbers or a picture", "gridpaths table --size 4x5 --of through"},
    {"paths", "List the paths, pick the K-th, or sample them", "gridpaths paths --size 5x5 --sample 3 --seed 1"},
    {"route", "Find the most travelled of the shortest paths", "gridpaths route --size 5x9 --moves 8 --wall 2,4"},
    {"series", "Give an integer sequence of lattice walks",
     R"(gridpaths series --steps E,N --within "y<=x" --goal n,n --terms 8)"},
    {"guess", "Guess a sequence's recurrence from its terms", "gridpaths guess examples/motzkin.txt --terms 30"},
}};

/// The help leads with those of these that a command has.
constexpr auto kCommonOptions =
    std::to_array<std::string_view>({"of", "all", "sample", "steps", "terms", "size", "rule", "moves", "start", "goal",
                                     "wall", "length", "within", "shortest", "metric", "mod", "output"});

/// These only say how to print, so they are no part of a Request.
struct PrintingFlag {
  Option option;
  bool Invocation::*is_set;
};

constexpr PrintingFlag printing_flag(std::string_view name, std::string_view help, bool Invocation::*is_set) {
  return {{.name = name, .takes = Option::Takes::nothing, .help = help}, is_set};
}

constexpr std::array kPrintingFlags = {
    printing_flag("json", "print JSON, with counts as strings", &Invocation::json),
    printing_flag("explain", "say which engine runs, why, and at what cost", &Invocation::explain),
    printing_flag("time", "say how long it took", &Invocation::time)};

void add_option(CLI::App& app, const Option& option, std::string_view group, Request& request) {
  const std::string names = join(option.name == "output" ? "-o," : "", "--", option.name);
  const auto apply = [&request, &option](const CLI::results_t& values) {
    for (const std::string& value : values) set_option(request, option, value);
    return true;
  };
  const std::string help = join(option.help, option.choices == nullptr ? "" : ": " + listed(option.choices()));
  if (option.takes == Option::Takes::optional) {
    // CLI11 gives "true" for a flag without a value.
    app.add_flag(names, help)
        ->each([apply](const std::string& value) { apply({value == "true" ? "" : value}); })
        ->group(std::string(group));
    return;
  }
  CLI::Option* const added = option.takes == Option::Takes::nothing
                                 ? app.add_flag_callback(
                                          names, [apply] { apply({""}); }, help)
                                       ->disable_flag_override()
                                 : app.add_option(names, apply, help)->type_name(std::string(option.value));
  if (option.takes == Option::Takes::many) added->take_all();
  added->group(std::string(group));
}

/// Declaring all options would take longer than a small count, so only the help does.
bool may_be_used(const Option& option, std::span<char*> arguments) {
  return std::ranges::any_of(arguments, [&](std::string_view word) {
    const bool is_short = word.size() > 1 && word[0] == '-' && is_letter(word[1]);
    return is_short || (word.starts_with("--") && word.substr(2).starts_with(option.name));
  });
}

void add_common_options(CLI::App& app, Request& request) {
  for (const std::string_view name : kCommonOptions) {
    for (const Option& option : options()) {
      if (option.name == name && option.belongs_to(request.command)) add_option(app, option, "Common", request);
    }
  }
}

void add_options(CLI::App& app, Command command, std::span<char*> arguments, Invocation& invocation) {
  invocation.request.command = command;
  app.footer(join("Example:\n  ", kSubcommands.at(static_cast<size_t>(command)).example));
  if (command == Command::judge)
    app.add_option("PUZZLE", invocation.puzzle, "15924 or arrows, 5569 or commute, 1520 or downhill, 1890 or jump")
        ->required();
  if (command != Command::series) {
    app.add_option_function<std::string>(
        "FILE", [&](const std::string& file) { invocation.file = file; }, "the input; none, or -, for standard input");
  }
  const bool helps =
      std::ranges::any_of(arguments, [](std::string_view word) { return word == "--help" || word == "-h"; });
  if (helps) add_common_options(app, invocation.request);
  for (const Option& option : options()) {
    const bool wanted = helps ? std::ranges::count(kCommonOptions, option.name) == 0 : may_be_used(option, arguments);
    if (wanted && option.belongs_to(command)) add_option(app, option, option.group, invocation.request);
  }
  for (const auto& [option, is_set] : kPrintingFlags)
    app.add_flag(join("--", option.name), invocation.*is_set, std::string(option.help))->group("Running");
}

void print_completion(std::string_view shell) {
  std::vector<Completed> commands;
  for (const Subcommand& subcommand : kSubcommands) {
    const auto command = static_cast<Command>(commands.size());
    Completed& completed = commands.emplace_back(Completed{subcommand.name, subcommand.summary});
    for (const Option& option : options()) {
      if (option.belongs_to(command)) completed.options.push_back(&option);
    }
    for (const PrintingFlag& flag : kPrintingFlags) completed.options.push_back(&flag.option);
  }
  print(completion_script(shell, commands));
}

int parse_and_run(int argc, char** argv) {
  const auto began = std::chrono::steady_clock::now();
  Invocation invocation;
  CLI::App app("Counts, maps and samples the paths on a grid, exactly.", "gridpaths");
  app.set_version_flag("--version", "gridpaths " GRIDPATHS_VERSION);
  std::string shell;
  app.add_option("--completion", shell, "Print the completion script for bash, zsh or fish")->type_name("SHELL");
  app.require_subcommand(0, 1);
  add_option(app, *std::ranges::find(options(), "threads", &Option::name), "Running", invocation.request);
  app.add_flag("--time", invocation.time, "say how long it took")->group("Running");
  std::string examples = "Examples:";
  for (size_t index = 0; index < kSubcommands.size(); ++index) {
    CLI::App* const subcommand = app.add_subcommand(kSubcommands[index].name, kSubcommands[index].summary);
    subcommand->preparse_callback([&, subcommand, index](size_t /*arguments*/) {
      add_options(*subcommand, static_cast<Command>(index), {argv, argv + argc}, invocation);
    });
    examples += join("\n  ", kSubcommands[index].example);
  }
  app.footer(examples);
  const auto help_command = [&] {
    return join("gridpaths ", app.get_subcommands().empty() ? "" : app.get_subcommands()[0]->get_name() + ' ',
                "--help");
  };
  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForVersion& version) {
    print(join(version.what(), '\n'));
    return 0;
  } catch (const CLI::CallForHelp&) {
    print(app.help());
    return 0;
  } catch (const CLI::ParseError& error) {
    refuse_usage(error.what(), "; see ", help_command());
  }
  if (!shell.empty()) {
    print_completion(shell);
    return 0;
  }
  if (app.get_subcommands().empty())
    refuse_usage("name a command: judge, count, table, paths, route, series or guess; see ", help_command());
  run(invocation);
  if (invocation.time)
    say(join("took ", rounded_text(std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count(), 3),
             " s"));
  return 0;
}

}  // namespace
}  // namespace gridpaths::cli

int main(int argc, char** argv) {
  using namespace gridpaths;
  cli::prepare_process();
  try {
    return cli::parse_and_run(argc, argv);
  } catch (const cli::ReaderGone&) {
    return 0;
  } catch (const Error& error) {
    cli::say(error.what());
    return error.kind() == Error::Kind::usage ? 2 : 1;
  } catch (const std::bad_alloc&) {
    cli::say("out of memory; make the problem smaller");
  } catch (const std::exception& error) {
    cli::say(error.what());
  }
  return 1;
}
