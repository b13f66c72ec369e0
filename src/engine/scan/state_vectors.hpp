// What a scan sums where the automaton has several states: for each cell, a count for each state.
#pragma once

#include <array>
#include <bit>
#include <vector>

#include "model/graph.hpp"
#include "number/rings.hpp"

namespace gridpaths {

/// The automaton as one half of a scan sees it: which counts add up to each state's.
struct StateFeeds {
  static constexpr size_t kSteps = 8;
  static constexpr size_t kMostBitsWithin = 8;

  /// `source` is a step, or from kSteps on, the cell itself if it has that bit of `bits_within`.
  struct Feed {
    uint32_t source = 0;
    uint32_t state = 0;
  };
  struct Sum {
    uint32_t state = 0;
    uint32_t end = 0;  ///< of its feeds
    bool is_seeded = false;
  };

  StateFeeds(const Graph& graph, Direction direction) {
    const Automaton& automaton = graph.automaton;
    const bool forward = direction == Direction::forward;
    std::vector<std::vector<Feed>> into(automaton.states.size());
    for (const Link& link : automaton.links)
      into[forward ? link.to : link.from].push_back({source_of(graph, link), forward ? link.from : link.to});
    // A link within a cell leads to a later state, so this order finds its count ready.
    for (uint32_t order = 0; order < into.size(); ++order) {
      const auto state = static_cast<uint32_t>(forward ? order : into.size() - 1 - order);
      const bool starts = state == automaton.initial;
      const bool ends = automaton.states[state].accepts;
      feeds.insert(feeds.end(), into[state].begin(), into[state].end());
      sums.push_back({state, static_cast<uint32_t>(feeds.size()), forward ? starts : ends});
      if (forward ? ends : starts) totalled.push_back(state);
    }
  }

  std::vector<Feed> feeds;
  std::vector<Sum> sums;
  std::vector<Bits> bits_within;
  std::vector<uint32_t> totalled;

 private:
  uint32_t source_of(const Graph& graph, const Link& link) {
    if (link.offset != Move{}) return link.bit;
    // Where a link always exists, it does so on the free cells, since no path stands elsewhere.
    const Bits bits = graph.masks.bits(link.bit == Link::kAlways ? graph.layout.free() : link.bit);
    const auto is_same = [&](Bits other) { return other.plane == bits.plane && other.bit == bits.bit; };
    const size_t index = std::ranges::find_if(bits_within, is_same) - bits_within.begin();
    if (index == bits_within.size()) bits_within.push_back(bits);
    return kSteps + index;
  }
};

template <class Ring>
struct StateVectors {
  using Count = typename Ring::Value;
  using Value = std::vector<Count>;

  /// input(bits) is the value that feeds the cell by the lowest of those steps. A link that is missing reads zeros,
  /// so that every cell takes the same branches.
  template <class Input>
  void set_sum(Value& value, int64_t cell, unsigned inputs, bool is_seed, Input input) const {
    value.resize(feeds->sums.size());
    Count* const own = value.data();
    std::array<const Count*, StateFeeds::kSteps + StateFeeds::kMostBitsWithin> sources;
    std::fill_n(sources.begin(), StateFeeds::kSteps, zeros);
    for (; inputs != 0; inputs &= inputs - 1) sources[std::countr_zero(inputs)] = input(inputs).data();
    const Count** source = &sources[StateFeeds::kSteps];
    for (const Bits bits : feeds->bits_within) *source++ = (bits.plane[cell] & bits.bit) != 0 ? own : zeros;
    const Ring base = ring;
    const StateFeeds::Feed* const first = feeds->feeds.data();
    const StateFeeds::Feed* feed = first;
    for (const StateFeeds::Sum sum : feeds->sums) {
      overwrite(own[sum.state], [&](Count& total) {
        if (is_seed && sum.is_seeded) total = base.one();
        for (; feed != first + sum.end; ++feed) base.add(total, sources[feed->source][feed->state]);
      });
    }
  }

  /// Only the states at which a path ends go into a total, which has one count.
  void add(Value& total, const Value& value) const {
    total.resize(1);
    for (const uint32_t state : feeds->totalled) ring.add(total[0], value[state]);
  }

  Ring ring;
  const StateFeeds* feeds;
  const Count* zeros;  ///< one for each state
};

}  // namespace gridpaths
