// Tables of self-avoiding paths. Where no engine gives all the cells at once, each cell is a question of its own.
#pragma once

#include "engine/avoiding/scoring.hpp"
#include "engine/avoiding/solver.hpp"
#include "plan/task.hpp"

namespace gridpaths::avoiding {

/// What a query asks of its engine, and about how often.
struct Demand {
  Want want;
  double times = 1;
};

Demand table_demand(const Task& task, const Solver& solver);
Table tabulate(Task& task, const Solver& solver, const Scoring& scoring);

}  // namespace gridpaths::avoiding
