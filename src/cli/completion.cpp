#include "cli/completion.hpp"

#include "base/message.hpp"

namespace gridpaths::cli {
namespace {

using Text = std::string_view;

constexpr Text kPuzzles = "arrows commute downhill jump";

bool takes_value(const Option& option) {
  return option.takes == Option::Takes::one || option.takes == Option::Takes::many;
}
bool takes_file(const Option& option) { return option.value == "FILE"; }

/// Between spaces.
std::string choices_of(const Option& option) {
  std::string words;
  if (option.choices == nullptr) return words;
  for (const Text choice : option.choices()) words += join(words.empty() ? "" : " ", choice);
  return words;
}

/// For the inside of single quotes, with a backslash before each of `special`.
std::string escaped(Text text, Text special) {
  std::string result;
  for (const char c : text) {
    if (special.find(c) != Text::npos) result += '\\';
    result += c == '\'' ? Text(R"('\'')") : Text(&c, 1);
  }
  return result;
}

std::string for_bash(std::span<const Completed> commands) {
  std::string names;
  std::string values;
  std::string flags;
  for (const Completed& command : commands) {
    names += join(command.name, ' ');
    flags += join("    ", command.name, "\\ *) [[ $word == -* ]] && words='");
    for (const Option* const option : command.options) {
      flags += join("--", option->name, ' ');
      if (!takes_value(*option) || takes_file(*option)) continue;
      values += join("    '", command.name, " --", option->name, "') words='", choices_of(*option), "' files=+o ;;\n");
    }
    flags += "' ;;\n";
  }
  return join(R"(_gridpaths() {
  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD-1]} words= files=-o
  [[ $word == = ]] && word=
  [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD-2]}
  ((COMP_CWORD == 1)) && words=')",
              names, R"(--help --version' files=+o || case "${COMP_WORDS[1]} $before" in
    'judge judge') words=')",
              kPuzzles, "' files=+o ;;\n", values, flags, R"(  esac
  compopt "$files" default 2>/dev/null
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}
complete -F _gridpaths gridpaths
)");
}

std::string zsh_argument(const Option& option) {
  const std::string head = join('\'', option.takes == Option::Takes::many ? "*--" : "--", option.name,
                                takes_value(option) ? "=[" : "[", escaped(option.help, "[]:\\"), ']');
  if (!takes_value(option)) return head + '\'';
  const std::string choices = choices_of(option);
  const std::string action = takes_file(option) ? "_files" : choices.empty() ? " " : join('(', choices, ')');
  return join(head, ':', escaped(option.value, ":\\"), ':', action, '\'');
}

std::string for_zsh(std::span<const Completed> commands) {
  std::string names;
  std::string cases;
  for (const Completed& command : commands) {
    names += join(" '", command.name, ':', escaped(command.summary, ""), '\'');
    cases += join("    ", command.name, ") _arguments");
    for (const Option* const option : command.options) cases += join(" \\\n      ", zsh_argument(*option));
    cases += join(command.name == "judge" ? join(" '1:PUZZLE:(", kPuzzles, ")'") : "", " '*:FILE:_files' ;;\n");
  }
  return join("#compdef gridpaths\n_gridpaths() {\n  local -a names=(", names, R"()
  ((CURRENT == 2)) && { _describe command names; return }
  shift words
  ((CURRENT--))
  case $words[1] in
)",
              cases, R"(  esac
}
if [[ $funcstack[1] == _gridpaths ]]; then _gridpaths "$@"; else compdef _gridpaths gridpaths; fi
)");
}

std::string for_fish(std::span<const Completed> commands) {
  std::string script = join("complete -c gridpaths -n '__fish_seen_subcommand_from judge' -a '", kPuzzles, "'\n");
  for (const Completed& command : commands) {
    script += join("complete -c gridpaths -f -n __fish_use_subcommand -a ", command.name, " -d '",
                   escaped(command.summary, "\\"), "'\n");
    for (const Option* const option : command.options) {
      const std::string value = takes_file(*option) ? " -r" : join(" -x -a '", choices_of(*option), '\'');
      script += join("complete -c gridpaths -n '__fish_seen_subcommand_from ", command.name, "' -l ", option->name,
                     takes_value(*option) ? value : "", " -d '", escaped(option->help, "\\"), "'\n");
    }
  }
  return script;
}

}  // namespace

std::string completion_script(Text shell, std::span<const Completed> commands) {
  if (shell == "bash") return for_bash(commands);
  if (shell == "zsh") return for_zsh(commands);
  if (shell == "fish") return for_fish(commands);
  refuse_usage("--completion: ", in_quotes(shell), " is none of bash, zsh, fish");
}

}  // namespace gridpaths::cli
