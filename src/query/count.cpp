#include "gridpaths/count.hpp"

#include <algorithm>

#include "plan/count.hpp"

namespace gridpaths {

Number count(const Grid& grid, const Problem& problem, const Arithmetic& arithmetic, const Runtime& runtime) {
  Job job(runtime);
  return with_model(grid, problem, job, [&](const Model& model) { return count_paths(model, arithmetic); });
}

uint64_t count_reachable(const Grid& grid, const Problem& problem, const Runtime& runtime) {
  Job job(runtime);
  return with_model(grid, problem, job, count_starts);
}

}  // namespace gridpaths
