#pragma once

#include "model/masks.hpp"
#include "model/model.hpp"

namespace gridpaths {

/// Applies GridRules::masked to the masks of a band, a row of vector lanes at a time. Each thread needs its own.
class ConditionMasks {
 public:
  explicit ConditionMasks(const Model& model);

  /// Throws Unforeseen if a condition has no value somewhere, since only a search can tell whether a path gets there.
  void apply(const Band& band, Masks& masks);

 private:
  /// It clears a bit of each cell from which a move by `offset` breaks the condition.
  struct Test {
    BandExpression expression;
    Move offset;
    int bit;
    bool reads_place;
  };

  void add(std::vector<Test>& tests, const std::vector<expr::Expr>& conditions, size_t symbol, Move offset, int bit);
  void run(Test& test, const Masks& masks, uint8_t* plane, uint8_t bit);

  const Model& model_;
  bool reads_cells_;
  BandCells cells_;
  std::vector<Test> on_steps_;
  std::vector<Test> on_ends_;
  std::vector<Test> on_arrival_;  ///< at most one, which holds alike after every move, and so runs once
  Buffer<uint8_t> allowed_;
};

}  // namespace gridpaths
