#pragma once

#include "plan/task.hpp"

namespace gridpaths {

/// The table of counts that the task asks for, by one sweep or two. Its graph must have a frame.
Table sweep_table(Task& task, double seconds);

}  // namespace gridpaths
