// Runs a command that has been parsed, and prints its result.
#pragma once

#include <optional>
#include <string>

#include "request/options.hpp"

namespace gridpaths::cli {

struct Invocation {
  Request request;
  std::string puzzle;
  std::optional<std::string> file;
  bool json = false, time = false, explain = false;
};

void run(Invocation& invocation);

/// To the file of --output. Ctrl-C meanwhile leaves an old file whole.
void save_figure(const Figure& figure, const Request& request);

}  // namespace gridpaths::cli
