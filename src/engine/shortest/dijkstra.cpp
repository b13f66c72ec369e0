#include "engine/shortest/dijkstra.hpp"

#include <algorithm>
#include <cmath>

namespace gridpaths {
namespace {

// A node's neighbours are fetched from memory so many nodes before its turn.
constexpr size_t kAhead = 8;
// Clearing a node in passing takes a small part of the time of going to it.
constexpr size_t kClearedPerTouched = 32;

}  // namespace

Dijkstra::Dijkstra(const Weights& charged, const Adjacency& followed)
    : weights(charged),
      links(followed),
      graph_(followed.graph),
      distances_(static_cast<size_t>(graph_.nodes())),
      queue_(weights.light, weights.heaviest) {}

void Dijkstra::forget() {
  queue_.drain([&](Node node) { distances_[graph_.index(node)] = 0; });
  if (touched_.size() * kClearedPerTouched > distances_.size()) {
    std::ranges::fill(distances_, 0);
  } else {
    for (const Node node : touched_) distances_[graph_.index(node)] = 0;
  }
  touched_.clear();
  expanded_ = 0;
}

inline void Dijkstra::improve(Node node, double distance) {
  double& stored = distances_[graph_.index(node)];
  if (flipped(stored) <= distance) return;
  stored = flipped(distance);
  queue_.push({distance, node});
}

/// A node stays in the queue when a better way to it is found. The test has no branch, so its loads overlap.
void Dijkstra::drop_outdated() {
  Entry* const entries = batch_.data();
  const View known = view();
  const size_t cells = graph_.cells();
  size_t kept = 0;
  for (size_t first = 0, size = batch_.size(); first < size; first += 64) {
    uint64_t current = 0;
    for (size_t at = first; at < std::min(size, first + 64); ++at) {
      const double distance = known[entries[at].node.state * cells + entries[at].node.cell];
      current |= uint64_t{distance >= entries[at].distance} << (at - first);
    }
    for (; current != 0; current &= current - 1) entries[kept++] = entries[first + std::countr_zero(current)];
  }
  batch_.resize(kept);
  if (touched_.size() * kClearedPerTouched > distances_.size()) return;
  for (const Entry& entry : batch_) touched_.push_back(entry.node);
}

/// Whether a link improves its target cannot be foreseen, and few do. So the links of several nodes are first tried
/// without a branch or a store, which leaves a word with a bit for each that is worth following.
template <Dijkstra::Charge kCharge>
void Dijkstra::expand_packed() {
  const Adjacency::Steps steps = links.steps;
  const uint32_t* const shifts = links.shifts.data();
  const double* const lengths = weights.steps.data();
  const double* const costs = weights.costs;
  double* const distances = distances_.data();
  const auto distance_by = [&](const Entry& entry, int step, uint32_t next) {
    if constexpr (kCharge == Charge::step) return entry.distance + lengths[step];
    if constexpr (kCharge == Charge::own_cell) return entry.distance + costs[entry.node.cell];
    if constexpr (kCharge == Charge::next_cell) return entry.distance + costs[next];
    return entry.distance + lengths[step] * (costs[entry.node.cell] + costs[next]);
  };
  const auto improves = [&](uint32_t next, double distance) {
    return ~std::bit_cast<uint64_t>(distance) > std::bit_cast<uint64_t>(distances[next]);
  };
  const auto cols = static_cast<uint32_t>(graph_.cols());
  const auto last_cell = static_cast<uint32_t>(graph_.cells() - 1);
  const auto fetch_around = [&](uint32_t cell) {
    __builtin_prefetch(steps.bytes + cell * steps.stride);
    for (const uint32_t near : {std::min(cell - cols, cell), cell, std::min(cell + cols, last_cell)}) {
      __builtin_prefetch(distances + near);
      if (kCharge != Charge::step && (kCharge != Charge::own_cell || near == cell)) __builtin_prefetch(costs + near);
    }
  };

  const int log_steps = std::bit_width(steps.all == 0 ? 0U : 63U - std::countl_zero(steps.all));
  const size_t per_word = 64 >> log_steps;
  const Entry* const entries = batch_.data();
  for (size_t first = 0, size = batch_.size(); first < size; first += per_word) {
    uint64_t promising = 0;
    for (size_t at = first; at < std::min(size, first + per_word); ++at) {
      if (at + kAhead < size) fetch_around(entries[at + kAhead].node.cell);
      const Entry entry = entries[at];
      uint64_t own = 0;
      const auto try_step = [&](int step) {
        const uint32_t next = entry.node.cell + shifts[step];
        own |= uint64_t{improves(next, distance_by(entry, step, next))} << step;
      };
      if (const uint64_t exits = steps.at(entry.node.cell); exits == 0xFF) {
#pragma GCC unroll 8
        for (int step = 0; step < 8; ++step) try_step(step);
      } else {
        for (uint64_t left = exits; left != 0; left &= left - 1) try_step(std::countr_zero(left));
      }
      promising |= own << ((at - first) << log_steps);
    }
    for (; promising != 0; promising &= promising - 1) {
      const int bit = std::countr_zero(promising);
      const int step = bit & ((1 << log_steps) - 1);
      const Entry& entry = entries[first + (bit >> log_steps)];
      const uint32_t next = entry.node.cell + shifts[step];
      const double distance = distance_by(entry, step, next);
      if (!improves(next, distance)) continue;
      distances[next] = flipped(distance);
      queue_.push({distance, {next, 0}});
    }
  }
}

void Dijkstra::expand_batch() {
  if (!links.is_packed()) {
    for (const Entry& entry : batch_) {
      links.each(entry.node, [&](Node next, Node from, const Link& link, Node to) {
        improve(next, entry.distance + weights.of(from, link, to));
      });
    }
    return;
  }
  if (weights.metric == Metric::friction) return expand_packed<Charge::step_and_cells>();
  if (weights.metric != Metric::cost) return expand_packed<Charge::step>();
  links.direction == Direction::forward ? expand_packed<Charge::next_cell>() : expand_packed<Charge::own_cell>();
}

void Dijkstra::search(std::span<const Node> origins, std::span<const Node> targets, Until until, Job& job) {
  constexpr int kTickBits = 13;
  forget();
  for (const Node origin : origins)
    improve(origin, links.direction == Direction::forward ? weights.of_start(origin.cell) : 0);

  // The targets are looked at seldom enough that this costs no more than the search.
  size_t settled = 0;
  uint64_t next_look = 0;
  const auto has_enough = [&] {
    const double certain = queue_.floor() * (1 - 2 * rounding()) - 2 * kUnderflow;
    const auto is_settled = [&](Node target) { return total_at(target) < certain; };
    if (until == Until::every_target) {
      while (settled < targets.size() && is_settled(targets[settled])) ++settled;
      return settled == targets.size();
    }
    if (until == Until::exhausted || expanded_ < next_look) return false;
    next_look = expanded_ + targets.size();
    return std::ranges::any_of(targets, is_settled);
  };
  while (queue_.pop(batch_)) {
    drop_outdated();
    if (has_enough()) break;
    expand_batch();
    const uint64_t before = std::exchange(expanded_, expanded_ + batch_.size());
    if (before >> kTickBits != expanded_ >> kTickBits) job.tick(static_cast<double>(expanded_) / graph_.nodes());
  }
  // A path that is twice as long as any that was needed cannot seem to tie with one.
  rounding_ = 2 * (queue_.floor() + weights.light + 2 * weights.heaviest) < weights.exact_below ? 0 : rounding();
}

Buffer<double> Dijkstra::take_distances(Job& job) {
  const size_t cells = graph_.cells();
  const std::vector<State>& states = graph_.automaton.states;
  Buffer<double> nearest(states.size() == 1 && states[0].accepts ? 0 : cells);
  for (size_t state = 0; !nearest.empty() && state < states.size(); ++state) {
    job.tick(static_cast<double>(state) / static_cast<double>(states.size()));
    for (size_t cell = 0; states[state].accepts && cell < cells; ++cell) {
      const auto own = std::bit_cast<uint64_t>(distances_[state * cells + cell]);
      nearest[cell] = std::bit_cast<double>(std::max(std::bit_cast<uint64_t>(nearest[cell]), own));
    }
  }
  if (nearest.empty()) nearest = std::move(distances_);
  const double unit = weights.unit;
  for (size_t cell = 0; unit < 1 && cell < cells; ++cell) static_cast<void>(weights.metric_of(flipped(nearest[cell])));
  for (double& cell : nearest) {
    const double distance = flipped(cell) / unit;
    cell = distance > -1 ? distance : -1;
  }
  return nearest;
}

}  // namespace gridpaths
