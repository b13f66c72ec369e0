// What a scan sums where the automaton has several states: for each cell, a count for each state.
#pragma once

#include <array>
#include <bit>
#include <ranges>
#include <vector>

#include "model/graph.hpp"
#include "number/rings.hpp"

namespace gridpaths {

/// The automaton as one half of a scan sees it: in which order the states' counts feed each other.
struct StateFeeds {
  struct Feed {
    uint32_t read = 0;
    uint32_t write = 0;
    Bits where;  ///< of a feed within a cell
  };

  StateFeeds(const Graph& graph, Direction direction) : states(graph.automaton.states.size()) {
    const bool forward = direction == Direction::forward;
    for (const Link& link : graph.automaton.links) {
      // Where a link always exists, it does so on the free cells, since no path stands elsewhere.
      const Feed feed{forward ? link.from : link.to, forward ? link.to : link.from,
                      graph.masks.bits(link.bit == Link::kAlways ? graph.layout.free() : link.bit)};
      (link.offset == Move{} ? within_cell : by_step[link.bit]).push_back(feed);
    }
    if (!forward) std::ranges::reverse(within_cell);
    for (uint32_t state = 0; state < states; ++state) {
      if (state == graph.automaton.initial) (forward ? seeded : totalled).push_back(state);
      if (graph.automaton.states[state].accepts) (forward ? totalled : seeded).push_back(state);
    }
  }

  size_t states;
  std::array<std::vector<Feed>, 8> by_step;
  std::vector<Feed> within_cell;
  std::vector<uint32_t> seeded, totalled;
};

template <class Ring>
struct StateVectors {
  using Value = std::vector<typename Ring::Value>;

  /// input(bits) is the value that feeds the cell by the lowest of those steps.
  template <class Input>
  void set_sum(Value& value, int64_t cell, unsigned inputs, bool is_seed, Input input) const {
    value.resize(feeds->states);
    auto* const sum = value.data();
    const Ring base = ring;
    std::fill_n(sum, feeds->states, zero());
    for (; inputs != 0; inputs &= inputs - 1) {
      const auto* const other = input(inputs).data();
      for (const auto& feed : feeds->by_step[std::countr_zero(inputs)]) base.add(sum[feed.write], other[feed.read]);
    }
    if (is_seed) {
      for (const uint32_t state : feeds->seeded) base.add(sum[state], base.one());
    }
    for (const auto& feed : feeds->within_cell) {
      if ((feed.where.plane[cell] & feed.where.bit) != 0) base.add(sum[feed.write], sum[feed.read]);
    }
  }

  /// Only the states at which a path ends go into a total, which has one count.
  void add(Value& total, const Value& value) const {
    total.resize(1);
    for (const uint32_t state : feeds->totalled) ring.add(total[0], value[state]);
  }

  Ring ring;
  const StateFeeds* feeds;

 private:
  /// An integer that is set from 0 keeps its memory.
  static auto zero() { return std::conditional_t<std::is_same_v<Ring, Exact>, int, typename Ring::Value>{}; }
};

}  // namespace gridpaths
