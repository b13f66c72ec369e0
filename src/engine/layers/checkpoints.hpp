// Hands out exact layers from the last down to the first, as a sampler reads them, without keeping them all.
#pragma once

#include <vector>

#include "engine/layers/layers.hpp"

namespace gridpaths {

/// A pass saves a few evenly spaced layers. Those between two of them are computed again in the same way, but only in
/// the cone of cells that the walkers can still reach.
class Checkpoints {
 public:
  /// The stencil must have neither a mirror nor clamps. `seconds` is for one whole pass.
  Checkpoints(const Stencil& stencil, uint64_t last, double seconds, Job& job);

  [[nodiscard]] const Packing& packing() const { return packing_; }
  [[nodiscard]] const Layer& last() const { return first_pass_.back(); }
  /// Right in the window, or everywhere. Until restart(), the numbers must not rise, and the moves must lead from
  /// each window into all earlier ones. The result lasts until the next call.
  const Layer& layer(uint64_t number, std::optional<Window> focus);
  void restart() { later_passes_.clear(); }

  /// Of all that a sampler does, given those of a whole pass.
  static Cost cost(Cost pass, uint64_t last);

 private:
  void run(const Pass& pass, std::vector<Layer>& saved);

  const Stencil& stencil_;
  Packing packing_;
  double seconds_per_byte_ = 0;
  Job& job_;
  std::vector<Layer> first_pass_, later_passes_;  ///< both by rising number
};

}  // namespace gridpaths
