#include "engine/shortest/distances.hpp"

#include <algorithm>
#include <deque>
#include <queue>

#include "number/rings.hpp"

namespace gridpaths {
namespace {

/// The metric in whole numbers, before a type is chosen for them.
struct Scale {
  std::vector<mpz_class> steps;  ///< for lengths, each step's; for costs, the powers of ten
  mpz_class unit = 1;
  double bits = 0;  ///< of the longest distance

  Scale(const Graph& graph, const Weights& weights, double least_bits) {
    const bool slides = std::ranges::any_of(graph.machine.links,
                                            [](const Link& link) { return !link.is_move && link.offset != Move{}; });
    // A best path visits no node twice.
    const double moves = graph.longest_path && !slides
                             ? std::min(graph.nodes(), static_cast<double>(*graph.longest_path) + 1)
                             : graph.nodes();
    const double terms = moves * (graph.reach.empty() ? 1 : static_cast<double>(std::max(graph.rows(), graph.cols())));
    double largest = 1;
    if (weights.metric == Metric::length) {
      Roots roots(weights.squares, terms, least_bits);
      steps = std::move(roots.values), unit = roots.unit;
      for (const mpz_class& step : steps)
        largest = std::max(largest, static_cast<double>(mpz_sizeinbase(step.get_mpz_t(), 2)));
    } else if (weights.metric == Metric::cost) {
      mpz_ui_pow_ui(unit.get_mpz_t(), 10, -weights.least_tens);
      largest = weights.largest;
      for (steps = {1}; static_cast<double>(steps.size()) < largest / 3 + 1;) steps.emplace_back(steps.back() * 10);
    }
    bits = largest + std::log2(terms + 2) + 1;
  }
};

template <class Length>
Length narrowed(const mpz_class& whole) {
  if constexpr (std::is_same_v<Length, mpz_class>) {
    return whole;
  } else {
    return static_cast<Length>(Uint128{mpz_getlimbn(whole.get_mpz_t(), 1)} << 64 | whole.get_ui());
  }
}

/// Nodes by distance. If the weights are few, a plain queue for each stays sorted, and no heap is needed.
template <class Length>
class Frontier {
 public:
  struct Entry {
    Length distance;
    Node node;
    bool operator<(const Entry& other) const { return distance > other.distance; }
  };

  explicit Frontier(size_t weights) : queues_(weights) {}

  void push(size_t weight, Entry entry) {
    queues_.empty() ? heap_.push(std::move(entry)) : queues_[weight].push_back(std::move(entry));
  }

  bool pop(Entry& entry) {
    std::deque<Entry>* nearest = nullptr;
    for (std::deque<Entry>& queue : queues_) {
      if (!queue.empty() && (nearest == nullptr || nearest->front() < queue.front())) nearest = &queue;
    }
    if (nearest != nullptr) return entry = std::move(nearest->front()), nearest->pop_front(), true;
    if (heap_.empty()) return false;
    return entry = heap_.top(), heap_.pop(), true;
  }

 private:
  std::vector<std::deque<Entry>> queues_;
  std::priority_queue<Entry> heap_;
};

/// Distances are kept one too high, so that 0 means none.
template <class Length>
class Distances : public PathFilter {
 public:
  Distances(const Graph& graph, const Weights& weights, const Scale& scale, Job& job)
      : graph_(graph), weights_(weights), job_(job), unit_(scale.unit) {
    const double bytes = std::is_same_v<Length, mpz_class> ? 48 + scale.bits / 8 : sizeof(Length);
    afford({5e-8 * graph.nodes(), bytes * graph.nodes()}, job.runtime(),
           "use a smaller grid, or fewer turn and via options");
    distances_.resize(static_cast<size_t>(graph.nodes()));
    for (const mpz_class& step : scale.steps) steps_.push_back(narrowed<Length>(step));
    std::vector<Length> distinct{0};
    for (const Link& link : graph.machine.links) {
      if (weights.metric == Metric::cost || !graph.reach.empty()) break;
      const Length own = weight({}, link, {});
      if (std::ranges::find(distinct, own) == distinct.end()) distinct.push_back(own);
      if (link.offset == Move{} && !link.is_move) continue;
      queue_of_.resize(2 * graph.layout.steps);
      queue_of_[2 * link.bit + (link.is_move ? 1 : 0)] = std::ranges::find(distinct, own) - distinct.begin();
    }
    queues_ = distinct.size() > 1 && distinct.size() <= 6 ? distinct.size() : 0;
  }

  void search_from_goals(bool overall) {
    const Predecessors predecessors(graph_);
    size_t waiting = 0;
    graph_.each_start([&](Node /*start*/) { ++waiting; });
    forward_ = false;
    // A start's own cost counts when starts are compared, and is the last thing that the search adds.
    const bool first_is_best = overall && weights_.metric != Metric::cost;
    search([&](auto seed) { graph_.each_end([&](Node end) { seed(end, 1); }); },
           [&](Node node, auto relax) {
             predecessors.each(node, [&](const Link& link, Node from) { relax(from, link, weight(from, link, node)); });
           },
           [&](Node node) {
             return node.state == graph_.machine.initial && graph_.masks.has(node.cell, graph_.layout.start()) &&
                    (--waiting == 0 || first_is_best);
           });
    if (!overall) return;
    graph_.each_start([&](Node start) {
      if (const Length total = at(start) + start_cost(start.cell); at(start) != 0 && (best_ == 0 || total < best_))
        best_ = total;
    });
  }

  void search_from(std::span<const Node> starts) {
    search(
        [&](auto seed) {
          for (const Node start : starts) seed(start, start_cost(start.cell) + 1);
        },
        [&](Node node, auto relax) {
          graph_.each_link(node, [&](const Link& link, Node to) { relax(to, link, weight(node, link, to)); });
        },
        [](Node /*node*/) { return false; });
    origins_.assign(starts.begin(), starts.end());
  }

  [[nodiscard]] bool starts(Node start) const override {
    if (forward_)
      return std::ranges::binary_search(origins_, start.cell, {}, &Node::cell) &&
             at(start) == start_cost(start.cell) + 1;
    return at(start) != 0 && (best_ == 0 || at(start) + start_cost(start.cell) == best_);
  }

  [[nodiscard]] bool keeps(Node from, const Link& link, Node to) const override {
    const Length &near = at(forward_ ? from : to), &far = at(forward_ ? to : from);
    return near != 0 && far == near + weight(from, link, to);
  }

  [[nodiscard]] bool ends(Node end) const override { return !forward_ || at(end) == nearest_end(end.cell); }

  [[nodiscard]] long double distance(uint32_t cell) const override {
    const Length kept = nearest_end(cell);
    if (kept == 0) return -1;
    const Length whole = kept - 1;
    if constexpr (std::is_same_v<Length, mpz_class>) {
      return mpq_class(whole, unit_).get_d();
    } else {
      return static_cast<long double>(whole) / static_cast<long double>(narrowed<Uint128>(unit_));
    }
  }

 private:
  [[nodiscard]] const Length& at(Node node) const { return distances_[graph_.index(node)]; }

  [[nodiscard]] Length nearest_end(uint32_t cell) const {
    Length nearest = 0;
    for (uint32_t state = 0; state < graph_.machine.states.size(); ++state) {
      if (const Length& own = at({cell, state});
          graph_.machine.states[state].accepts && own != 0 && (nearest == 0 || own < nearest))
        nearest = own;
    }
    return nearest;
  }

  [[nodiscard]] Length cost_of(uint32_t cell) const {
    if (weights_.metric != Metric::cost || weights_.digits[cell] == 0) return 0;
    return steps_[weights_.tens[cell] - weights_.least_tens] * weights_.digits[cell];
  }

  /// A cell is paid for on coming to rest there, which a path that begins at rest does not do.
  [[nodiscard]] Length start_cost(uint32_t cell) const {
    return graph_.machine.states[graph_.machine.initial].rests ? cost_of(cell) : Length{0};
  }

  [[nodiscard]] Length weight(Node from, const Link& link, Node to) const {
    if (weights_.metric == Metric::moves) return link.is_move ? 1 : 0;
    if (weights_.metric == Metric::cost) return graph_.machine.states[link.to].rests ? cost_of(to.cell) : Length{0};
    if (link.offset == Move{}) return 0;
    return graph_.reach.empty() ? steps_[link.bit]
                                : Length(steps_[link.bit] * static_cast<uint64_t>(graph_.reach[from.cell]));
  }

  /// Dijkstra's algorithm. It goes on to all nodes that are as near as the one that is `enough`.
  template <class Seed, class Spread, class Enough>
  void search(Seed each_seed, Spread spread, Enough enough) {
    Frontier<Length> frontier(queues_);
    const auto improve = [&](Node node, size_t queue, Length distance) {
      Length& known = distances_[graph_.index(node)];
      if (known == 0 || distance < known) known = distance, frontier.push(queue, {std::move(distance), node});
    };
    each_seed([&](Node node, Length distance) { improve(node, 0, std::move(distance)); });
    Length limit = 0;
    uint64_t settled = 0;
    for (typename Frontier<Length>::Entry entry{}; frontier.pop(entry) && (limit == 0 || entry.distance <= limit);) {
      if (entry.distance != at(entry.node)) continue;
      job_.tick_rarely(++settled, distances_.size());
      if (enough(entry.node)) limit = entry.distance;
      spread(entry.node, [&](Node next, const Link& link, const Length& weight) {
        improve(next, queues_ == 0 || weight == 0 ? 0 : queue_of_[2 * link.bit + (link.is_move ? 1 : 0)],
                entry.distance + weight);
      });
    }
  }

  const Graph& graph_;
  const Weights& weights_;
  Job& job_;
  mpz_class unit_;
  std::vector<Length> steps_;
  std::vector<size_t> queue_of_;
  size_t queues_ = 0;
  std::conditional_t<std::is_same_v<Length, mpz_class>, std::vector<Length>, Buffer<Length>> distances_;
  bool forward_ = true;
  std::vector<Node> origins_;
  Length best_ = 0;
};

template <class Search>
std::unique_ptr<PathFilter> in_narrowest_type(const Graph& graph, const Weights& weights, double least_bits, Job& job,
                                              Search search) {
  const Scale scale(graph, weights, least_bits);
  const auto run = [&]<class Length>(const Length& /*type*/) -> std::unique_ptr<PathFilter> {
    auto distances = std::make_unique<Distances<Length>>(graph, weights, scale, job);
    search(*distances);
    return distances;
  };
  if (scale.bits <= 32) return run(uint32_t{});
  return scale.bits <= 64 ? run(uint64_t{}) : scale.bits <= 128 ? run(Uint128{}) : run(mpz_class());
}

}  // namespace

std::unique_ptr<PathFilter> shortest_paths(const Graph& graph, const Weights& weights, bool overall, Job& job) {
  return in_narrowest_type(graph, weights, 0, job, [&](auto& distances) { distances.search_from_goals(overall); });
}

std::unique_ptr<PathFilter> shortest_from(const Graph& graph, const Weights& weights, std::span<const Node> starts,
                                          Job& job) {
  constexpr double kBitsOfADistance = 50;
  return in_narrowest_type(graph, weights, kBitsOfADistance, job,
                           [&](auto& distances) { distances.search_from(starts); });
}

}  // namespace gridpaths
