#include "engine/sweep/factors.hpp"

#include <numeric>

#include "expr/analysis.hpp"
#include "model/masks.hpp"

namespace gridpaths {

BandFactors::BandFactors(const Model& model, const std::vector<Factor>& factors, const Packing& packing)
    : model_(model), packing_(packing) {
  for (const Factor& factor : factors) {
    Plane& plane = planes_.emplace_back(Plane{factor});
    const std::set<int> slots = expr::reads(factor.tree).slots;
    reads_cells_ = reads_cells_ || slots.contains(kCellSlot) || slots.contains(kPrevSlot);
    if (!expr::is_constant(factor.tree)) {
      plane.expression.emplace(factor.tree, model.shape(), model.job.isa());
      continue;
    }
    expr::Value value = factor.tree->value;
    plane.words.resize(packing.word());
    convert(factor, &value.numerator, 1, factor.tree->range.hull({value.numerator, value.numerator}), value.denominator,
            plane.words.data());
  }
}

void BandFactors::read(const Band& band, const Masks& masks) {
  cells_.first_row = band.first;
  cells_.cols = band.cols;
  if (reads_cells_ &&
      !cells_.read(band, masks.bits(model_.layout.free()), !cells_are_numbers(model_.problem), model_.job.isa()))
    throw UnfitFactor();
  for (Plane& plane : planes_) {
    if (!plane.expression) continue;
    BandExpression& expression = *plane.expression;
    expression.prepare(cells_);
    if (expression.tree().type == expr::Type::fraction) throw UnfitFactor();
    plane.words.reset(masks.size() * packing_.word());
    for (int64_t row = plane.factor.offset.down; row < masks.rows; ++row) read_row(plane, expression, masks, row);
  }
}

void BandFactors::read_row(Plane& plane, BandExpression& expression, const Masks& masks, int64_t row) {
  const Move offset = plane.factor.offset;
  const int64_t first_col = std::max<int64_t>(0, offset.right);
  const int64_t first = row * masks.cols + first_col;
  const int64_t size = masks.cols - std::abs(offset.right);
  const Bits lands = masks.bits(model_.layout.free(), first);
  const uint8_t* const leaves = lands.plane - offset.down * masks.cols - offset.right;
  const expr::Interval range = expression.tree().range;
  const auto evaluate = [&]<class Whole>(Buffer<Whole>& buffer) {
    buffer.reset(size);
    faults_.reset(size);
    Whole* const wholes = buffer.data();
    const bool faulted = expression.batch().evaluate(
        BandExpression::columns(cells_, {masks.first + row, first_col}, offset), size, wholes, faults_.data());
    for (int64_t i = 0; faulted && i < size; ++i) {
      if (faults_[i] != expr::Fault::none && (lands.plane[i] & leaves[i] & lands.bit) != 0) throw UnfitFactor();
    }
    // A wall's lane may hold anything, which matters only where signs are checked.
    for (int64_t i = 0; range.least < 0 && i < size; ++i)
      wholes[i] &= -static_cast<Whole>((lands.plane[i] & leaves[i] & lands.bit) != 0);
    convert(plane.factor, wholes, size, range, expression.denominator(), &plane.words[first * packing_.word()]);
  };
  range.within({INT32_MIN, INT32_MAX}) ? evaluate(narrow_) : evaluate(wide_);
}

template <class Whole>
void BandFactors::convert(const Factor& factor, Whole* wholes, int64_t size, expr::Interval range, int64_t denominator,
                          std::byte* words) const {
  const bool floats = packing_.kind == Packing::Kind::floats;
  if (range.least < 0 && (floats || !factor.may_be_negative) &&
      std::reduce(wholes, wholes + size, Whole{0}, std::bit_or()) < 0)
    throw UnfitFactor();
  if (floats) {
    const double unit = 1 / static_cast<double>(denominator);
    std::transform(wholes, wholes + size, reinterpret_cast<double*>(words),
                   [=](Whole whole) { return static_cast<double>(whole) * unit; });
    return;
  }
  const auto modulus = static_cast<int64_t>(packing_.modulus);
  auto* const residues = reinterpret_cast<uint32_t*>(words);
  if (!range.within({-modulus, modulus - 1})) {
    for (Whole& whole : std::span(wholes, size)) whole = static_cast<Whole>(whole % modulus);
  }
  std::transform(wholes, wholes + size, residues, [m = static_cast<uint32_t>(modulus)](Whole whole) {
    return static_cast<uint32_t>(whole) + (whole < 0 ? m : 0);
  });
  if (denominator == 1) return;
  if (std::gcd(denominator, modulus) != 1) throw UnfitFactor();
  // Shoup's multiplication by a constant.
  const auto unit = static_cast<uint32_t>(inverse(denominator, modulus));
  const auto scaled = static_cast<uint32_t>((uint64_t{unit} << 32) / modulus);
  std::transform(residues, residues + size, residues, [=, m = static_cast<uint32_t>(modulus)](uint32_t residue) {
    const uint32_t product = residue * unit - static_cast<uint32_t>(uint64_t{residue} * scaled >> 32) * m;
    return std::min(product, product - m);
  });
}

}  // namespace gridpaths
