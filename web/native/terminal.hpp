// What the command has printed. In the page it is kept, in the place of being written to a terminal.
#pragma once

#include <cstddef>
#include <string>

namespace gridpaths::web {

struct Transcript {
  std::string output, messages;
  size_t limit = 0;  ///< past this much output the command is stopped, as by a closed pipe
  bool truncated = false;
};

Transcript& transcript();

/// Tells the page which part of the current pass is done.
void report_progress(double done);

}  // namespace gridpaths::web
