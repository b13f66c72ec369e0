#include "engine/layers/lattice_layers.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/sorted.hpp"
#include "expr/analysis.hpp"

namespace gridpaths {
namespace {

struct MaskScratch {
  std::vector<expr::Batch> batches;
  std::vector<Buffer<uint16_t>> masks;
  Buffer<uint8_t> bytes;
};

/// The likeliest comes first.
std::vector<LatticeLayout::Choice> choices_for(const SeriesTask& task, const StepTable& table) {
  const Walks& walks = task.walks;
  const bool folds = !task.samples;
  const bool may_reverse = walks.goal_axes == 0 && !table.accept_varies && !walks.rules.reads(kStepsSlot);
  // On a single row, parity saves as much as going backward.
  const bool reverses = may_reverse && std::popcount(walks.read_axes) > 1;
  const size_t first_axis = walks.read_axes == 0 ? 0 : std::countr_zero(walks.read_axes);
  std::vector<LatticeLayout::Choice> choices{{reverses, first_axis, folds, folds}};
  if (may_reverse) choices.push_back({!reverses, first_axis, folds, folds});
  for (size_t axis = 0; axis < walks.dimensions && std::popcount(walks.read_axes) > 1; ++axis) {
    if ((walks.read_axes >> axis & 1) == 0) continue;
    choices.push_back({false, axis});
    if (may_reverse) choices.push_back({true, axis, false, folds});
    if (may_reverse && folds) choices.push_back({true, axis, false, true, true});
  }
  return choices;
}

}  // namespace

std::shared_ptr<LatticeLayers> LatticeLayers::quickest(SeriesTask& task) {
  // Each look takes some ten microseconds, and the estimates are too rough to tell close ones apart.
  constexpr double kWorthALook = 2e-3, kClearlyLess = 0.85;
  const std::optional<StepTable> table =
      task.walks.length && !task.walks.slide ? StepTable::of(task.walks) : std::nullopt;
  if (!table) return nullptr;
  std::shared_ptr<LatticeLayers> best;
  const auto fits = [&](const LatticeLayers& layers) { return affordable(layers.cost_, task.job.runtime()); };
  for (const LatticeLayout::Choice& choice : choices_for(task, *table)) {
    if (best && best->cost_.seconds < kWorthALook && !task.forced) break;
    std::optional<LatticeLayout> layout = LatticeLayout::of(task.walks, choice);
    if (!layout) continue;
    auto layers = std::make_shared<LatticeLayers>(task, *table, std::move(*layout));
    const bool is_quicker = !best || layers->cost_.seconds < kClearlyLess * best->cost_.seconds;
    const bool is_smaller = best && layers->cost_.bytes < kClearlyLess * best->cost_.bytes;
    if (is_quicker ? !best || is_smaller || fits(*layers) || !fits(*best) : is_smaller && !fits(*best) && fits(*layers))
      best = std::move(layers);
  }
  return best && best->compile_views(task.job.isa()) ? best : nullptr;
}

LatticeLayers::LatticeLayers(SeriesTask& task, StepTable table, LatticeLayout layout)
    : walks_(task.walks),
      table_(std::move(table)),
      layout_(std::move(layout)),
      steps_(table_.states),
      kernels_(mask_kernels(task.job.isa())) {
  const bool backward = layout_.is_backward();
  pulls.resize(table_.states);
  std::vector<size_t> choices(table_.states, 1);
  for (const StepTable::Link& link : table_.links) {
    int view = Link::kAlways;
    if (link.condition >= 0) {
      const View own{link.condition, backward ? walks_.steps[link.step] : Point{}};
      view = static_cast<int>(std::ranges::find(views_, own) - views_.begin());
      if (view == std::ssize(views_)) views_.push_back(own);
    }
    const uint32_t state = backward ? link.from : link.to;
    moves.push_back(layout_.move_of(link.step));
    pulls[state].push_back({backward ? link.to : link.from, moves.back(), view});
    steps_[state].push_back(link.step);
    ++choices[link.from];
  }
  sort_distinct(moves);
  growth_ = std::log2(std::max<size_t>(1, std::ranges::max(choices) - 1));
  for (uint32_t state = 0; state < table_.states; ++state) {
    seeded.push_back(backward ? table_.may_accept[state] : state == 0);
    if (backward ? state == 0 : table_.may_accept[state]) totalled.push_back(state);
  }
  has_holes = !layout_.region().unions.empty();
  estimate(task.arithmetic);
}

void LatticeLayers::estimate(const Arithmetic& arithmetic) {
  constexpr int kSamples = 4;
  const Packing words = packing(arithmetic);
  const double layers = static_cast<double>(walks_.longest()) + 1;
  // Where the goal is no point, the last layers are summed too. They are also the largest.
  const bool sums = !layout_.is_backward() && walks_.goal_axes != walks_.read_axes;
  for (int sample = 0; sample <= kSamples; ++sample) {
    const double layer = sample == kSamples ? layers - 1 : std::floor(layers * (sample + 0.5) / kSamples);
    const LatticeLayout::Size size = layout_.size_of(static_cast<uint64_t>(layer));
    const Cost cost = cost_of_layer(size.rows, size.cells, growth_ * layer, words);
    const double masks = static_cast<double>(views_.size()) * (1e-7 * size.rows + 5e-10 * size.cells);
    const double reading =
        sums ? 5e-11 * cost.bytes * std::min(1.0, static_cast<double>(walks_.terms.ns.size()) / layers) : 0;
    if (sample < kSamples)
      cost_.seconds += layers / kSamples * (cost.seconds + masks + reading + 2e-8 * size.rows + 1e-8 * size.numbers);
    cost_.bytes = std::max(cost_.bytes, 2 * cost.bytes + 160 * size.numbers);
  }
}

/// A lane's coordinates are those of the run's first, and so many times the lanes' direction.
bool LatticeLayers::compile_views(Isa isa) {
  const auto longest = static_cast<int64_t>(walks_.longest());
  const expr::Expr lane = expr::variable(kLaneSlot, expr::Type::whole, {0, layout_.widest() + kGroup});
  for (const View& view : views_) {
    std::map<int, expr::Expr> values{{kStepsSlot, expr::variable(kStepsSlot, expr::Type::whole, {0, longest + 1})}};
    for (size_t axis = 0; axis < walks_.dimensions; ++axis) {
      int64_t far = 1;
      for (const Point& step : walks_.steps) far = std::max(far, (longest + 2) * std::abs(step[axis]));
      const expr::Expr first = expr::variable(static_cast<int>(axis), expr::Type::whole,
                                              {walks_.start[axis] - far, walks_.start[axis] + far});
      const expr::Expr along = expr::make(expr::Op::multiply, {expr::constant(layout_.lattice().basis(0)[axis]), lane});
      values[static_cast<int>(axis)] = expr::make(expr::Op::add, {first, along});
    }
    const expr::Expr tree = expr::substitute(table_.conditions[view.condition], values);
    if (tree->may_fault) return false;
    batches_.emplace_back(tree, isa);
  }
  return true;
}

void LatticeLayers::find_support(uint64_t layer, const Support& before, Support& support) const {
  layout_.find_support(layer, before, moves, support);
  for (size_t row = 0; layer == 0 && row < support.rows.size(); ++row)
    everywhere_.resize(std::max<size_t>(everywhere_.size(), support.rows[row].size() / kGroup + 1), 0xFFFF);
}

void LatticeLayers::find_holes(const Run& run, std::vector<Span>& holes) const {
  layout_.region().find_holes(run.lanes, layout_.coordinates_of(run.row), run.layer, holes);
}

const uint16_t* LatticeLayers::seeds(const Run& run) const { return run.layer == 0 ? everywhere_.data() : nullptr; }

const uint16_t* LatticeLayers::mask(int view, const Run& run, std::any& scratch) const {
  if (!scratch.has_value()) {
    scratch = std::make_shared<MaskScratch>(MaskScratch{batches_, std::vector<Buffer<uint16_t>>(views_.size())});
  }
  MaskScratch& own = **std::any_cast<std::shared_ptr<MaskScratch>>(&scratch);
  Point coordinates = layout_.coordinates_of(run.row);
  coordinates[0] = run.lanes.begin;
  const Point first = layout_.lattice().point(coordinates, run.layer).plus(views_[view].away).plus(walks_.start);
  std::array<expr::Column, kLaneSlot + 1> columns;
  for (size_t axis = 0; axis < walks_.dimensions; ++axis) columns[axis] = expr::Column::same(first[axis]);
  columns[kStepsSlot] = expr::Column::same(static_cast<int64_t>(run.layer));
  columns[kLaneSlot] = expr::Column::ramp(0);
  const int64_t lanes = run.lanes.size();
  own.bytes.reset(lanes);
  own.masks[view].reset(lanes / kGroup + 4);
  own.batches[view].test(columns, lanes, own.bytes.data());
  kernels_.pack({own.bytes.data(), 1}, 0, lanes, own.masks[view].data());
  return own.masks[view].data();
}

void LatticeLayers::each_accepted(const Target& target, int64_t row, Span lanes,
                                  const std::function<void(int64_t, Span, uint32_t)>& visit) const {
  if (lanes.empty()) return;
  for (const uint32_t state : totalled) {
    if (!table_.accept_varies) visit(row, lanes, state);
    Point coordinates = table_.accept_varies ? layout_.coordinates_of(row) : Point{};
    for (coordinates[0] = lanes.begin; table_.accept_varies && coordinates[0] < lanes.end; ++coordinates[0]) {
      if (table_.accepts(state, layout_.lattice().point(coordinates, target.length), target))
        visit(row, Span::only(coordinates[0]), state);
    }
  }
}

void LatticeLayers::each_end(const Target& target, const Layer& layer,
                             const std::function<void(int64_t, Span, uint32_t)>& visit) const {
  const Support& support = layer.support();
  const Point goal = walks_.goal_of(target.n, target.k);
  if (layout_.is_backward() || walks_.goal_axes == walks_.read_axes) {
    const std::optional<Cell> cell = layout_.cell_of(goal, target.length);
    if (cell && support.span(cell->row).contains(cell->col))
      each_accepted(target, cell->row, Span::only(cell->col), visit);
    return;
  }
  Region ends{layout_.lattice().rank()};
  for (size_t axis = 0; axis < walks_.dimensions; ++axis) {
    if ((walks_.goal_axes >> axis & 1) == 0) continue;
    ends.convex.push_back(layout_.lattice().in_coordinates({Point::unit(axis), -goal[axis]}));
    ends.convex.push_back(layout_.lattice().in_coordinates({-Point::unit(axis), goal[axis]}));
  }
  const Span rows = support.all_rows();
  for (int64_t row = rows.begin; row < rows.end; ++row) {
    if (const Span span = support.span(row); !span.empty())
      each_accepted(target, row, ends.clip(span, layout_.coordinates_of(row), target.length), visit);
  }
}

}  // namespace gridpaths
