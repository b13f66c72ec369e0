// Shell completion, made from the list of options.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "request/options.hpp"

namespace gridpaths::cli {

struct Completed {
  std::string_view name, summary;
  std::vector<const Option*> options;
};

/// The script for "bash", "zsh" or "fish". Refuses any other shell.
std::string completion_script(std::string_view shell, std::span<const Completed> commands);

}  // namespace gridpaths::cli
