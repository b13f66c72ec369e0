#include "engine/shortest/dijkstra.hpp"

#include <algorithm>
#include <cmath>

namespace gridpaths {
namespace {

// So many nodes are expanded before those that they improve go into the queue.
constexpr size_t kChunk = 64;
// Clearing a node in passing takes a small part of the time of going to it.
constexpr size_t kClearedPerTouched = 32;

}  // namespace

Dijkstra::Dijkstra(const Weights& charged, const Adjacency& followed)
    : weights(charged),
      links(followed),
      graph_(followed.graph),
      distances_(static_cast<size_t>(graph_.nodes())),
      queue_(weights.light, weights.heaviest),
      improved_(links.is_packed() ? kChunk * graph_.layout.steps + 1 : 0) {}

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

/// A node stays in the queue when a better way to it is found. There is no branch here, so the loads overlap.
void Dijkstra::drop_outdated() {
  Entry* kept = batch_.data();
  for (const Entry entry : batch_) {
    *kept = entry;
    kept += static_cast<int>(std::bit_cast<uint64_t>(at(entry.node)) == std::bit_cast<uint64_t>(entry.distance));
  }
  batch_.resize(kept - batch_.data());
  if (touched_.size() * kClearedPerTouched > distances_.size()) return;
  for (const Entry& entry : batch_) touched_.push_back(entry.node);
}

/// Whether a link improves its target cannot be foreseen, so each is written down, and kept only if it does.
template <Dijkstra::Charge kCharge>
void Dijkstra::expand_packed(std::span<const Entry> entries) {
  const Adjacency::Steps steps = links.steps;
  const uint32_t* const shifts = links.shifts.data();
  const double* const lengths = weights.steps.data();
  const double* const costs = weights.costs;
  double* const distances = distances_.data();
  Entry* out = improved_.data();
  for (const Entry entry : entries) {
    const uint32_t cell = entry.node.cell;
    const double own_cost = kCharge == Charge::own_cell || kCharge == Charge::step_and_cells ? costs[cell] : 0;
    for (uint64_t left = steps.at(cell); left != 0; left &= left - 1) {
      const int step = std::countr_zero(left);
      const uint32_t next = cell + shifts[step];
      const double distance =
          entry.distance + (kCharge == Charge::step        ? lengths[step]
                            : kCharge == Charge::own_cell  ? own_cost
                            : kCharge == Charge::next_cell ? costs[next]
                                                           : lengths[step] * (own_cost + costs[next]));
      const auto known = std::bit_cast<uint64_t>(distances[next]);
      const uint64_t offered = ~std::bit_cast<uint64_t>(distance);
      distances[next] = std::bit_cast<double>(std::max(known, offered));
      out->distance = distance;
      out->node.cell = next;
      out += static_cast<int>(offered > known);
    }
  }
  for (const Entry& entry : std::span(improved_.data(), out)) queue_.push(entry);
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
  const auto expand = weights.metric == Metric::friction      ? &Dijkstra::expand_packed<Charge::step_and_cells>
                      : weights.metric != Metric::cost        ? &Dijkstra::expand_packed<Charge::step>
                      : links.direction == Direction::forward ? &Dijkstra::expand_packed<Charge::next_cell>
                                                              : &Dijkstra::expand_packed<Charge::own_cell>;
  for (size_t first = 0; first < batch_.size(); first += kChunk)
    (this->*expand)(std::span(batch_).subspan(first, std::min(kChunk, batch_.size() - first)));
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
