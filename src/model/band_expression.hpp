// Runs an expression on cells and places along the rows of a band, in vector lanes.
#pragma once

#include <array>
#include <optional>

#include "expr/batch.hpp"
#include "gridpaths/problem.hpp"
#include "read/source.hpp"
#include "simd/mask_kernels.hpp"

namespace gridpaths {

/// The slots that such an expression may read. A cell takes two, since it may be a fraction. Places count from 0.
enum CellSlot : int { kCellSlot = 0, kPrevSlot = 2, kRowSlot = 4, kColSlot = 5, kCellSlots = 6 };

/// The cells of a band as whole numbers: characters as their code points, and numbers over one denominator.
class BandCells {
 public:
  /// False if the free cells do not fit that form. What the other cells hold is arbitrary. The band must outlive this.
  bool read(const Band& band, Bits free, bool as_text, Isa isa);

  /// From the cell of that number on, counting row by row from the band's first.
  [[nodiscard]] expr::Column from(int64_t cell) const;

  int64_t first_row = 0;
  int64_t cols = 0;
  expr::Interval range;
  int64_t denominator = 1;

 private:
  void read_bytes(const Band& band, bool as_text);
  bool read_decimals(const Band& band, Bits free, Isa isa);
  bool read_one_by_one(const Band& band, Bits free, bool as_text);

  expr::Column all_;
  Buffer<uint8_t> bytes_;
  Buffer<int64_t> wholes_;
  Buffer<double> widened_;
};

/// Each thread needs its own.
class BandExpression {
 public:
  BandExpression(const expr::Expr& tree, const Shape& shape, Isa isa, const expr::Host* host = nullptr);

  /// Readies it for a band. It compiles again only if the cells leave the range of those before.
  void prepare(const BandCells& cells);

  /// After prepare(): the batch gives numerators over denominator(), unless the type of tree() is still a fraction.
  [[nodiscard]] expr::Batch& batch() { return *batch_; }  // NOLINT(bugprone-unchecked-optional-access)
  [[nodiscard]] const expr::Node& tree() const { return *compiled_; }
  [[nodiscard]] int64_t denominator() const { return denominator_; }

  /// For the moves by `offset` that land on `first` and on the cells after it in its row, which counts from the top of
  /// the grid. The cells that they leave must be in the band too.
  static std::array<expr::Column, kCellSlots> columns(const BandCells& cells, Cell first, Move offset = {});

 private:
  expr::Expr tree_;
  expr::Expr compiled_;
  Isa isa_;
  const expr::Host* host_;
  expr::Interval cell_range_;
  int64_t cell_denominator_ = 0;
  int64_t denominator_ = 1;
  std::optional<expr::Batch> batch_;
};

}  // namespace gridpaths
