#include "engine/best/max_plus.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numeric>

#include "base/integers.hpp"
#include "expr/analysis.hpp"
#include "model/band_expression.hpp"
#include "model/mask_reader.hpp"
#include "model/moves.hpp"
#include "simd/best_kernels.hpp"

namespace gridpaths {
namespace {

constexpr size_t kMostSteps = 64;
// With its text and a plane of costs for each step, such a band stays in the second-level cache.
constexpr int64_t kCellsPerBand = 24'000;

/// Thrown when a band shows that metrics need another denominator, or more bits. A denominator of 0 gives up.
struct Rescale {
  int64_t denominator = 0;
  bool wide = false;
};

/// Keeps the links to cells from which a best path goes on.
class OnBestPaths : public PathFilter {
 public:
  /// The graph has only tight links, and only the goals at which best paths end.
  OnBestPaths(const Graph& graph, Job& job) : marks_(graph.cells()) {
    std::vector<uint32_t> pending;
    graph.each_end([&](Node end) { pending.push_back(end.cell); });
    for (const uint32_t cell : pending) marks_[cell] = 1;
    for (uint64_t done = 0; !pending.empty(); job.tick_rarely(++done, graph.cells())) {
      const int64_t cell = pending.back();
      pending.pop_back();
      for (const Link& link : graph.automaton.links) {
        const int64_t from = cell - graph.shift(link);
        if (from < 0 || from >= graph.cells() || marks_[from] != 0 || !graph.exists(link, from)) continue;
        marks_[from] = 1;
        pending.push_back(static_cast<uint32_t>(from));
      }
    }
  }

  [[nodiscard]] bool starts(Node start) const override { return marks_[start.cell] != 0; }
  [[nodiscard]] bool keeps(Node /*from*/, const Link& /*link*/, Node to) const override { return marks_[to.cell] != 0; }
  [[nodiscard]] bool ends(Node /*end*/) const override { return true; }
  bool prune(Masks& /*masks*/) const override { return false; }

 private:
  Buffer<uint8_t> marks_;
};

/// Each cell takes its metric from cells that came before it. Threads read and price bands at once, and then take
/// turns at the rows. Going backward, the goals are the origins, and a cell's metric is that of the way to them.
template <class Value>
class Pass {
 public:
  Pass(const Model& model, const Automaton& automaton, const StepCosts& costs, MaxPlusWant want, int64_t denominator)
      : model_(model),
        links_(automaton.links),
        costs_(costs),
        want_(want),
        denominator_(denominator),
        forward_(max_plus_direction(model, automaton) == Direction::forward),
        kernels_(std::get<BestKernels<Value>>(best_kernels(model.job.isa()))),
        cols_(model.shape().cols),
        stride_((cols_ + 15) / 16 * 16),
        depth_(model.depth()),
        metrics_((depth_ + 1) * stride_),
        graph_{model.numbering, automaton, model.layout} {
    const auto like_the_first = [&](const expr::Expr& cost) { return expr::same(cost, costs.steps[0]); };
    alike_ = forward_ && !links_.empty() && std::ranges::all_of(costs.steps, like_the_first) &&
             !expr::reads(costs.steps[0]).slots.contains(kPrevSlot);
    for (size_t i = 0; i < links_.size(); ++i) {
      if (links_[i].offset.down == 0) level_links_.push_back(i);
    }
    if (want == MaxPlusWant::paths) graph_.masks.reset(0, model.shape().rows, cols_, model.layout.planes());
    if (want == MaxPlusWant::distances) result_.distances.resize(model.shape().rows * cols_);
  }

  MaxPlusResult run() {
    Job& job = model_.job;
    Feed feed{model_, std::max({kCellsPerBand / cols_, 4 * depth_, int64_t{1}}), depth_,
              want_ == MaxPlusWant::paths ? depth_ : 0};
    std::atomic<int64_t> turn = 0;
    job.in_parallel(job.threads_for(3e-9 * model_.shape().cells(), feed.bands()), [&](Job::Worker& worker) {
      Own own{MaskReader(feed)};
      for (const Link& link : links_) own.expressions.emplace_back(costs_.steps[link.bit], model_.shape(), job.isa());
      own.expressions.emplace_back(costs_.start, model_.shape(), job.isa());
      while (own.reader.next(worker)) {
        own.first = worker.position * feed.rows;
        own.end = std::min(model_.shape().rows, own.first + feed.rows);
        job.tick(static_cast<double>(own.first) / static_cast<double>(model_.shape().rows));
        price(own);
        job.await(turn, worker.position);
        for (int64_t row = own.first; row < own.end; ++row) settle(own, row);
        ++turn;
      }
    });
    model_.finish_reading();
    if (best_ < kNone / 2) result_.least = mpq_class(to_mpz(best_)) / to_mpz(denominator_);
    if (want_ == MaxPlusWant::paths) {
      for (const int64_t cell : finals_) graph_.masks.set(cell, final_bit());
      result_.paths = list_nodes(graph_, std::make_unique<OnBestPaths>(graph_, job).get(), job);
    }
    return std::move(result_);
  }

 private:
  static constexpr Value kNone = kNoPath<Value>;

  /// One thread's band.
  struct Own {
    MaskReader reader;
    BandCells cells{};
    std::vector<BandExpression> expressions{};  ///< for each link, and then for starts
    std::vector<const Value*> priced{};         ///< for each row, the costs of each of those
    Buffer<Value> costs{};
    size_t rows_used = 0;
    std::vector<expr::Fault> faults{};
    bool has_faults = false;
    int64_t first = 0;
    int64_t end = 0;
  };

  /// Where a link joins the cells of a row to cells that came before them.
  struct Span {
    Move back;
    int64_t begin, size;
    Cell leaves, lands;  ///< the ends of the first such move
  };

  [[nodiscard]] int origin_bit() const { return forward_ ? model_.layout.start() : model_.layout.goal(); }
  [[nodiscard]] int final_bit() const { return forward_ ? model_.layout.goal() : model_.layout.start(); }
  [[nodiscard]] Value* metrics_of(int64_t row) { return &metrics_[row % (depth_ + 1) * stride_]; }
  [[nodiscard]] const Value* costs_of(const Own& own, int64_t row, size_t index) const {
    return own.priced[(row - own.first) * own.expressions.size() + index];
  }

  [[nodiscard]] Span span_of(const Link& link, int64_t row) const {
    const Move back = forward_ ? -link.offset : link.offset;
    const Cell own{row, std::max<int64_t>(0, -back.right)};
    const int64_t size = row + back.down < 0 ? 0 : cols_ - std::abs(back.right);
    return {back, own.col, size, forward_ ? own + back : own, forward_ ? own : own + back};
  }

  /// Readies an expression, and checks that metrics hold whatever it gives.
  void prepare(BandExpression& expression, const BandCells& cells) const {
    expression.prepare(cells);
    const int64_t needed = expression.denominator() / std::gcd(expression.denominator(), denominator_);
    const expr::Interval range = expression.tree().range;
    const double moves = costs_.bottleneck ? 1 : static_cast<double>(model_.longest_path.value_or(0)) + 2;
    const double scale = static_cast<double>(denominator_) * static_cast<double>(needed);
    const double most = std::max({-static_cast<double>(range.least), static_cast<double>(range.most), 1.0}) * scale /
                        static_cast<double>(expression.denominator()) * moves;
    if (expression.tree().type == expr::Type::fraction || most > static_cast<double>(kNoPath<int64_t>) / 4 ||
        scale > 1e18)
      throw Rescale{};
    if (needed != 1 || most > static_cast<double>(kNone) / 4)
      throw Rescale{denominator_ * needed, sizeof(Value) == 8 || most > kNoPath<int32_t> / 4.0};
  }

  [[nodiscard]] Value* new_row(Own& own) const { return &own.costs[own.rows_used++ * stride_]; }

  /// The costs of the span's moves, whether they exist or not. Their faults go to `own.faults`.
  const Value* evaluate(Own& own, size_t index, const Span& span) const {
    BandExpression& expression = own.expressions[index];
    Value* const costs = new_row(own);
    std::fill(costs, costs + span.begin, 0);
    std::fill(costs + span.begin + span.size, costs + stride_, 0);
    const auto columns = BandExpression::columns(own.cells, span.lands, span.lands - span.leaves);
    own.faults.resize(cols_);
    own.has_faults = expression.batch().evaluate(columns, span.size, costs + span.begin, &own.faults[span.begin]);
    if (const int64_t factor = denominator_ / expression.denominator(); factor != 1) {
      // A wall's cost is arbitrary, so its product may wrap.
      for (Value& cost : std::span(costs, cols_)) cost = static_cast<Value>(static_cast<uint64_t>(cost) * factor);
    }
    return costs;
  }

  /// Those costs, or a copy that has kNone wherever `bit` is clear on the cell that is left.
  const Value* barred(Own& own, const Value* costs, const Span& span, int bit) const {
    const Bits exists = own.reader.masks().bits(bit, (span.leaves.row - own.cells.first_row) * cols_ + span.leaves.col);
    for (int64_t i = 0; own.has_faults && i < span.size; ++i) {
      if (own.faults[span.begin + i] != expr::Fault::none && (exists.plane[i] & exists.bit) != 0) throw Rescale{};
    }
    uint8_t shared = exists.bit;
    for (const uint8_t bits : std::span(exists.plane, span.size)) shared &= bits;
    if (shared != 0 && !own.reader.met_walls()) return costs;
    Value* const copy = new_row(own);
    std::fill(copy, copy + span.begin, kNone);
    std::fill(copy + span.begin + span.size, copy + stride_, kNone);
    kernels_.bar(costs + span.begin, exists, copy + span.begin, span.size);
    return copy;
  }

  void price_row(Own& own, int64_t row) const {
    const Span whole_row{{}, 0, cols_, {row, 0}, {row, 0}};
    const Value* costs = nullptr;
    for (size_t i = 0; i < links_.size(); ++i) {
      const Span span = span_of(links_[i], row);
      if (span.size != 0 && (costs == nullptr || !alike_)) costs = evaluate(own, i, alike_ ? whole_row : span);
      own.priced.push_back(span.size == 0 ? nullptr : barred(own, costs, span, links_[i].bit));
    }
    const bool starts = model_.starts.touches(row, row + 1);
    own.priced.push_back(starts ? barred(own, evaluate(own, links_.size(), whole_row), whole_row, model_.layout.start())
                                : nullptr);
  }

  void price(Own& own) {
    const Masks& masks = own.reader.masks();
    if (!own.cells.read(own.reader.band(), masks.bits(model_.layout.free()), !cells_are_numbers(model_.problem),
                        model_.job.isa()))
      throw Rescale{};
    for (BandExpression& expression : own.expressions) prepare(expression, own.cells);
    own.costs.reset(2 * (own.end - own.first) * own.expressions.size() * stride_);
    own.rows_used = 0;
    own.priced.clear();
    for (int64_t row = own.first; row < own.end; ++row) price_row(own, row);
    for (size_t plane = 0; plane < graph_.masks.planes.size(); ++plane) {
      std::copy_n(&masks.planes[plane][(own.first - masks.first) * cols_], (own.end - own.first) * cols_,
                  &graph_.masks.planes[plane][own.first * cols_]);
    }
  }

  [[nodiscard]] Value joined(Value a, Value b) const { return costs_.bottleneck ? std::max(a, b) : a + b; }

  /// Calls visit(col, cost) for the row's starts with their costs, or for its goals, which cost nothing.
  template <class Visit>
  void each_end(Own& own, int64_t row, int bit, Visit visit) const {
    const bool starts = bit == model_.layout.start();
    if (!(starts ? model_.starts : model_.goals).touches(row, row + 1)) return;
    const Masks& masks = own.reader.masks();
    const int64_t first = (row - masks.first) * cols_;
    const Value* const costs = costs_of(own, row, links_.size());
    const Value nothing = costs_.bottleneck ? -kNone : 0;
    masks.each_with(bit, first, first + cols_,
                    [&](int64_t cell) { visit(cell - first, starts ? costs[cell - first] : nothing); });
  }

  void settle(Own& own, int64_t row) {
    Value* const metrics = metrics_of(row);
    std::fill_n(metrics, stride_, kNone);
    each_end(own, row, origin_bit(), [&](int64_t col, Value cost) { metrics[col] = cost; });
    for (size_t i = 0; i < links_.size(); ++i) {
      const Span span = span_of(links_[i], row);
      if (span.back.down == 0 || span.size == 0) continue;
      kernels_.across[costs_.bottleneck](metrics + span.begin,
                                         metrics_of(row + span.back.down) + span.begin + span.back.right,
                                         costs_of(own, row, i) + span.begin, span.size);
    }
    if (!level_links_.empty()) settle_along(own, row);

    if (want_ == MaxPlusWant::paths) keep_tight(own, row);
    each_end(own, row, final_bit(), [&](int64_t col, Value cost) {
      const Value metric = joined(metrics[col], cost);
      if (metric < best_) finals_.clear();
      best_ = std::min(best_, metric);
      if (want_ != MaxPlusWant::paths) return;
      graph_.masks.clear(row * cols_ + col, final_bit());
      if (metric == best_ && metric < kNone / 2) finals_.push_back(row * cols_ + col);
    });
    if (want_ != MaxPlusWant::distances) return;
    std::transform(metrics, metrics + cols_, &result_.distances[row * cols_],
                   [unit = static_cast<double>(denominator_)](Value metric) {
                     return metric < kNone / 2 ? static_cast<double>(metric) / unit : NAN;
                   });
  }

  /// Follows the links within a row.
  void settle_along(Own& own, int64_t row) {
    Value* const metrics = metrics_of(row);
    const int64_t way = forward_ ? 1 : -1;
    const int64_t right = way * links_[level_links_[0]].offset.right;
    if (level_links_.size() == 1 && std::abs(right) == 1)
      return kernels_.along[costs_.bottleneck](metrics, costs_of(own, row, level_links_[0]), stride_, right > 0);
    for (int64_t done = 0; done < cols_; ++done) {
      const int64_t col = right > 0 ? done : cols_ - 1 - done;
      for (const size_t i : level_links_) {
        if (const int64_t from = col - way * links_[i].offset.right; from >= 0 && from < cols_)
          metrics[col] = std::min(metrics[col], joined(metrics[from], costs_of(own, row, i)[col]));
      }
    }
  }

  /// Takes out of the graph the links and the origins that give a cell more than its metric.
  void keep_tight(Own& own, int64_t row) {
    const Value* const metrics = metrics_of(row);
    each_end(own, row, origin_bit(), [&](int64_t col, Value cost) {
      if (metrics[col] != cost) graph_.masks.clear(row * cols_ + col, origin_bit());
    });
    for (size_t i = 0; i < links_.size(); ++i) {
      const Span span = span_of(links_[i], row);
      if (span.size == 0) continue;
      kernels_.keep_tight(metrics + span.begin, metrics_of(row + span.back.down) + span.begin + span.back.right,
                          costs_of(own, row, i) + span.begin,
                          graph_.masks.plane_of(links_[i].bit) + span.leaves.row * cols_ + span.leaves.col,
                          Masks::in_byte(links_[i].bit), span.size);
    }
  }

  const Model& model_;
  const std::vector<Link>& links_;
  const StepCosts& costs_;
  MaxPlusWant want_;
  int64_t denominator_;
  bool forward_;
  bool alike_ = false;  ///< whether all the moves that land on a cell cost the same
  const BestKernels<Value>& kernels_;
  int64_t cols_, stride_, depth_;
  Buffer<Value> metrics_;  ///< of the latest rows
  std::vector<size_t> level_links_;
  Value best_ = kNone;
  std::vector<int64_t> finals_;  ///< the cells at which it was found
  Graph graph_;
  MaxPlusResult result_;
};

}  // namespace

std::optional<Direction> max_plus_direction(const Model& model, const Automaton& automaton) {
  if (automaton.states.size() != 1 || !automaton.states[0].accepts || automaton.links.size() > kMostSteps ||
      model.rule->scaled || model.problem.slide || model.lengths || !model.longest_path)
    return std::nullopt;
  const auto any = [&](auto holds) {
    return std::ranges::any_of(automaton.links, [&](const Link& link) { return holds(link.offset); });
  };
  const bool rises = any([](Move offset) { return offset.down < 0; });
  if (rises && any([](Move offset) { return offset.down > 0; })) return std::nullopt;
  if (any([](Move offset) { return offset.down == 0 && offset.right <= 0; }) &&
      any([](Move offset) { return offset.down == 0 && offset.right >= 0; }))
    return std::nullopt;
  return rises ? Direction::backward : Direction::forward;
}

std::optional<MaxPlusResult> max_plus(const Model& model, const Automaton& automaton, const StepCosts& costs,
                                      MaxPlusWant want) {
  // The first band mostly shows the scale, so starting again costs little.
  for (Rescale scale{1}; scale.denominator != 0;) {
    try {
      return scale.wide ? Pass<int64_t>(model, automaton, costs, want, scale.denominator).run()
                        : Pass<int32_t>(model, automaton, costs, want, scale.denominator).run();
    } catch (const Rescale& needed) {
      scale = needed;
    }
  }
  return std::nullopt;
}

}  // namespace gridpaths
