#include "engine/flow/flow.hpp"

#include "graph/lean_total.hpp"
#include "graph/sums.hpp"

namespace gridpaths {

Cost cost_of_flows(const Task& task, double vertices, double links, double passes, double words) {
  constexpr double kSecondsPerFreshByte = 3e-10;
  const double bytes = passes * vertices * (8 * words + (task.is_exact() ? 16 : 0));
  const double per_link = task.is_exact() ? 8e-9 + 0.4e-9 * words : 2e-9;
  return {passes * links * per_link + kSecondsPerFreshByte * bytes, bytes};
}

Number flow_total(const Dag& dag, Task& task) {
  if (const NodeList* const list = std::get_if<NodeList>(&dag); list != nullptr && task.is_exact())
    return lean_total(Exact(), *list, task.job);
  return with_adding_ring(task.arithmetic, [&](const auto& ring) {
    const auto sum = [&](const auto& form) {
      return ring.number(at_starts(ring, form, flow(ring, form, Direction::backward, task.job)));
    };
    return std::visit(sum, dag);
  });
}

}  // namespace gridpaths
