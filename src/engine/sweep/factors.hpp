// Weights and totals for the sweep: each link multiplies by a factor, which is a constant or is read off the cells.
#pragma once

#include <optional>

#include "engine/sweep/sweep_plan.hpp"
#include "model/model.hpp"

namespace gridpaths {

/// An expression in the slots of CellSlot, for the moves by `offset`.
struct Factor {
  expr::Expr tree;
  Move offset;
  bool may_be_negative = false;  ///< as a total may, and a weight may not
};

/// A total takes two copies of the states. The first counts the paths, and links into the second add their sums.
struct WeightedAutomaton {
  /// Nothing unless the states follow from the moves alone, and the arithmetic has a kernel for the factors.
  static std::optional<WeightedAutomaton> of(const Model& model, const Arithmetic& arithmetic);

  Automaton automaton;
  std::vector<Factor> factors;
  std::vector<int> link_factors;  ///< an index for each link, or SweepPlan::kNoFactor
};

/// Thrown where a factor has no value that the kernels can take. Only a search can tell whether a path gets there.
struct UnfitFactor {};

/// The factors' values on one band at a time, in the words of a Packing. Each thread needs its own.
class BandFactors {
 public:
  BandFactors(const Model& model, const std::vector<Factor>& factors, const Packing& packing);

  void read(const Band& band, const Masks& masks);

  [[nodiscard]] bool is_constant(size_t factor) const { return !planes_[factor].expression; }
  /// For the move onto each cell of the band, or one for all.
  [[nodiscard]] const std::byte* values(size_t factor) const { return planes_[factor].words.data(); }

 private:
  struct Plane {
    Factor factor;
    std::optional<BandExpression> expression;
    Buffer<std::byte> words;
  };

  void read_row(Plane& plane, BandExpression& expression, const Masks& masks, int64_t row);
  template <class Whole>
  void convert(const Factor& factor, Whole* wholes, int64_t size, expr::Interval range, int64_t denominator,
               std::byte* words) const;

  const Model& model_;
  Packing packing_;
  std::vector<Plane> planes_;
  bool reads_cells_ = false;
  BandCells cells_;
  Buffer<int32_t> narrow_;
  Buffer<int64_t> wide_;
  Buffer<expr::Fault> faults_;
};

}  // namespace gridpaths
