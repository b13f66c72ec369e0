#include "plan/transfer.hpp"

namespace gridpaths {

const TransferMatrix* transfer_matrix(Task& task) {
  constexpr double kSecondsPerNode = 3e-8;
  if (!task.bounded_lengths() || !task.worth(4 * kSecondsPerNode * task.nodes())) return nullptr;
  return &task.kept<TransferMatrix>(task.graph(), task.job);
}

}  // namespace gridpaths
