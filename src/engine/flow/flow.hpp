// Sums over a network, in any ring.
#pragma once

#include <vector>

#include "engine/method.hpp"
#include "engine/flow/network.hpp"
#include "number/rings.hpp"

namespace gridpaths {

/// The value of each vertex, in the memory of `values`.
template <class Ring>
Values<Ring> flow(const Ring& ring, const Network& network, Direction direction, Job& job, Values<Ring> values = {}) {
  const size_t size = network.size();
  values.clear();
  values.resize(size);
  if (direction == Direction::backward) {
    for (size_t vertex = 0; vertex < size; ++vertex) {
      job.tick_rarely(vertex, size);
      typename Ring::Value total = network.vertices[vertex].ends ? ring.one() : typename Ring::Value{};
      for (const uint32_t target : network.targets_of(vertex)) ring.add(total, values[target]);
      values[vertex] = std::move(total);
    }
    return values;
  }
  std::ranges::fill(values, typename Ring::Value{});
  for (const uint32_t start : network.starts) values[start] = ring.one();
  for (size_t vertex = size; vertex-- > 0;) {
    job.tick_rarely(size - vertex, size);
    for (const uint32_t target : network.targets_of(vertex)) ring.add(values[target], values[vertex]);
  }
  return values;
}

/// Of `passes` calls of flow(). For exact numbers, an approximate pass measures it.
Method flow_method(const Network& network, const Arithmetic& arithmetic, int passes, Job& job);

/// The number of paths. Keeps an exact value only while it is needed.
Number flow_total(const Network& network, const Arithmetic& arithmetic, Job& job);

}  // namespace gridpaths
