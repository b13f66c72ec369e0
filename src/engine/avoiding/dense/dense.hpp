// The dense frontier: a transfer matrix over all link patterns, for two-way moves between the four neighbours.
#pragma once

#include <gmpxx.h>

#include <functional>
#include <vector>

#include "base/budget.hpp"
#include "engine/avoiding/dense/sweeper.hpp"
#include "gridpaths/number.hpp"

namespace gridpaths::avoiding {

/// What count_densely() costs, going one residue at a time if it must.
Cost dense_count_cost(const Schedule& schedule, const Arithmetic& arithmetic, const Runtime& runtime);
Number count_densely(const Schedule& schedule, const Arithmetic& arithmetic, Job& job);

struct DenseVisits {
  mpz_class total;
  std::vector<mpz_class> through;  ///< for each of the schedule's crossings
};

Cost dense_visits_cost(const Schedule& schedule);
DenseVisits visits_densely(const Schedule& schedule, Job& job);

/// Keeps the counts before each window, and walks back through them.
class DenseSampler {
 public:
  static Cost cost(const Schedule& schedule);
  DenseSampler(Schedule schedule, Job& job);

  [[nodiscard]] const mpz_class& total() const { return total_; }
  /// The nodes of a path, from its start; a ring's first node comes again at its end. Each index below the total gives
  /// another path.
  std::vector<uint32_t> path(mpz_class index);

 private:
  struct Stage {
    int64_t row;
    Window window;
    Planes before;
    std::map<std::pair<int, int>, Program> programs;
  };
  struct Walker;

  void step_back(Stage& stage, Walker& walker);

  Schedule schedule_;
  LinkPatterns patterns_;
  Layout layout_;
  std::vector<Stage> stages_;
  mpz_class total_;
};

}  // namespace gridpaths::avoiding
