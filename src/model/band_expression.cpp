#include "model/band_expression.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "expr/analysis.hpp"
#include "model/cell_values.hpp"
#include "simd/column_kernels.hpp"
#include "simd/decimal_kernels.hpp"

namespace gridpaths {

bool BandCells::read(const Band& band, Bits free, bool as_text, Isa isa) {
  first_row = band.first;
  cols = band.cols;
  denominator = 1;
  if (band.type == Band::Type::ascii || (band.type == Band::Type::byte && !as_text)) {
    read_bytes(band, as_text);
    return true;
  }
  if (band.type == Band::Type::whole && !as_text) {
    const auto [least, most] = std::get<ColumnKernels<int32_t>>(column_kernels(isa))
                                   .extremes(band.cells<int32_t>(), band.rows * cols, Band::kLeastWhole);
    all_ = expr::Column::of(band.cells<int32_t>());
    range = {std::min(least, most), most};
    return true;
  }
  return (band.type == Band::Type::real && !as_text && read_decimals(band, free, isa)) ||
         read_one_by_one(band, free, as_text);
}

void BandCells::read_bytes(const Band& band, bool as_text) {
  const bool digits = band.type == Band::Type::ascii && !as_text;
  const uint8_t zero = digits ? '0' : 0;
  bytes_.reset(band.rows * cols);
  uint8_t* out = bytes_.data();
  for (const uint8_t* const row : band.byte_rows)
    out = std::transform(row, row + cols, out, [zero](uint8_t byte) { return byte - zero; });
  all_ = expr::Column::of(bytes_.data());
  range = as_text ? expr::Interval{1, 127} : expr::Interval{0, digits ? 9 : 255};
}

bool BandCells::read_decimals(const Band& band, Bits free, Isa isa) {
  const DecimalKernels& kernels = decimal_kernels(isa);
  const size_t size = band.rows * cols;
  const double* reals = band.cells<double>();
  if (band.single_precision) {
    widened_.reset(size);
    kernels.widen_singles(reals, size, widened_.data());
    reals = widened_.data();
  }
  double power = 1;
  NumberRange found = kernels.range(reals, free, size, power);
  for (int places = 1; !found.whole && places <= GridValues::kMostPlaces; ++places)
    found = kernels.range(reals, free, size, power *= 10);
  // With up to fifteen digits, only one decimal reads back as each double.
  constexpr double kTooLarge = 1e15;
  if (!found.whole || std::max(found.highest, -found.lowest) * power >= kTooLarge) return false;
  const auto scaled = [power](double real) {
    return std::abs(real * power) < kTooLarge ? static_cast<int64_t>(real * power + std::copysign(0.5, real)) : 0;
  };
  wholes_.reset(size);
  std::transform(reals, reals + size, wholes_.data(), scaled);
  all_ = expr::Column::of(wholes_.data());
  range = {scaled(found.lowest), scaled(found.highest)};
  denominator = static_cast<int64_t>(power);
  return true;
}

bool BandCells::read_one_by_one(const Band& band, Bits free, bool as_text) {
  wholes_.reset(band.rows * cols);
  all_ = expr::Column::of(wholes_.data());
  range = {as_text ? '0' : 0, as_text ? '0' : 0};
  for (int64_t cell = 0; cell < band.rows * cols; ++cell) {
    if ((free.plane[cell] & free.bit) == 0) continue;
    const Symbol symbol = band.at(cell / cols, cell % cols);
    const std::optional<int64_t> number =
        as_text ? symbol.number.whole_within(0, 9) : symbol.number.whole_within(INT64_MIN, INT64_MAX);
    if (symbol.character != 0 ? !as_text : !number) return false;
    wholes_[cell] = symbol.character != 0 ? symbol.character : number.value_or(0) + (as_text ? '0' : 0);
    range = range.hull({wholes_[cell], wholes_[cell]});
  }
  return true;
}

expr::Column BandCells::from(int64_t cell) const {
  using expr::Column;
  if (all_.kind == Column::Kind::bytes) return Column::of(bytes_.data() + cell);
  if (all_.kind == Column::Kind::int64) return Column::of(wholes_.data() + cell);
  return all_.kind == Column::Kind::int32 ? Column::of(static_cast<const int32_t*>(all_.data) + cell) : all_;
}

BandExpression::BandExpression(const expr::Expr& tree, const Shape& shape, Isa isa, const expr::Host* host)
    : tree_(expr::narrow(tree, {{kRowSlot, {0, shape.rows - 1}}, {kColSlot, {0, shape.cols - 1}}})),
      isa_(isa),
      host_(host) {}

void BandExpression::prepare(const BandCells& cells) {
  const bool same_scale = cells.denominator == cell_denominator_;
  if (same_scale && cells.range.within(cell_range_)) return;
  cell_range_ = same_scale ? cell_range_.hull(cells.range) : cells.range;
  cell_denominator_ = cells.denominator;
  compiled_ = expr::rewrite(tree_, [&](const expr::Expr& node) -> expr::Expr {
    if (node->op != expr::Op::variable || node->id >= kRowSlot) return nullptr;
    if (node->type == expr::Type::text) return expr::variable(node->id, node->type, cell_range_);
    return expr::make(expr::Op::divide,
                      {expr::variable(node->id, expr::Type::whole, cell_range_), expr::constant(cell_denominator_)});
  });
  const expr::Quotient quotient = expr::as_quotient(compiled_).value_or(expr::Quotient{compiled_});
  compiled_ = quotient.numerator;
  denominator_ = quotient.denominator;
  batch_.emplace(compiled_, isa_, host_);
}

std::array<expr::Column, kCellSlots> BandExpression::columns(const BandCells& cells, Cell first, Move offset) {
  const int64_t cell = (first.row - cells.first_row) * cells.cols + first.col;
  std::array<expr::Column, kCellSlots> columns;
  columns[kCellSlot] = cells.from(cell);
  columns[kPrevSlot] = cells.from(cell - offset.down * cells.cols - offset.right);
  columns[kRowSlot] = expr::Column::same(first.row);
  columns[kColSlot] = expr::Column::ramp(first.col);
  return columns;
}

}  // namespace gridpaths
