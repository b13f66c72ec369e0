// What each option means, for the command and for Python alike.
#pragma once

#include <span>
#include <string_view>

#include "request/request.hpp"

namespace gridpaths {

struct Option {
  enum class Takes { nothing, one, many, optional };  ///< an optional value is joined on with =

  std::string_view name;
  std::string_view value;  ///< its placeholder in the help
  Takes takes;
  unsigned commands;  ///< a bit for each Command
  std::string_view group, help;
  void (*apply)(Request& request, std::string_view value);
  std::vector<std::string_view> (*choices)() = nullptr;  ///< if the value is one of a few words

  [[nodiscard]] bool belongs_to(Command command) const { return (commands >> static_cast<unsigned>(command) & 1) != 0; }
};

std::span<const Option> options();

/// The same refusal, with a message that starts with an option's name.
Error naming(const Option& option, const Error& error);

/// Applies an option. A refusal starts with the option's name.
void set_option(Request& request, const Option& option, std::string_view value);

}  // namespace gridpaths
