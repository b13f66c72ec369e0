// The total of a sorted node list, for values that are too large to keep one for every vertex.
#pragma once

#include "graph/node_list.hpp"
#include "number/rings.hpp"

namespace gridpaths {

/// Gives each value a slot, which the last vertex to need it gives back.
class ValueSlots {
 public:
  explicit ValueSlots(const NodeList& list) : slot_(list.size()) {
    Buffer<uint32_t> needs(list.size());
    for (const uint32_t target : list.targets) ++needs[target];
    std::vector<uint32_t> unused;
    for (size_t vertex = 0; vertex < list.size(); ++vertex) {
      if (unused.empty()) unused.push_back(count_++);
      slot_[vertex] = unused.back();
      if (needs[vertex] != 0) unused.pop_back();
      for (const uint32_t target : list.targets_of(vertex)) {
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

template <class Ring>
typename Ring::Value lean_total(const Ring& ring, const NodeList& list, Job& job) {
  const ValueSlots slots(list);
  std::vector<typename Ring::Value> values(slots.count());
  Buffer<bool> starts(list.size());
  for (const uint32_t start : list.starts) starts[start] = true;
  typename Ring::Value total{};
  for (size_t vertex = 0; vertex < list.size(); ++vertex) {
    if (vertex % 256 == 0) job.tick(static_cast<double>(vertex) / static_cast<double>(list.size()));
    overwrite(values[slots[vertex]], [&](auto& value) {
      if (list.vertices[vertex].ends) ring.add(value, ring.one());
      for (const uint32_t& target : list.targets_of(vertex)) list.add_along(ring, target, value, values[slots[target]]);
    });
    if (starts[vertex]) ring.add(total, values[slots[vertex]]);
  }
  return total;
}

}  // namespace gridpaths
