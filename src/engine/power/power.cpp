// Huge lengths on small grids: powers of the matrix of one move.
#include "base/integers.hpp"
#include "engine/power/prime_powers.hpp"
#include "engine/power/strip.hpp"
#include "number/matrix.hpp"
#include "number/rings/boolean.hpp"
#include "plan/planner.hpp"
#include "plan/transfer.hpp"

namespace gridpaths {
namespace {

/// The transfer matrix, written out on the nodes at rest.
template <class Ring>
class Dense {
 public:
  using Vector = std::vector<typename Ring::Value>;

  Dense(const Ring& ring, const TransferMatrix& matrix, Job& job)
      : ring_(ring), matrix_(matrix), job_(job), size_(matrix.resting()) {}

  /// What TransferMatrix::run() gives.
  [[nodiscard]] Vector run(Direction direction, Lengths lengths) const {
    const MatrixPowers powers(ring_, size_, job_);
    const auto apply = [&](Vector unit) { return one_move(direction, std::move(unit)); };
    Vector sum = powers.sum(powers.matrix_of(apply), seeds(direction), lengths);
    sum.resize(matrix_.size());
    if (direction == Direction::backward) matrix_.complete(ring_, direction, sum);
    return sum;
  }

  /// How often the paths stand on each node at rest. A path with one visit marked is a path on two copies of the
  /// graph, which goes from the node to a goal in the first, and then from a start to the node in the second.
  [[nodiscard]] Vector visits(Lengths lengths) const {
    const MatrixPowers powers(ring_, 2 * size_, job_);
    const Vector starts = seeds(Direction::forward);
    const Vector ends = seeds(Direction::backward);
    const auto change_copies = [&](const Vector& second, Vector& first) {
      typename Ring::Value arrivals{};
      for (size_t node = 0; node < size_; ++node) ring_.add_product(arrivals, starts[node], second[node]);
      for (size_t node = 0; node < size_; ++node) ring_.add_product(first[node], ends[node], arrivals);
    };
    const auto joined = [&](Vector first, const Vector& second) {
      change_copies(second, first);
      first.insert(first.end(), second.begin(), second.end());
      return first;
    };
    const auto apply = [&](const Vector& both) {
      const auto middle = both.begin() + static_cast<ptrdiff_t>(size_);
      return joined(one_move(Direction::backward, {both.begin(), middle}),
                    one_move(Direction::backward, {middle, both.end()}));
    };
    Vector columns;
    for (size_t node = 0; node < size_; ++node) {
      Vector unit(size_);
      unit[node] = ring_.one();
      std::ranges::move(joined(Vector(size_), unit), std::back_inserter(columns));
    }
    columns = powers.sum(powers.matrix_of(apply), std::move(columns), lengths);
    Vector counts;
    for (size_t node = 0; node < size_; ++node) counts.push_back(std::move(columns[2 * size_ * node + node]));
    return counts;
  }

 private:
  [[nodiscard]] Vector seeds(Direction direction) const {
    Vector vector(matrix_.size());
    for (const uint32_t seed : matrix_.seeds(direction)) vector[seed] = ring_.one();
    if (direction == Direction::forward) matrix_.complete(ring_, direction, vector);
    vector.resize(size_);
    return vector;
  }

  [[nodiscard]] Vector one_move(Direction direction, Vector before) const {
    Vector after(matrix_.size());
    before.resize(matrix_.size());
    if (direction == Direction::backward) matrix_.complete(ring_, direction, before);
    matrix_.hop(ring_, direction, before, after);
    if (direction == Direction::forward) matrix_.complete(ring_, direction, after);
    after.resize(size_);
    return after;
  }

  const Ring& ring_;
  const TransferMatrix& matrix_;
  Job& job_;
  size_t size_;
};

template <class Use>
auto with_dense_ring(Task& task, Use use) {
  return is_labelled(task) ? with_weights<Precise>(task, transfer_labels(task), use)
                           : with_squaring_ring(task.arithmetic, use);
}

/// Calls use(ring), where has_prime_modulus().
template <class Use>
auto with_prime_ring(Task& task, Use use) {
  const Modular ring{task.arithmetic.modulus};
  return is_labelled(task) ? use(Weighted(ring, transfer_labels(task))) : use(ring);
}

bool has_prime_modulus(const Task& task) {
  return !task.model.problem.total && task.arithmetic.kind == Arithmetic::Kind::modular &&
         is_prime(task.arithmetic.modulus);
}

/// Calls run(matrix, lengths). `copies` of the graph make up the dense matrix; with none, a recurrence stands for it.
template <class Answer, class Run>
Bid<Answer> offer(Task& task, double copies, Run run) {
  const TransferMatrix* const matrix = transfer_matrix(task);
  if (matrix == nullptr) return std::nullopt;
  const Lengths lengths = task.bounded_lengths().value_or(Lengths{});
  const auto size = static_cast<double>(matrix->resting());
  const double first_terms = 2e-9 * size * static_cast<double>(matrix->links());
  const auto bound = [=] { return run(*matrix, lengths); };
  if (copies == 0) {
    return {{"the length is huge, and modulo a prime the counts obey a short recurrence",
             {5e-5 + first_terms + 4e-9 * size * size * std::bit_width(lengths.most), 100 * size},
             bound}};
  }
  const Cost cost = cost_of_powers(task.arithmetic, copies * size, lengths.most, task.bits());
  return {{"the length is huge and the grid small, which suits matrix powers",
           {first_terms + copies * cost.seconds, cost.bytes},
           bound}};
}

Bid<Fraction> total(Task& task) {
  if (Bid<Fraction> strip = offer_strip(task)) return strip;
  if (has_prime_modulus(task)) {
    return offer<Fraction>(task, 0, [&task](const TransferMatrix& matrix, Lengths lengths) {
      return with_prime_ring(task, [&](const auto& ring) {
        return fraction_of(ring, PrimePowers(ring, matrix, task.job).total(lengths));
      });
    });
  }
  return offer<Fraction>(task, 1, [&task](const TransferMatrix& matrix, Lengths lengths) {
    return with_dense_ring(task, [&](const auto& ring) {
      return fraction_of(ring, matrix.total(ring, Direction::backward,
                                            Dense(ring, matrix, task.job).run(Direction::backward, lengths)));
    });
  });
}

Bid<uint64_t> starts(Task& task) {
  if (starts_need_no_matrix(task)) return std::nullopt;
  return offer<uint64_t>(task, 1, [&task](const TransferMatrix& matrix, Lengths lengths) {
    const Boolean ring;
    return starts_of_vector(matrix, Dense(ring, matrix, task.job).run(Direction::backward, lengths));
  });
}

Bid<Table> table(Task& task) {
  if (!holds_counts(task.of)) return std::nullopt;
  const bool both = sums_both_ways(task.of);
  const bool recurs = !both && has_prime_modulus(task);
  const int copies = both ? 2 : 1;
  return offer<Table>(task, recurs ? 0 : copies, [=, &task](const TransferMatrix& matrix, Lengths lengths) {
    if (recurs) {
      const auto vector = with_prime_ring(task, [&](const auto& ring) {
        return PrimePowers(ring, matrix, task.job).vector(direction_of(task.of), lengths);
      });
      if (vector) return table_of_vector(task, matrix, Modular{task.arithmetic.modulus}, *vector);
    }
    return with_dense_ring(task, [&](const auto& ring) {
      const Dense dense(ring, matrix, task.job);
      if (!both) return table_of_vector(task, matrix, ring, dense.run(direction_of(task.of), lengths));
      CellSums sums(task);
      const auto visits = dense.visits(lengths);
      for (size_t node = 0; node < visits.size(); ++node)
        sums.add(matrix.list().facts(node).cell, fraction_of(ring, visits[node]));
      if (task.of != TableOf::share) return sums.finish();
      return sums.finish(
          fraction_of(ring, matrix.total(ring, Direction::backward, dense.run(Direction::backward, lengths)))
              .numerator);
    });
  });
}

}  // namespace

extern const EngineKind power_engine{
    .name = Engine::power, .handles = kStateSpace, .total = total, .starts = starts, .table = table};

}  // namespace gridpaths
