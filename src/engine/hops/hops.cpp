// Paths of bounded length on any graph, one move at a time, node by node.
#include "engine/hops/cell_hops.hpp"
#include "number/rings/boolean.hpp"
#include "plan/planner.hpp"
#include "plan/transfer.hpp"

namespace gridpaths {
namespace {

/// Calls finish(matrix, pass), where pass(ring, direction) gives the last vector.
template <class Answer, class Finish>
Bid<Answer> offer(Task& task, Finish finish) {
  const TransferMatrix* const matrix = task.would_drift() ? nullptr : transfer_matrix(task);
  if (matrix == nullptr) return std::nullopt;
  const Lengths lengths = task.bounded_lengths().value_or(Lengths{});
  const double words = task.words();
  const double per_link = task.is_exact() ? 5e-9 + 0.4e-9 * words : 0.7e-9 * words;
  const auto size = static_cast<double>(matrix->size());
  const auto links = static_cast<double>(matrix->links());
  const auto pass = [=, &task](const auto& ring, Direction direction) {
    return matrix->run(ring, direction, lengths, task.job, [](const auto& /*vector*/) {});
  };
  return {
      {"the length is bounded, and the grid is small or its moves vary in reach",
       {(static_cast<double>(lengths.most) + 1) * (links + size + 1) * per_link, size * (24 + 24 * words) + 4 * links},
       [=] { return finish(*matrix, pass); }}};
}

Bid<Fraction> total(Task& task) {
  // Up to here, hopping over every cell costs less than finding those that matter.
  constexpr uint64_t kFewHops = 100;
  if (task.features == 0 && task.lengths && task.lengths->most <= kFewHops && task.model.rule->scaled &&
      Exits::applies(task.automaton(), task.model.layout))
    return hop_over_all_cells(task, *task.lengths);
  return offer<Fraction>(task, [&task](const TransferMatrix& matrix, auto pass) {
    const auto count = [&](const auto& ring) {
      return fraction_of(ring, matrix.total(ring, Direction::backward, pass(ring, Direction::backward)));
    };
    if (is_labelled(task)) return with_weights(task, transfer_labels(task), count);
    return Fraction{with_adding_ring(task.arithmetic, [&](const auto& ring) { return count(ring).numerator; })};
  });
}

Bid<Tally> tally(Task& task) {
  return offer<Tally>(task, [&task](const TransferMatrix& matrix, auto pass) {
    return with_labelled_ring<Tallies>(task.arithmetic, transfer_labels(task), [&](const auto& ring) {
      return ring.fractions(matrix.total(ring, Direction::backward, pass(ring, Direction::backward)));
    });
  });
}

Bid<uint64_t> starts(Task& task) {
  if (starts_need_no_matrix(task)) return std::nullopt;
  return offer<uint64_t>(task, [](const TransferMatrix& matrix, auto pass) {
    return starts_of_vector(matrix, pass(Boolean(), Direction::backward));
  });
}

Bid<Table> table(Task& task) {
  if (!holds_counts(task.of) || sums_both_ways(task.of)) return std::nullopt;
  return offer<Table>(task, [&task](const TransferMatrix& matrix, auto pass) {
    const auto fill = [&](const auto& ring) {
      return table_of_vector(task, matrix, ring, pass(ring, direction_of(task.of)));
    };
    return is_labelled(task) ? with_weights(task, transfer_labels(task), fill) : with_ring(task.arithmetic, fill);
  });
}

}  // namespace

extern const EngineKind hops_engine{
    .name = Engine::hops, .handles = kStateSpace, .total = total, .tally = tally, .starts = starts, .table = table};

}  // namespace gridpaths
