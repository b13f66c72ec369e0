// Layers on a grid: paths of bounded length.
#pragma once

#include "engine/layers/layers.hpp"
#include "model/graph.hpp"

namespace gridpaths {

/// Walks start in each of the first few layers, so that the last layer alone holds the sum over all lengths.
class GridLayers : public Stencil {
 public:
  /// Whether every link is a move of fixed offset.
  static bool applies(const Graph& graph);

  static std::unique_ptr<GridLayers> quickest(const Graph& graph, Lengths lengths, Direction direction,
                                              const Arithmetic& arithmetic);

  /// If `flat`, the rows lie end to end as one. That saves the cost of each, but no column is then out of reach.
  GridLayers(const Graph& graph, Lengths lengths, Direction direction, bool flat);

  [[nodiscard]] Cost cost(const Arithmetic& arithmetic) const;
  /// Where a cell of the grid lies in the layers.
  [[nodiscard]] Cell place_of(int64_t cell) const { return {cell / cols_, cell % cols_}; }
  /// Must come before any layer is computed. run() calls it.
  void gather_masks(Isa isa);
  /// Calls visit(cells, packing, lane of the first) for each run of cells where walks end: the goals, or backward the
  /// starts. A run comes once for each state.
  void run(const Arithmetic& arithmetic, Job& job, const std::function<void(Span, const Packing&, Packed)>& visit);

  void find_support(uint64_t layer, const Support& before, Support& support) const override;
  [[nodiscard]] const uint16_t* mask(int view, const Run& run, std::any& scratch) const override;
  [[nodiscard]] const uint16_t* seeds(const Run& run) const override;

 private:
  [[nodiscard]] Window box_of(int bit) const;
  /// Where some moves, up to `count`, lead from the box, or to it.
  [[nodiscard]] Window widened(Window box, uint64_t count, bool towards) const;
  [[nodiscard]] const uint16_t* bits_of(int view, const Run& run) const;
  void gather(size_t view, int bit, Move away, Isa isa);

  const Graph& graph_;
  Automaton automaton_;
  int64_t rows_, cols_;
  Lengths lengths_;
  Direction direction_;
  int seed_bit_, end_bit_;
  Window seeds_, ends_;
  int64_t words_per_row_;
  std::vector<Buffer<uint16_t>> views_;
};

}  // namespace gridpaths
