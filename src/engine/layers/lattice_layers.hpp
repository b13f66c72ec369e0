// Layers on the unbounded lattice: walks of known lengths.
#pragma once

#include "engine/layers/lattice_layout.hpp"
#include "engine/layers/layers.hpp"
#include "engine/layers/step_table.hpp"
#include "expr/batch.hpp"
#include "plan/series_task.hpp"
#include "simd/mask_kernels.hpp"

namespace gridpaths {

class LatticeLayers : public Stencil {
 public:
  /// With the cheapest layout; null if none applies.
  static std::shared_ptr<LatticeLayers> quickest(SeriesTask& task);

  LatticeLayers(SeriesTask& task, StepTable table, LatticeLayout layout);

  /// Of one pass.
  [[nodiscard]] Cost cost() const { return cost_; }
  /// Of the largest count, roughly.
  [[nodiscard]] double bits() const { return growth_ * static_cast<double>(walks_.longest()); }
  [[nodiscard]] const LatticeLayout& layout() const { return layout_; }

  /// Calls visit(row, lanes, state) for each run of cells whose counts add up to a target of the layer's length.
  void each_end(const Target& target, const Layer& layer,
                const std::function<void(int64_t, Span, uint32_t)>& visit) const;
  /// The step of each pull.
  [[nodiscard]] uint32_t step_of(uint32_t state, size_t pull) const { return steps_[state][pull]; }

  void find_support(uint64_t layer, const Support& before, Support& support) const override;
  void find_holes(const Run& run, std::vector<Span>& holes) const override;
  [[nodiscard]] const uint16_t* mask(int view, const Run& run, std::any& scratch) const override;
  [[nodiscard]] const uint16_t* seeds(const Run& run) const override;

 private:
  /// A condition, of the cell that lies `away` from a lane.
  struct View {
    int condition;
    Point away;
    friend bool operator==(const View&, const View&) = default;
  };

  void estimate(const Arithmetic& arithmetic);
  bool compile_views(Isa isa);
  void each_accepted(const Target& target, int64_t row, Span lanes,
                     const std::function<void(int64_t, Span, uint32_t)>& visit) const;

  const Walks& walks_;
  StepTable table_;
  LatticeLayout layout_;
  std::vector<std::vector<uint32_t>> steps_;
  std::vector<View> views_;
  std::vector<expr::Batch> batches_;  ///< for each view
  const MaskKernels& kernels_;
  double growth_ = 0;
  Cost cost_;
  mutable std::vector<uint16_t> everywhere_;
};

}  // namespace gridpaths
