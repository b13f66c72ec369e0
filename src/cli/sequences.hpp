// The two commands that read no grid.
#pragma once

#include "cli/run.hpp"

namespace gridpaths::cli {

void run_series(const Invocation& invocation);
void run_guess(const Invocation& invocation);

}  // namespace gridpaths::cli
