// Carries counts across a layer of the hashed frontier, in any ring.
#pragma once

#include "engine/avoiding/hashed/frontier.hpp"
#include "number/rings.hpp"

namespace gridpaths::avoiding {

/// Makes `values` that many zeros. Integers keep their memory.
template <class Vector>
void fill_with_zeros(Vector& values, size_t size) {
  if (values.size() < size) values.resize(size);
  for (size_t at = 0; at < size; ++at) overwrite(values[at], [](auto& /*zero*/) {});
}

/// Adds `before`, times `factor`, along one branch.
template <class Ring, class Vector>
void add_along(const Ring& ring, const Buffer<uint32_t>& next, const mpz_class& factor, const Vector& before,
               Vector& after) {
  const auto each_way = [&](const auto& add) {
    for (size_t state = 0; state < next.size(); ++state) {
      if (next[state] != kNone) add(after[next[state]], before[state]);
    }
  };
  if (factor == 1) return each_way([&](auto& total, const auto& term) { ring.add(total, term); });
  // The ring of powers has no such function, and meets no weights.
  if constexpr (requires { ring.of_whole(factor); })
    each_way(
        [&, times = ring.of_whole(factor)](auto& total, const auto& term) { ring.add_product(total, term, times); });
}

/// Moves `counts` on to the next states. `spare` only lends its memory.
template <class Ring, class Vector>
void cross_layer(const Ring& ring, const Decision& decision, const Layer& layer, Vector& counts, Vector& spare) {
  fill_with_zeros(spare, layer.next_states);
  for (size_t branch = 0; branch < layer.next.size(); ++branch)
    add_along(ring, layer.next[branch], decision.branches[branch].factor, counts, spare);
  std::swap(counts, spare);
}

}  // namespace gridpaths::avoiding
