#include "engine/flow/flow.hpp"

#include "graph/sums.hpp"

namespace gridpaths {
namespace {

/// Gives each value a slot, which the last vertex to need it gives back.
class Slots {
 public:
  explicit Slots(const NodeList& node_list) : slot_(node_list.size()) {
    Buffer<uint32_t> needs(node_list.size());
    for (const uint32_t target : node_list.targets) ++needs[target];
    std::vector<uint32_t> unused;
    for (size_t vertex = 0; vertex < node_list.size(); ++vertex) {
      if (unused.empty()) unused.push_back(count_++);
      slot_[vertex] = unused.back();
      if (needs[vertex] != 0) unused.pop_back();
      for (const uint32_t target : node_list.targets_of(vertex)) {
        if (--needs[target] == 0) unused.push_back(slot_[target]);
      }
    }
  }

  [[nodiscard]] uint32_t count() const { return count_; }
  uint32_t operator[](size_t vertex) const { return slot_[vertex]; }

 private:
  Buffer<uint32_t> slot_;
  uint32_t count_ = 0;
};

Number exact_total(const NodeList& node_list, Job& job) {
  const Slots slots(node_list);
  std::vector<mpz_class> values(slots.count());
  Buffer<bool> starts(node_list.size());
  for (const uint32_t start : node_list.starts) starts[start] = true;
  mpz_class total;
  for (size_t vertex = 0; vertex < node_list.size(); ++vertex) {
    job.tick_rarely(vertex, node_list.size());
    mpz_class& value = values[slots[vertex]];
    value = node_list.vertices[vertex].ends ? 1 : 0;
    for (const uint32_t target : node_list.targets_of(vertex)) value += values[slots[target]];
    if (starts[vertex]) total += value;
  }
  return total;
}

}  // namespace

Cost cost_of_flows(const Task& task, double vertices, double links, double passes, double words) {
  constexpr double kSecondsPerFreshByte = 3e-10;
  const double bytes = passes * vertices * (8 * words + (task.is_exact() ? 16 : 0));
  const double per_link = task.is_exact() ? 8e-9 + 0.4e-9 * words : 2e-9;
  return {passes * links * per_link + kSecondsPerFreshByte * bytes, bytes};
}

Number flow_total(const Dag& dag, Task& task) {
  if (const NodeList* const list = std::get_if<NodeList>(&dag); list != nullptr && task.is_exact())
    return exact_total(*list, task.job);
  return with_adding_ring(task.arithmetic, [&](const auto& ring) {
    const auto sum = [&](const auto& form) {
      return ring.number(at_starts(ring, form, flow(ring, form, Direction::backward, task.job)));
    };
    return std::visit(sum, dag);
  });
}

}  // namespace gridpaths
