#include "engine/shortest/exact_ties.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <numeric>
#include <queue>

#include "base/integers.hpp"
#include "engine/shortest/roots.hpp"

namespace gridpaths {
namespace {

/// Shortest distances on a graph whose links mostly lead from earlier vertices to later ones. One pass settles those,
/// and Dijkstra's search whatever the others improve. links(vertex, offer) calls offer(target, distance).
template <class Length, class Links>
void relax_in_order(std::vector<Length>& distances, std::vector<bool>& known, bool rising, Job& job, Links links) {
  using Entry = std::pair<Length, uint32_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> late;
  const size_t size = distances.size();
  size_t passed = 0;
  const auto offer = [&](uint32_t target, const Length& distance) {
    if (known[target] && !(distance < distances[target])) return;
    known[target] = true;
    distances[target] = distance;
    if ((rising ? target : size - 1 - target) < passed) late.emplace(distance, target);
  };
  while (passed < size) {
    job.tick_rarely(passed, size);
    const size_t vertex = rising ? passed : size - 1 - passed;
    ++passed;
    if (known[vertex]) links(vertex, offer);
  }
  for (uint64_t done = 0; !late.empty(); job.tick_rarely(++done, size)) {
    const Entry entry = late.top();
    late.pop();
    if (entry.first == distances[entry.second]) links(entry.second, offer);
  }
}

/// The vertices that have a choice, and all that they lead to. The distances of the others decide nothing.
std::vector<bool> in_doubt(const NodeList& list) {
  std::vector<bool> doubted(list.size());
  std::vector<uint32_t> pending;
  for (uint32_t first = 0; first < list.size(); ++first) {
    if (doubted[first] || list.targets_of(first).size() + (list.vertices[first].ends ? 1 : 0) < 2) continue;
    doubted[first] = true;
    for (pending.push_back(first); !pending.empty();) {
      const uint32_t vertex = pending.back();
      pending.pop_back();
      for (const uint32_t target : list.targets_of(vertex)) {
        if (!doubted[target]) pending.push_back(target);
        doubted[target] = true;
      }
    }
  }
  return doubted;
}

/// The metric in whole numbers: costs times a power of ten, and lengths as Roots has them.
struct WholeMetric {
  WholeMetric(const Candidates& candidates, const std::vector<bool>& doubted, const Weights& weights, double longest,
              double precision) {
    const NodeList& list = candidates.list;
    if (weights.costs != nullptr) costs.resize(list.size());
    std::vector<uint64_t> squares(weights.squares.size());
    for (size_t vertex = 0; vertex < list.size(); ++vertex) {
      if (!doubted[vertex]) continue;
      if (!costs.empty()) costs[vertex] = weights.graph.values.decimal(list.vertices[vertex].cell);
      if (!costs.empty() && costs[vertex].digits != 0) least_tens = std::min(least_tens, costs[vertex].tens);
      if (!costs.empty()) most_tens = std::max(most_tens, costs[vertex].tens);
      for (size_t link = list.vertices[vertex].first_target; link < list.vertices[vertex + 1].first_target; ++link) {
        if (const int step = candidates.steps[link]; step >= 0) squares[step] = weights.squares[step];
      }
    }
    mpz_ui_pow_ui(unit.get_mpz_t(), 10, -least_tens);
    if (weights.metric == Metric::friction) unit *= 2;
    // With room for what rounding and underflow can have hidden.
    bits = std::log2(4 * longest + 1e-290) - std::log2(weights.unit);
    const auto bits_of_unit = [&] { return static_cast<double>(mpz_sizeinbase(unit.get_mpz_t(), 2)); };
    if (weights.metric != Metric::cost) {
      Roots roots(squares, root_degree(squares) == 1 ? 1 : 1 + std::exp2(bits + bits_of_unit()), precision);
      lengths = std::move(roots.values);
      unit *= roots.unit;
    }
    bits += bits_of_unit();
  }

  std::vector<Decimal> costs;  ///< of each vertex in doubt
  int least_tens = 0, most_tens = 0;
  std::vector<mpz_class> lengths;  ///< of each step
  mpz_class unit = 1;
  double bits = 0;  ///< of any sum that is met
};

template <class Length>
Length narrowed(const mpz_class& whole) {
  if constexpr (std::is_same_v<Length, mpz_class>) {
    return whole;
  } else {
    return to_uint128(whole);
  }
}

template <class Length>
class ExactDistances {
 public:
  ExactDistances(const Candidates& candidates, const std::vector<bool>& doubted, const Weights& weights,
                 const WholeMetric& metric)
      : candidates_(candidates),
        list_(candidates.list),
        doubted_(doubted),
        weights_(weights),
        metric_(metric),
        costs_(metric.costs.size()),
        distances_(list_.size()) {
    for (const mpz_class& length : metric.lengths) lengths_.push_back(narrowed<Length>(length));
    std::vector<Length> powers{1};
    while (std::ssize(powers) <= metric.most_tens - metric.least_tens) powers.push_back(powers.back() * 10);
    for (size_t vertex = 0; vertex < costs_.size(); ++vertex) {
      if (const Decimal cost = metric.costs[vertex]; cost.digits != 0)
        costs_[vertex] = times(powers[cost.tens - metric.least_tens], cost.digits);
    }
  }

  /// From the origins, against the direction of the links.
  void settle(Job& job) {
    struct Entering {
      uint32_t source, link;
    };
    std::vector<uint32_t> first(list_.size() + 1);
    each_link([&](uint32_t /*vertex*/, uint32_t link) { ++first[list_.targets[link]]; });
    std::partial_sum(first.begin(), first.end(), first.begin());
    Buffer<Entering> entering(first.back());
    each_link([&](uint32_t vertex, uint32_t link) { entering[--first[list_.targets[link]]] = {vertex, link}; });

    std::vector<bool> known(list_.size());
    list_.each_end([&](size_t origin) {
      known[origin] = doubted_[origin];
      if (is_forward() && weights_.charges_start()) distances_[origin] = costs_[origin];
    });
    relax_in_order(distances_, known, true, job, [&](size_t vertex, auto offer) {
      for (uint32_t at = first[vertex]; at < first[vertex + 1]; ++at)
        offer(entering[at].source, sum_along(entering[at].source, entering[at].link));
    });
  }

  Buffer<double> excess(bool precise, Job& job) {
    Buffer<double> excess(list_.targets.size());
    each_link([&](uint32_t vertex, uint32_t link) {
      job.tick_rarely(link, excess.size());
      if (sum_along(vertex, link) == distances_[vertex]) return;
      excess[link] = precise ? std::max(DBL_TRUE_MIN, metric_of(sum_ - distances_[vertex])) : 1;
    });
    return excess;
  }

 private:
  static Length times(const Length& whole, uint64_t factor) {
    if constexpr (std::is_same_v<Length, mpz_class>) {
      return whole * operand(factor);
    } else {
      return whole * factor;
    }
  }

  [[nodiscard]] double metric_of(const Length& whole) const {
    if constexpr (std::is_same_v<Length, mpz_class>) {
      return mpq_class(whole, metric_.unit).get_d();
    } else {
      return mpq_class(to_mpz(whole), metric_.unit).get_d();
    }
  }

  [[nodiscard]] bool is_forward() const { return candidates_.direction == Direction::forward; }

  template <class Visit>
  void each_link(Visit visit) const {
    for (uint32_t vertex = 0; vertex < list_.size(); ++vertex) {
      for (uint32_t link = list_.vertices[vertex].first_target;
           doubted_[vertex] && link < list_.vertices[vertex + 1].first_target; ++link)
        visit(vertex, link);
    }
  }

  /// The distance of a vertex by way of one of its links.
  const Length& sum_along(uint32_t vertex, uint32_t link) {
    const uint32_t target = list_.targets[link];
    const int step = candidates_.steps[link];
    // A path takes the link from `earlier` to `later`.
    const uint32_t earlier = is_forward() ? target : vertex;
    const uint32_t later = is_forward() ? vertex : target;
    sum_ = 0;
    if (step == Candidates::kMember) {
      if (!is_forward() && weights_.charges_start()) sum_ = costs_[target];
    } else if (weights_.metric == Metric::cost) {
      if (list_.vertices[later].rests) sum_ = costs_[later];
    } else if (step != Candidates::kNoStep) {
      sum_ = lengths_[step];
      if (weights_.metric == Metric::friction) sum_ *= both_ = costs_[earlier] + costs_[later];
      if (!weights_.graph.reach.empty()) sum_ *= weights_.graph.reach[list_.vertices[earlier].cell];
    }
    return sum_ += distances_[target];
  }

  const Candidates& candidates_;
  const NodeList& list_;
  const std::vector<bool>& doubted_;
  const Weights& weights_;
  const WholeMetric& metric_;
  std::vector<Length> lengths_, costs_, distances_;
  Length sum_{}, both_{};  ///< kept, so that GMP need not allocate
};

}  // namespace

Buffer<double> exact_excess(const Candidates& candidates, const Weights& weights, double longest, bool precise,
                            Job& job) {
  constexpr double kPreciseBits = 160;
  const std::vector<bool> doubted = in_doubt(candidates.list);
  if (std::ranges::find(doubted, true) == doubted.end()) return Buffer<double>(candidates.list.targets.size());
  const WholeMetric metric(candidates, doubted, weights, longest, precise ? kPreciseBits : 0);
  const auto run = [&](auto distances) {
    distances.settle(job);
    return distances.excess(precise, job);
  };
  return metric.bits < 128 ? run(ExactDistances<Uint128>(candidates, doubted, weights, metric))
                           : run(ExactDistances<mpz_class>(candidates, doubted, weights, metric));
}

std::vector<double> least_excess(const NodeList& list, const Buffer<double>& excess, Job& job) {
  std::vector<double> sums(list.size());
  std::vector<bool> known(list.size());
  for (const uint32_t start : list.starts) known[start] = true;
  relax_in_order(sums, known, false, job, [&](size_t vertex, auto offer) {
    for (uint32_t link = list.vertices[vertex].first_target; link < list.vertices[vertex + 1].first_target; ++link)
      offer(list.targets[link], sums[vertex] + excess[link]);
  });
  return sums;
}

}  // namespace gridpaths
