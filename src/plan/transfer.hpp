// What the engines that work on a transfer matrix share.
#pragma once

#include "graph/transfer_matrix.hpp"
#include "plan/labels.hpp"
#include "plan/tables.hpp"

namespace gridpaths {

/// Null where the length is not bounded, or finding the nodes would cost much beside the offers so far.
const TransferMatrix* transfer_matrix(Task& task);

/// Of that matrix, for a task that is_labelled().
const std::vector<MoveLabel>& transfer_labels(Task& task);

/// The table of a pass's last vector.
template <class Ring, class Vector>
Table table_of_vector(const Task& task, const TransferMatrix& matrix, const Ring& ring, const Vector& vector) {
  CellSums sums(task);
  for (const uint32_t node : matrix.results(direction_of(task.of)))
    sums.add(matrix.list().facts(node).cell, fraction_of(ring, vector[node]));
  return sums.finish();
}

/// How many starts have a path, from the last vector of a backward pass in Boolean.
template <class Vector>
uint64_t starts_of_vector(const TransferMatrix& matrix, const Vector& vector) {
  return std::ranges::count_if(matrix.list().starts, [&](uint32_t start) { return vector[start] != 0; });
}

/// Whether a search back from the goals finds the starts sooner than the matrix could be listed.
bool starts_need_no_matrix(Task& task);

}  // namespace gridpaths
