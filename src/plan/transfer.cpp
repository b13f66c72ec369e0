#include "plan/transfer.hpp"

#include "graph/explore.hpp"
#include "graph/reach_by_length.hpp"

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
  // The look may add a tenth to the quickest offer so far.
  constexpr double kSecondsPerNode = 5e-8;
  if (!task.bounded_lengths() || !task.worth(10 * kSecondsPerNode * task.nodes())) return nullptr;
  if (!task.has(kStateSpace)) return &task.kept<TransferMatrix>(task.graph(), task.job);
  // Where the states count the moves already, going move by move gains nothing.
  return task.model.rules.rest.counts_steps ? nullptr : &task.kept<Explored>(task).matrix;
}

bool starts_need_no_matrix(Task& task) {
  constexpr uint64_t kFewMoves = 2000;
  return task.features == 0 && !task.forced && task.lengths && task.lengths->least <= kFewMoves &&
         can_reach_by_length(task.automaton(), !task.model.rule->scaled, *task.lengths);
}

const std::vector<MoveLabel>& transfer_labels(Task& task) { return task.kept<Explored>(task).labels; }

}  // namespace gridpaths
