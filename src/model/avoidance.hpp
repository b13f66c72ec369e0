// The options that keep a path from standing on a cell twice.
#pragma once

#include "gridpaths/problem.hpp"

namespace gridpaths {

struct Model;

inline bool avoids_cells(const Problem& problem) {
  return problem.self_avoiding || problem.hamiltonian || problem.cycles;
}

/// Refuses options that have no meaning for a ring.
void check_cycles(const Problem& problem);

/// Whether those options rule out any path. They do not where no path could revisit a cell anyway.
bool must_avoid(const Model& model);

/// Whether cutting a loop out of a path always leaves a shorter one, provided that every cell costs more than 0.
bool loops_are_detours(const Model& model);

}  // namespace gridpaths
