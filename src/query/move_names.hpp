#pragma once

#include "graph/sampler.hpp"
#include "model/model.hpp"

namespace gridpaths {

/// Names the moves of a model's paths.
class MoveNames {
 public:
  explicit MoveNames(const Model& model);

  /// Where the trail lacks its moves, its cells must tell them, as Task::keep_moves() sees to.
  [[nodiscard]] Moves of(const Trail& trail) const;

 private:
  const Model& model_;
  std::vector<std::string> names_;
};

}  // namespace gridpaths
