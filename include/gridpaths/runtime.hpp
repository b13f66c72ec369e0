#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "gridpaths/engines.hpp"

namespace gridpaths {

/// The engine that was picked, why, and what it is expected to cost.
struct Method {
  Engine engine = Engine::flow;
  std::string_view reason;
  double seconds = 0, bytes = 0;
};

/// One line for people.
std::string to_string(const Method& method);

/// The instruction sets that this build and this processor share, best first. The last is "portable".
std::vector<std::string> instruction_sets();

/// How a query runs. None of it changes an answer.
struct Runtime {
  unsigned threads = 0;  ///< at most this many; 0 allows one for each core
  /// One of instruction_sets(). If empty, the variable GRIDPATHS_ISA decides, or else the best is used.
  std::string instruction_set;
  /// Forces an engine, on all the threads allowed. One that does not apply is refused.
  std::optional<Engine> engine;
  uint64_t max_memory = 0;  ///< in bytes; 0 takes the limit of the process
  bool force = false;       ///< allows jobs that would run for more than a day
  std::stop_token stop;
  /// Called on the caller's thread, about twenty times a second, with the part of the current pass that is done.
  /// What it throws ends the query.
  std::function<void(double)> progress;
  /// Called on the caller's thread before an engine starts.
  std::function<void(const Method&)> explain;
};

}  // namespace gridpaths
