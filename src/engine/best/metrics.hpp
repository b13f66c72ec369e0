// The least metric of the paths to each vertex of a graph, with costs of any sign.
#pragma once

#include <algorithm>
#include <deque>
#include <functional>
#include <queue>
#include <utility>
#include <vector>

#include "engine/best/priced_graph.hpp"

namespace gridpaths {

/// Thrown where a loop through this cell lowers the metric without end.
struct GainingLoop {
  uint32_t cell;
};

template <class Cost>
class Metrics {
 public:
  using Sum = typename Prices<Cost>::Sum;
  using Edge = typename PricedGraph<Cost>::Edge;

  /// The metric of a `bottleneck` is a path's dearest move, rather than the sum.
  Metrics(PricedGraph<Cost>& graph, bool bottleneck, Job& job) : graph_(graph), bottleneck_(bottleneck), job_(job) {}

  /// Stands for the dearest of no moves at all. It is below every cost.
  static const Sum& lowest() {
    static const Sum kLowest = [] {
      if constexpr (std::is_same_v<Sum, Int128>) {
        return -(Int128{1} << 100);
      } else {
        return Sum(-(mpz_class(1) << 100'000));
      }
    }();
    return kLowest;
  }

  [[nodiscard]] bool has(uint32_t vertex) const { return vertex < reached_.size() && reached_[vertex] != 0; }
  [[nodiscard]] const Sum& operator[](uint32_t vertex) const { return sums_[vertex]; }
  [[nodiscard]] Sum joined(const Sum& a, const Sum& b) const { return bottleneck_ ? std::max(a, b) : Sum(a + b); }

  void begin_at(uint32_t vertex, const Sum& sum) {
    improve(vertex, sum);
    origins_.push_back(vertex);
  }

  /// Dijkstra's search, for bottlenecks and for costs that are never negative. It shows `enough` each vertex as its
  /// metric becomes final, and stops if that returns true. Greater metrics are then only bounds.
  void search_nearest_first(const std::function<bool(uint32_t)>& enough) {
    dijkstra(
        origins_, [](uint32_t /*vertex*/) { return true; }, enough);
  }

  /// For sums of any costs. Strongly connected components are settled in topological order, so a graph without loops
  /// takes one pass. Only the vertices that lead to an end get a metric. Throws GainingLoop.
  void search_by_components() {
    find_components();
    for (size_t end = order_.size(), begin = end; end > 0; end = begin) {
      const uint32_t own = component_[order_[end - 1]];
      while (begin > 0 && component_[order_[begin - 1]] == own) --begin;
      job_.tick_rarely(order_.size() - begin, order_.size());
      settle_component({order_.data() + begin, end - begin});
    }
    for (const uint32_t origin : origins_) reached_[origin] = component_[origin] != kDeadEnd;
  }

 private:
  static constexpr uint32_t kDeadEnd = UINT32_MAX;
  static constexpr uint32_t kNoParent = UINT32_MAX;

  bool improve(uint32_t vertex, const Sum& sum) {
    if (vertex >= reached_.size()) {
      reached_.extend(graph_.size());
      sums_.resize(graph_.size());
    }
    if (reached_[vertex] != 0 && sums_[vertex] <= sum) return false;
    reached_[vertex] = 1;
    sums_[vertex] = sum;
    return true;
  }

  /// Improves the targets of a vertex, and calls `improved` with each one that changed.
  template <class Improved>
  void relax(uint32_t vertex, Improved improved) {
    const Sum own = sums_[vertex];
    for (const Edge& edge : graph_.edges(vertex)) {
      if ((component_.empty() || component_[edge.to] != kDeadEnd) && improve(edge.to, joined(own, edge.cost)))
        improved(edge.to);
    }
  }

  /// Goes on only from the vertices that are `inside`. Of equal metrics, the vertex that was met first comes first.
  template <class Inside>
  void dijkstra(std::span<const uint32_t> from, Inside inside, const std::function<bool(uint32_t)>& enough) {
    using Entry = std::pair<Sum, uint32_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> heap;
    const auto push = [&](uint32_t vertex) {
      if (has(vertex) && inside(vertex)) heap.emplace(sums_[vertex], vertex);
    };
    std::ranges::for_each(from, push);
    for (uint64_t done = 0; !heap.empty(); job_.tick_rarely(++done, 4 * graph_.size())) {
      const uint32_t vertex = heap.top().second;
      const bool is_stale = heap.top().first != sums_[vertex];
      heap.pop();
      if (is_stale) continue;
      if (enough && enough(vertex)) return;
      relax(vertex, push);
    }
  }

  /// Tarjan's algorithm, on a stack of its own. It lists in `order_` the components that lead to an end, each after
  /// all that it leads to.
  void find_components() {
    struct Visit {
      uint32_t vertex, edge, low;
      bool useful;
    };
    Buffer<Visit> visits;
    Buffer<uint32_t> open;
    Buffer<uint32_t> place;  // in `open`, from 1, of a vertex that has been met
    const auto meet = [&](uint32_t vertex) {
      graph_.edges(vertex);
      place.extend(graph_.size());
      component_.extend(graph_.size());
      open.push_back(vertex);
      place[vertex] = static_cast<uint32_t>(open.size());
      visits.push_back({vertex, 0, place[vertex], graph_.ends(vertex)});
    };
    uint64_t done = 0;
    for (const uint32_t origin : origins_) {
      if (place.empty() || place[origin] == 0) meet(origin);
      while (!visits.empty()) {
        job_.tick_rarely(++done, 8 * graph_.size());
        Visit& visit = visits.back();
        if (const std::span<const Edge> edges = graph_.edges(visit.vertex); visit.edge < edges.size()) {
          const uint32_t target = edges[visit.edge++].to;
          if (place[target] == 0) {
            meet(target);
          } else if (component_[target] == 0) {
            visit.low = std::min(visit.low, place[target]);
          } else {
            visit.useful |= component_[target] != kDeadEnd;
          }
          continue;
        }
        const Visit left = visit;
        visits.pop_back();
        if (!visits.empty()) {
          visits.back().low = std::min(visits.back().low, left.low);
          visits.back().useful |= left.useful;
        }
        for (; left.low == place[left.vertex] && open.size() >= left.low; open.pop_back()) {
          component_[open.back()] = left.useful ? left.vertex + 1 : kDeadEnd;
          if (left.useful) order_.push_back(open.back());
        }
      }
    }
  }

  void settle_component(std::span<const uint32_t> members) {
    const auto inside = [this, own = component_[members[0]]](uint32_t vertex) { return component_[vertex] == own; };
    const bool gains = std::ranges::any_of(members, [&](uint32_t vertex) {
      return std::ranges::any_of(graph_.edges(vertex),
                                 [&](const Edge& edge) { return edge.cost < 0 && inside(edge.to); });
    });
    if (gains) return bellman_ford(members, inside);
    if (members.size() > 1) return dijkstra(members, inside, nullptr);
    relax(members[0], [](uint32_t /*vertex*/) {});
  }

  /// With a queue. A loop that gains comes to show among the edges that last improved each vertex, so those are
  /// checked whenever the work since the last check has paid for another.
  template <class Inside>
  void bellman_ford(std::span<const uint32_t> members, Inside inside) {
    parents_.extend(graph_.size());
    queued_.extend(graph_.size());
    std::deque<uint32_t> queue;
    const auto push = [&](uint32_t vertex) {
      if (has(vertex) && std::exchange(queued_[vertex], 1) == 0) queue.push_back(vertex);
    };
    for (const uint32_t vertex : members) {
      parents_[vertex].parent = kNoParent;
      push(vertex);
    }
    for (uint64_t done = 1; !queue.empty(); ++done) {
      job_.tick_rarely(done, done + members.size());
      const uint32_t vertex = queue.front();
      queue.pop_front();
      queued_[vertex] = 0;
      relax(vertex, [&](uint32_t target) {
        if (!inside(target)) return;
        parents_[target].parent = vertex;
        push(target);
      });
      if (done % members.size() == 0) look_for_loop(members);
    }
  }

  void look_for_loop(std::span<const uint32_t> members) {
    for (const uint32_t vertex : members) parents_[vertex].walk = 0;
    for (const uint32_t first : members) {
      uint32_t vertex = first;
      for (; vertex != kNoParent && parents_[vertex].walk == 0; vertex = parents_[vertex].parent)
        parents_[vertex].walk = first + 1;
      if (vertex != kNoParent && parents_[vertex].walk == first + 1) throw GainingLoop{graph_.cell(vertex)};
    }
  }

  struct Parent {
    uint32_t parent;
    uint32_t walk;  ///< the last one to pass here, in look_for_loop()
  };

  PricedGraph<Cost>& graph_;
  bool bottleneck_;
  Job& job_;
  std::vector<uint32_t> origins_;
  std::conditional_t<std::is_trivially_copyable_v<Sum>, Buffer<Sum>, std::vector<Sum>> sums_;
  Buffer<uint8_t> reached_, queued_;
  Buffer<uint32_t> component_;  ///< 0 until it is known
  Buffer<uint32_t> order_;
  Buffer<Parent> parents_;
};

}  // namespace gridpaths
