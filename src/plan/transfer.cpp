#include "plan/transfer.hpp"

#include "graph/explore.hpp"

namespace gridpaths {
namespace {

/// The state space without the lengths, as far as they let a path go.
struct Explored {
  explicit Explored(Task& task)
      : space(task.model, task.graph(), std::nullopt),
        matrix(
            without_dead_ends(explore(space, task.model.problem.length.value_or(Lengths{}).most, task.job), task.job)),
        labels(labels_of(space, matrix.list())) {}

  StateSpace space;
  TransferMatrix matrix;
  std::vector<MoveLabel> labels;
};

}  // namespace

const TransferMatrix* transfer_matrix(Task& task) {
  constexpr double kSecondsPerNode = 3e-8;
  if (!task.bounded_lengths() || !task.worth(4 * kSecondsPerNode * task.nodes())) return nullptr;
  if (!task.has(kStateSpace)) return &task.kept<TransferMatrix>(task.graph(), task.job);
  // Where the states count the moves already, going move by move gains nothing.
  return task.model.rules.rest.counts_steps ? nullptr : &task.kept<Explored>(task).matrix;
}

const std::vector<MoveLabel>& transfer_labels(Task& task) { return task.kept<Explored>(task).labels; }

}  // namespace gridpaths
