// What the engines on a StateSpace share.
#pragma once

#include "model/state_space.hpp"
#include "number/labelled.hpp"
#include "plan/task.hpp"

namespace gridpaths {

/// Whether the task's answer depends on a weight or a sum.
inline bool is_labelled(const Task& task) {
  return task.model.problem.weight || task.model.problem.tally || task.model.problem.total;
}

inline mpq_class to_mpq(expr::Value value) { return {to_mpz(value.numerator), to_mpz(value.denominator)}; }

/// The labels of a space, by their numbers. Those that the list lacks are left plain, so that they cause no refusal.
inline std::vector<MoveLabel> labels_of(const StateSpace& space, const NodeList& list) {
  std::vector<MoveLabel> labels(space.labels());
  std::vector<bool> done(labels.size());
  for (const uint32_t number : list.labels) {
    if (done[number]) continue;
    done[number] = true;
    labels[number] = {to_mpq(space.label(number).weight), space.label(number).sum};
  }
  return labels;
}

/// Calls use(ring) with the ring of the task's weights, or of its total.
template <class Rounding = Approximate, class Use>
auto with_weights(const Task& task, const std::vector<MoveLabel>& labels, Use use) {
  if (task.model.problem.total) return with_labelled_ring<Totals, Rounding>(task.arithmetic, labels, use);
  return with_labelled_ring<Weighted, Rounding>(task.arithmetic, labels, use);
}

}  // namespace gridpaths
