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
  /// The same for cells alone, in the memory that `moves` has.
  void name(const Path& cells, Moves& moves) const;

 private:
  std::vector<Step> steps_;
  bool reach_varies_;
  std::vector<std::string> names_;
};

}  // namespace gridpaths
