#include "engine/flow/weighted.hpp"

#include "engine/flow/dense_tally.hpp"
#include "graph/lean_total.hpp"
#include "plan/labels.hpp"

namespace gridpaths {
namespace {

template <class Ring>
std::vector<typename Ring::Value> weighted_flow(const Ring& ring, const NodeList& list, Direction direction, Job& job) {
  std::vector<typename Ring::Value> values(list.size());
  const auto seed = [&](size_t vertex) { values[vertex] = ring.one(); };
  const bool forward = direction == Direction::forward;
  forward ? list.each_start(seed) : list.each_end(seed);
  list.each_vertex(direction, job, [&](size_t vertex, bool /*ends*/, auto /*links*/) {
    for (const uint32_t& target : list.targets_of(vertex))
      list.add_along(ring, target, values[forward ? target : vertex], values[forward ? vertex : target]);
  });
  return values;
}

class WeightedSampler : public Sampler {
 public:
  WeightedSampler(NodeList list, Task& task)
      : list_(std::move(list)),
        task_(task),
        ring_({}, labels_of(task.state_space(), list_)),
        ways_(weighted_flow(ring_, list_, Direction::backward, task.job)) {
    total = list_.starts.empty() ? 0 : 1;
    std::vector<mpq_class> shares;
    for (const uint32_t start : list_.starts) shares.push_back(ways_[start]);
    start_bounds_ = running_sums(shares);
  }

  std::vector<Trail> paths_of(std::vector<mpz_class> /*ranks*/) override { throw std::logic_error(kNoRanks); }
  mpz_class rank_of(const Path& /*path*/) override { throw std::logic_error(kNoRanks); }

  std::vector<Trail> draw(size_t count, std::mt19937_64& random) override {
    std::vector<Trail> trails(count);
    for (Trail& trail : trails) {
      task_.job.tick(0);
      for (uint32_t vertex = list_.starts[draw_index(start_bounds_, random)];;) {
        trail.cells.push_back(task_.model.numbering.shown(list_.facts(vertex).cell));
        const std::span<const uint32_t> targets = list_.targets_of(vertex);
        std::vector<mpq_class> shares(targets.size());
        for (size_t i = 0; i < targets.size(); ++i) list_.add_along(ring_, targets[i], shares[i], ways_[targets[i]]);
        if (list_.facts(vertex).ends) shares.emplace_back(1);
        const size_t choice = draw_index(running_sums(shares), random);
        if (choice == targets.size()) break;
        trail.moves.push_back(task_.state_space().label(list_.label_of(targets[choice])).move);
        vertex = targets[choice];
      }
    }
    return trails;
  }

 private:
  static constexpr const char* kNoRanks = "weighted paths have no ranks";

  NodeList list_;
  Task& task_;
  Weighted<Rational> ring_;
  std::vector<mpq_class> ways_;
  std::vector<mpz_class> start_bounds_;
};

}  // namespace

Fraction weighted_total(const NodeList& list, Task& task) {
  return with_weights(task, labels_of(task.state_space(), list),
                      [&](const auto& ring) { return fraction_of(ring, lean_total(ring, list, task.job)); });
}

Tally weighted_tally(const NodeList& list, Task& task) {
  const std::vector<MoveLabel> labels = labels_of(task.state_space(), list);
  if (std::optional<Tally> dense = dense_tally(list, labels, task.arithmetic, task.job)) return std::move(*dense);
  return with_labelled_ring<Tallies>(
      task.arithmetic, labels, [&](const auto& ring) { return ring.fractions(lean_total(ring, list, task.job)); });
}

void add_weighted_ends(const NodeList& list, Task& task, CellSums& sums) {
  with_weights(task, labels_of(task.state_space(), list), [&](const auto& ring) {
    const auto values = weighted_flow(ring, list, direction_of(task.of), task.job);
    const auto add = [&](size_t vertex) { sums.add(list.facts(vertex).cell, fraction_of(ring, values[vertex])); };
    task.of == TableOf::from_start ? list.each_end(add) : list.each_start(add);
  });
}

Table weighted_table(const NodeList& list, Task& task) {
  CellSums sums(task);
  if (!sums_both_ways(task.of)) {
    add_weighted_ends(list, task, sums);
    return sums.finish();
  }
  return with_weights(task, labels_of(task.state_space(), list), [&]<class Ring>(const Ring& ring) {
    const auto before = weighted_flow(ring, list, Direction::forward, task.job);
    const auto after = weighted_flow(ring, list, Direction::backward, task.job);
    for (size_t vertex = 0; vertex < list.size(); ++vertex) {
      task.job.tick_rarely(vertex, list.size());
      typename Ring::Value visits{};
      ring.add_product(visits, before[vertex], after[vertex]);
      sums.add(list.facts(vertex).cell, fraction_of(ring, visits));
    }
    typename Ring::Value count{};
    list.each_start([&](size_t start) { ring.add(count, after[start]); });
    return sums.finish(fraction_of(ring, count).numerator);
  });
}

std::unique_ptr<Sampler> weighted_sampler(NodeList list, Task& task) {
  return std::make_unique<WeightedSampler>(std::move(list), task);
}

}  // namespace gridpaths
