#include "engine/walker/samplers.hpp"

#include "engine/walker/backtracking.hpp"
#include "engine/walker/levels.hpp"
#include "engine/walker/ring_sums.hpp"
#include "graph/sampler.hpp"

namespace gridpaths {
namespace {

// Without a tally, every walk has the sum 0.
using Ring = Tallies<Rational>;
using Strides = std::vector<Stride>;

/// The weight of the walks with that sum.
mpq_class share_of(const Ring::Value& tally, Int128 sum) {
  const auto found = std::ranges::lower_bound(tally, sum, {}, &Ring::Term::first);
  return found != tally.end() && found->first == sum ? found->second : 0;
}

/// The sum of the walks to draw from, unless there is none.
std::optional<int64_t> sum_to_draw(const Ring::Value& tally, const SeriesTask& task) {
  if (tally.empty()) return std::nullopt;
  const int64_t sum = task.sampled_sum.value_or(tally.back().first);
  return share_of(tally, sum) != 0 ? std::optional(sum) : std::nullopt;
}

class LevelSampler : public RingSums<Ring> {
 public:
  LevelSampler(SeriesTask& task, std::unique_ptr<Stepper> stepper)
      : RingSums(Ring({}, stepper->labels()), *stepper, 1), job_(task.job), own_stepper_(std::move(stepper)) {
    search_levels(task, *own_stepper_, *this);
    sum_ = sum_to_draw(sums()[0], task);
    std::vector<mpq_class> shares;
    shares.reserve(ends_.size());
    for (const size_t end : ends_) shares.push_back(share_of(nodes_[end].tally, sum_.value_or(0)));
    end_bounds_ = running_sums(shares);
  }

  [[nodiscard]] bool is_empty() const { return !sum_; }

  std::vector<Strides> draw(size_t count, std::mt19937_64& random) {
    std::vector<Strides> walks(count);
    for (Strides& walk : walks) {
      job_.tick(0);
      int64_t sum = *sum_;
      for (size_t node = ends_[draw_index(end_bounds_, random)]; node != 0;) {
        std::vector<mpq_class> shares;
        for (const Arrival& arrival : nodes_[node].arrivals) {
          const MoveLabel& label = stepper_.labels()[arrival.label];
          shares.emplace_back(label.weight * share_of(nodes_[arrival.from].tally, Int128{sum} - label.sum));
        }
        const Arrival& chosen = nodes_[node].arrivals[draw_index(running_sums(shares), random)];
        walk.push_back(chosen.stride);
        sum -= stepper_.labels()[chosen.label].sum;
        node = chosen.from;
      }
      std::ranges::reverse(walk);
    }
    return walks;
  }

 private:
  struct Arrival {
    size_t from;
    uint32_t label;
    Stride stride;
  };
  struct Kept {
    Ring::Value tally;
    std::vector<Arrival> arrivals;
  };

  /// The start gets the number 0.
  size_t number_of(NodeId node) {
    numbers_.resize(std::max<size_t>(numbers_.size(), node.slot + 1));
    for (std::vector<size_t>& level = numbers_[node.slot]; level.size() <= node.index; nodes_.emplace_back())
      level.push_back(nodes_.size());
    return numbers_[node.slot][node.index];
  }

  void arrive(NodeId node, size_t target) override {
    RingSums::arrive(node, target);
    ends_.push_back(number_of(node));
  }

  void spread(NodeId node, std::span<const WalkArc> arcs) override {
    RingSums::spread(node, arcs);
    const size_t from = number_of(node);
    for (const WalkArc& arc : arcs) nodes_[number_of(arc.to)].arrivals.push_back({from, arc.label, arc.stride});
    nodes_[from].tally = std::move(value(node));
  }

  void close(uint32_t slot) override {
    RingSums::close(slot);
    if (slot < numbers_.size()) numbers_[slot].clear();
  }

  Job& job_;
  std::unique_ptr<Stepper> own_stepper_;
  std::vector<std::vector<size_t>> numbers_;  ///< by slot
  std::deque<Kept> nodes_;
  std::vector<size_t> ends_;
  std::vector<mpz_class> end_bounds_;
  std::optional<int64_t> sum_;
};

/// Calls take(walk, its weight and sum) for each self-avoiding walk.
class WalkLister : public RingSums<Ring> {
 public:
  using Take = std::function<void(const Strides&, const Ring::Term&)>;

  WalkLister(const Stepper& stepper, Take take)
      : RingSums(Ring({}, stepper.labels()), stepper, 1), take_(std::move(take)) {}

 private:
  void arrive(NodeId node, size_t target) override {
    RingSums::arrive(node, target);
    take_(walk_, value(node)[0]);
  }

  void spread(NodeId node, std::span<const WalkArc> arcs) override {
    RingSums::spread(node, arcs);
    walk_.resize(node.slot);
    walk_.push_back(arcs[0].stride);
  }

  Take take_;
  Strides walk_;
};

}  // namespace

WalkSampler level_sampler(SeriesTask& task) {
  const auto sampler = std::make_shared<LevelSampler>(task, std::make_unique<Stepper>(task.walks, task.walks.rules));
  return sampler->is_empty() ? WalkSampler() : WalkSampler{std::bind_front(&LevelSampler::draw, sampler)};
}

// In units of their common denominator, the weights cut a range of whole numbers into one piece for each walk.
WalkSampler backtracking_sampler(SeriesTask& task) {
  const auto stepper = std::make_shared<Stepper>(task.walks, task.walks.rules);
  mpz_class denominator = 1;
  WalkLister counter(*stepper, [&](const Strides& /*walk*/, const Ring::Term& term) {
    if (term.second.get_den() != 1) denominator = lcm(denominator, term.second.get_den());
  });
  search_backtracking(task, *stepper, counter);
  const std::optional<int64_t> sum = sum_to_draw(counter.sums()[0], task);
  if (!sum) return {};
  const mpz_class total = mpq_class(share_of(counter.sums()[0], *sum) * denominator).get_num();
  const auto draw = [=, &task](size_t count, std::mt19937_64& random) {
    std::vector<std::pair<mpq_class, size_t>> ranks;
    while (ranks.size() < count) ranks.emplace_back(mpq_class(draw_below(total, random)) / denominator, ranks.size());
    std::sort(ranks.begin(), ranks.end());
    std::vector<Strides> walks(count);
    auto next = ranks.begin();
    mpq_class passed;
    WalkLister picker(*stepper, [&](const Strides& walk, const Ring::Term& term) {
      if (term.first == *sum) Rational::add(passed, term.second);
      for (; next != ranks.end() && next->first < passed; ++next) walks[next->second] = walk;
    });
    search_backtracking(task, *stepper, picker);
    return walks;
  };
  return {draw};
}

}  // namespace gridpaths
