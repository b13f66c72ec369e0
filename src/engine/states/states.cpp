// Trackers that read cells of few values, where all moves go forward: each cell has a vector with a lane for each
// state. Threads take strips of rows in turn, each a little behind the one above.
#include <atomic>

#include "base/integers.hpp"
#include "engine/states/cell_words.hpp"
#include "engine/states/transitions.hpp"
#include "expr/analysis.hpp"
#include "plan/labels.hpp"
#include "plan/planner.hpp"

namespace gridpaths {
namespace {

constexpr int64_t kDeepestStep = 8;
constexpr int64_t kWidestStep = 16;
constexpr int64_t kStepsAtOnce = 64;

class Pass {
 public:
  Pass(const Model& model, const CellWords& grid, const Transitions& table, bool wide)
      : model_(model),
        grid_(grid),
        table_(table),
        kernels_(state_kernels(model.job.isa())),
        word_(wide ? 8 : 4),
        vector_table_(table, kernels_.vector_bytes / word_, word_),
        cell_bytes_(vector_table_.vectors * kernels_.vector_bytes),
        kinds_(1 << 16),
        zero_(cell_bytes_),
        depth_(model.depth()),
        // A strip's front should stay in the first-level cache.
        strip_rows_(std::clamp<int64_t>(6000 / static_cast<int64_t>(cell_bytes_), std::max<int64_t>(2, depth_),
                                        StateStrip::kMostRows)) {
    for (size_t kind = 0; kind < grid.values.size(); ++kind) kinds_[static_cast<uint16_t>(grid.values[kind])] = kind;
    for (const Step& step : model.steps) {
      const Move offset = model.fits(step.offset) ? step.offset : Move{0, 1};
      links_.push_back({offset.down, offset.right});
      if (offset.down > 0) skew_ = std::max(skew_, -offset.right / offset.down + 1);
    }
    for (const StateLink link : links_) lag_ = std::max(lag_, link.right + link.down * skew_);
    const auto links = static_cast<uint32_t>(links_.size());
    const size_t per_group = table.next.size() / (table.is_one_group ? 1 : links);
    for (uint32_t link = 0; link < (table.is_one_group ? 1 : links); ++link)
      groups_.push_back({link, table.is_one_group ? links : link + 1, &vector_table_.transitions[link * per_group]});
  }

  uint64_t count(Modular ring) {
    const Shape& shape = model_.shape();
    Job& job = model_.job;
    const int64_t strips = (shape.rows + strip_rows_ - 1) / strip_rows_;
    const unsigned threads = job.threads_for(shape.cells() * (2e-9 + 4e-11 * static_cast<double>(cell_bytes_)), strips);
    // Strips end in order, so no more than these are in use at once.
    edges_.reset((threads + 1) * depth_ * shape.cols * cell_bytes_);
    progress_ = std::vector<Counter>(threads + 1);
    std::atomic<int64_t> next = 0;
    std::mutex mutex;
    uint64_t total = 0;
    job.in_parallel(threads, [&](Job::Worker& /*worker*/) {
      Buffer<std::byte> totals(table_.accepting.size() * cell_bytes_);
      Buffer<std::byte> front(strip_rows_ * (ring_size() * cell_bytes_ + cell_bytes_ + kernels_.vector_bytes));
      for (int64_t strip = next++; strip < strips; strip = next++) cross(strip, ring.modulus, front, totals);
      const std::scoped_lock lock(mutex);
      for (size_t kind = 0; kind < table_.accepting.size(); ++kind) {
        for (size_t state = 0; state < table_.states; ++state) {
          uint64_t value = 0;
          std::memcpy(&value, &totals[kind * cell_bytes_ + state * word_], word_);
          if (table_.accepting[kind][state]) ring.add(total, value);
        }
      }
    });
    return total;
  }

 private:
  struct alignas(64) Counter {
    std::atomic<int64_t> steps = 0;
  };

  [[nodiscard]] size_t ring_size() const { return std::bit_ceil<uint64_t>(lag_ + 1); }

  void cross(int64_t index, uint64_t modulus, Buffer<std::byte>& front, Buffer<std::byte>& totals) {
    const int64_t cols = model_.shape().cols;
    const int64_t first = index * strip_rows_;
    const size_t turns = progress_.size();
    // The last rows are kept whole, for the next strip. The others need only the columns that links reach back to.
    std::vector<StateRow> rows;
    const auto edge = [&](int64_t strip, int64_t row) -> StateRow {
      return {&edges_[((strip + turns) % turns * depth_ + row) * cols * cell_bytes_], -1};
    };
    rows.reserve(strip_rows_ + depth_);
    for (int64_t row = 0; row < depth_; ++row) rows.push_back(edge(index - 1, row));
    for (int64_t row = 0; row < strip_rows_ - depth_; ++row)
      rows.push_back({&front[row * ring_size() * cell_bytes_], static_cast<int64_t>(ring_size()) - 1});
    for (int64_t row = 0; row < depth_; ++row) rows.push_back(edge(index, row));
    const StateStrip strip{.modulus = modulus,
                           .states = table_.states,
                           .vectors = vector_table_.vectors,
                           .links = links_,
                           .groups = groups_,
                           .pieces = vector_table_.pieces.data(),
                           .shuffles = vector_table_.shuffles.data(),
                           .only_shifts = vector_table_.only_shifts,
                           .kinds = kinds_.data(),
                           .kinds_per_prev = table_.reads_prev ? grid_.values.size() : 0,
                           .first_states = table_.first_states.data(),
                           .cols = cols,
                           .skew = skew_,
                           .rows = std::min(strip_rows_, model_.shape().rows - first),
                           .cells = &grid_.words[first * cols],
                           .values = rows.data() + depth_,
                           .zero = zero_.data(),
                           .sums = &front[strip_rows_ * ring_size() * cell_bytes_],
                           .totals = totals.data(),
                           .totals_by_kind = table_.accepts_by_kind};
    // Each counter holds the steps of all the strips so far, as if they were one.
    const int64_t steps = cols + strip_rows_ * skew_;
    model_.job.tick(static_cast<double>(first) / static_cast<double>(model_.shape().rows));
    for (int64_t step = 0; step < steps; step += kStepsAtOnce) {
      const int64_t end = std::min(steps, step + kStepsAtOnce);
      if (index > 0)
        model_.job.await(progress_[(index - 1) % turns].steps,
                         (index - 1) * steps + std::min(steps, end + strip_rows_ * skew_));
      kernels_.advance[word_ / 8](strip, step, end);
      progress_[index % turns].steps.store(index * steps + end, std::memory_order_release);
    }
  }

  const Model& model_;
  const CellWords& grid_;
  const Transitions& table_;
  const StateKernels& kernels_;
  size_t word_;
  VectorTransitions vector_table_;
  size_t cell_bytes_;
  Buffer<uint16_t> kinds_;
  Buffer<std::byte> zero_, edges_;
  int64_t depth_, strip_rows_;
  int64_t skew_ = 1, lag_ = 1;
  std::vector<StateLink> links_;
  std::vector<LinkGroup> groups_;
  std::vector<Counter> progress_;
};

/// By the Chinese remainder theorem, a pass for each prime.
mpz_class exact_count(Pass& pass, double bits) {
  mpz_class count = 0;
  mpz_class product = 1;
  for (uint64_t prime = uint64_t{1} << 31; static_cast<double>(mpz_sizeinbase(product.get_mpz_t(), 2)) < bits + 2;
       product *= operand(prime)) {
    do --prime;
    while (!is_prime(prime));
    const Modular ring{prime};
    uint64_t missing = pass.count(ring);
    ring.subtract(missing, ring.of_whole(count));
    count += product * operand(ring.multiply(missing, inverse(ring.of_whole(product), prime)));
  }
  return count;
}

/// A number to which the cells can be reduced, because the rules see only their remainders; or 0.
int64_t modulus_of_cells(const Model& model) {
  PathRules rules = model.rules.rest;
  if (!cells_are_numbers(model.problem) || rules.reads(kPrevSlot)) return 0;
  rules.substitute({{kCellSlot, expr::variable(kCellSlot)}});
  std::vector<expr::Expr> readers;
  for (const Clause* const clause : rules.clauses()) {
    if (expr::reads(clause->tree).slots.contains(kCellSlot)) readers.push_back(clause->tree);
  }
  const int64_t modulus = expr::sufficient_modulus(kCellSlot, expr::variable(kCellSlot), readers).value_or(0);
  return modulus <= INT16_MAX ? modulus : 0;
}

std::optional<Fraction> count(Task& task, double bits) {
  const Model& model = task.model;
  const bool reads_cells = model.rules.rest.reads(kCellSlot) || model.rules.rest.reads(kPrevSlot);
  const std::optional<CellWords> grid = read_cell_words(model, reads_cells, modulus_of_cells(model));
  // The general engine would work out a few transitions for each cell, at the least.
  const double budget = std::min(4e6, 2e4 + 10 * model.shape().cells());
  const std::optional<Transitions> table = grid ? Transitions::of(model, grid->values, budget) : std::nullopt;
  if (!grid || !table) return std::nullopt;
  const bool modular = task.arithmetic.kind == Arithmetic::Kind::modular;
  const Modular ring{task.arithmetic.modulus};
  Pass pass(model, *grid, *table, modular && !ring.is_small());
  return Fraction{modular ? Modular::number(pass.count(ring)) : as_number(exact_count(pass, bits), task.arithmetic)};
}

Bid<Fraction> total(Task& task) {
  const Model& model = task.model;
  const PathRules& rules = model.rules.rest;
  const auto goes_forward = [&](const Step& step) {
    return !model.fits(step.offset) ||
           (step.offset > Move{} && step.offset.down <= kDeepestStep && std::abs(step.offset.right) <= kWidestStep);
  };
  if (is_labelled(task) || task.lengths || model.problem.slide || model.rule->scaled || !model.vias.empty() ||
      !model.longest_path || model.steps.empty() || model.steps.size() > CellWord::kMostLinks ||
      !std::ranges::all_of(model.steps, goes_forward) || model.shape().cells() > kMostStoredCells ||
      rules.reads(kRowSlot) || rules.reads(kColSlot) || rules.reads(kDrowSlot) || rules.reads(kDcolSlot) ||
      rules.calls() || rules.counts_steps)
    return std::nullopt;
  // No count is above the starts times the lengths times the choices.
  const double cells = model.shape().cells();
  const auto moves = static_cast<double>(*model.longest_path);
  const double bits = std::log2(cells * (moves + 1)) + moves * std::log2(model.steps.size());
  const double passes = task.arithmetic.kind == Arithmetic::Kind::modular ? 1 : bits / 30 + 1;
  return {{"all moves go forward, so the trackers' values can lie side by side in vectors",
           {1e-4 + cells * (3e-9 + 3e-9 * passes), 4 * cells + 1e3 * static_cast<double>(model.shape().cols)},
           [=, &task] { return count(task, bits); },
           Input::unread,
           true}};
}

}  // namespace

extern const EngineKind states_engine{.name = Engine::states, .needs = kStateSpace, .total = total};

}  // namespace gridpaths
