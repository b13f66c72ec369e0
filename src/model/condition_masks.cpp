#include "model/condition_masks.hpp"

#include <algorithm>

#include "expr/analysis.hpp"

namespace gridpaths {
namespace {

std::vector<expr::Expr> trees_of(const std::vector<Clause>& clauses) {
  std::vector<expr::Expr> trees;
  std::ranges::transform(clauses, std::back_inserter(trees), &Clause::tree);
  return trees;
}

}  // namespace

ConditionMasks::ConditionMasks(const Model& model)
    : model_(model), reads_cells_(model.rules.masked.reads(kCellSlot) || model.rules.masked.reads(kPrevSlot)) {
  const PathRules& rules = model.rules.masked;
  const std::vector<expr::Expr> within = trees_of(rules.within);
  std::vector<expr::Expr> in_a_move = trees_of(rules.allow);
  if (expr::reads(expr::all_of(within)).slots.contains(kSymbolSlot)) {
    in_a_move.insert(in_a_move.end(), within.begin(), within.end());
    add(on_ends_, within, rules.first_symbol, {}, model.layout.start());
  } else {
    add(on_arrival_, within, 0, {}, 0);
  }
  add(on_ends_, trees_of(rules.accept), 0, {}, model.layout.goal());
  for (int step = 0; step < model.layout.steps; ++step)
    add(on_steps_, in_a_move, model.steps[step].move, model.steps[step].offset, step);
}

void ConditionMasks::add(std::vector<Test>& tests, const std::vector<expr::Expr>& conditions, size_t symbol,
                         Move offset, int bit) {
  const expr::Expr tree =
      expr::substitute(expr::all_of(conditions), {{kSymbolSlot, expr::constant(static_cast<int64_t>(symbol))}});
  if (expr::is_constant(tree) && tree->value.numerator != 0) return;
  const std::set<int> slots = expr::reads(tree).slots;
  tests.push_back(
      {{tree, model_.shape(), model_.job.isa()}, offset, bit, slots.contains(kRowSlot) || slots.contains(kColSlot)});
}

void ConditionMasks::apply(const Band& band, Masks& masks) {
  const Isa isa = model_.job.isa();
  cells_.first_row = band.first;
  cells_.cols = band.cols;
  if (reads_cells_ && !cells_.read(band, masks.bits(model_.layout.free()), !cells_are_numbers(model_.problem), isa))
    throw Unforeseen();
  for (std::vector<Test>* const tests : {&on_steps_, &on_ends_}) {
    for (Test& test : *tests) run(test, masks, masks.plane_of(test.bit), Masks::in_byte(test.bit));
  }
  if (on_arrival_.empty()) return;
  const int64_t size = masks.size();
  allowed_.reset(size);
  std::ranges::fill(allowed_, 1);
  run(on_arrival_[0], masks, allowed_.data(), 1);
  const auto require = [&](int bit, int64_t shift) {
    const int64_t begin = std::max<int64_t>(0, -shift);
    const int64_t end = std::min(size, size - shift);
    if (begin < end)
      mask_kernels(isa).require(masks.plane_of(bit) + begin, Masks::in_byte(bit), {&allowed_[begin + shift], 1}, true,
                                end - begin);
  };
  require(model_.layout.start(), 0);
  require(model_.layout.goal(), 0);
  for (int step = 0; step < model_.layout.steps; ++step) {
    const Move offset = model_.steps[step].offset;
    if (model_.fits(offset)) require(step, offset.down * masks.cols + offset.right);
    // A table of the ways on from each cell ignores the starts' bits.
    if (model_.starts.all) require(step, 0);
  }
}

void ConditionMasks::run(Test& test, const Masks& masks, uint8_t* plane, uint8_t bit) {
  const Move offset = test.offset;
  const int64_t first_row = std::max<int64_t>(0, offset.down);
  const int64_t rows = masks.rows - std::abs(offset.down);
  const int64_t first_col = std::max<int64_t>(0, offset.right);
  const int64_t cols = masks.cols - std::abs(offset.right);
  if (rows <= 0 || cols <= 0) return;
  test.expression.prepare(cells_);
  // Where the place does not matter, the rows lie end to end as one.
  const int64_t lanes = test.reads_place ? cols : (rows - 1) * masks.cols + cols;
  for (int64_t row = first_row; row < first_row + (test.reads_place ? rows : 1); ++row) {
    const auto columns = BandExpression::columns(cells_, {masks.first + row, first_col}, offset);
    uint8_t* const leaving = plane + (row - offset.down) * masks.cols + first_col - offset.right;
    if (test.expression.batch().require(columns, lanes, leaving, bit)) throw Unforeseen();
  }
}

}  // namespace gridpaths
