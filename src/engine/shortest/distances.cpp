#include "engine/shortest/distances.hpp"

#include <algorithm>

#include "base/message.hpp"
#include "engine/shortest/frontier.hpp"
#include "engine/shortest/scale.hpp"
#include "model/exits.hpp"
#include "model/predecessors.hpp"
#include "number/rings.hpp"

namespace gridpaths {
namespace {

template <class Length>
Length narrowed(const mpz_class& whole) {
  if constexpr (std::is_same_v<Length, mpz_class>) {
    return whole;
  } else {
    return static_cast<Length>(Uint128{mpz_getlimbn(whole.get_mpz_t(), 1)} << 64 | whole.get_ui());
  }
}

/// Distances are kept one too high, so that 0 means none.
template <class Length>
class Distances : public PathFilter {
 public:
  Distances(const Graph& graph, const Weights& weights, const Scale& scale, Job& job)
      : graph_(graph), weights_(weights), job_(job), scale_(scale) {
    const double bytes = std::is_same_v<Length, mpz_class> ? 48 + scale.bits / 8 : sizeof(Length);
    afford({5e-8 * graph.nodes(), bytes * graph.nodes()}, job.runtime(),
           "use a smaller grid, or fewer turn and via options");
    distances_.resize(static_cast<size_t>(graph.nodes()));
    for (const mpz_class& step : scale.steps) steps_.push_back(narrowed<Length>(step));
  }

  void search_from_goals(bool overall) {
    forward_ = false;
    size_t waiting = 0;
    graph_.each_start([&](Node /*start*/) { ++waiting; });
    // A start's own cost counts when starts are compared, and is the last thing that the search adds.
    const bool first_is_best = overall && weights_.metric != Metric::cost;
    const auto enough = [&, marks = graph_.masks.bits(graph_.layout.start())](Node node) {
      return (marks.plane[node.cell] & marks.bit) != 0 && node.state == graph_.automaton.initial &&
             (--waiting == 0 || first_is_best);
    };
    Frontier<Length> frontier = new_frontier();
    graph_.each_end([&](Node end) { improve(frontier, end, 1); });
    if (has_plain_links()) {
      Buffer<uint8_t> entries(graph_.cells());
      search(frontier, plain_links(Exits(graph_).reversed(graph_, entries, job_.isa())), enough);
    } else {
      const auto links = [&, predecessors = Predecessors(graph_)](Node node, auto relax) {
        predecessors.each(node, [&](const Link& link, Node from) { relax(from, weight(from, link, node)); });
      };
      search(frontier, links, enough);
    }
    if (!overall) return;
    graph_.each_start([&](Node start) {
      if (const Length total = at(start) + start_cost(start.cell); at(start) != 0 && (best_ == 0 || total < best_))
        best_ = total;
    });
  }

  void search_from(std::span<const Node> starts) {
    origins_.assign(starts.begin(), starts.end());
    Frontier<Length> frontier = new_frontier();
    for (const Node start : starts) improve(frontier, start, start_cost(start.cell) + 1);
    const auto never = [](Node /*node*/) { return false; };
    if (has_plain_links()) return search(frontier, plain_links(Exits(graph_)), never);
    const auto links = [&](Node node, auto relax) {
      graph_.each_link(node, [&](const Link& link, Node to) { relax(to, weight(node, link, to)); });
    };
    search(frontier, links, never);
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

  bool prune(Masks& masks) const override {
    if (forward_ || !has_plain_links()) return false;
    constexpr int64_t kPiece = 1 << 13;  // a multiple of the word that each_with() reads
    job_.for_each(graph_.cells() / kPiece + 1, 3e-9 * graph_.nodes(), [&](size_t part) {
      job_.tick(1);
      const int64_t begin = static_cast<int64_t>(part) * kPiece, end = std::min(graph_.cells(), begin + kPiece);
      for (const Link& link : graph_.automaton.links) {
        const int64_t shift = graph_.shift(link), first = std::max(begin, -shift),
                      last = std::min(end, graph_.cells() - shift);
        const auto keep_tight = [=, distances = distances_.data(), links = masks.planes[0].data(),
                                 others = ~Masks::in_byte(link.bit)](auto weight_to) {
          for (int64_t cell = first; cell < last; ++cell) {
            const Length& near = distances[cell + shift];
            const int reached = near != 0 ? 1 : 0, tight = distances[cell] == near + weight_to(cell + shift) ? 1 : 0;
            links[cell] &= others | -(reached & tight);
          }
        };
        weights_.metric == Metric::cost ? keep_tight([&](int64_t to) { return cost_of(to); })
                                        : keep_tight([weight = steps_[link.bit]](int64_t /*to*/) { return weight; });
      }
      masks.each_with(graph_.layout.start(), begin, end, [&](int64_t cell) {
        if (!starts({static_cast<uint32_t>(cell)})) masks.clear(cell, graph_.layout.start());
      });
    });
    return true;
  }

  /// After search_from().
  [[nodiscard]] Buffer<double> to_each_cell() const {
    Buffer<double> cells(graph_.cells());
    const double unit = scale_.unit.get_d();
    for (uint32_t cell = 0; cell < cells.size(); ++cell) {
      job_.tick_rarely(cell, cells.size());
      const Length kept = nearest_end(cell);
      if constexpr (std::is_same_v<Length, mpz_class>) {
        cells[cell] = kept == 0 ? -1 : mpq_class(kept - 1, scale_.unit).get_d();
      } else {
        cells[cell] = kept == 0 ? -1 : static_cast<double>(kept - 1) / unit;
      }
      if (std::isinf(cells[cell])) refuse_limit("a distance is above 1e308; scale the costs down");
    }
    return cells;
  }

 private:
  [[nodiscard]] const Length& at(Node node) const { return distances_[graph_.index(node)]; }

  [[nodiscard]] Length nearest_end(uint32_t cell) const {
    Length nearest = 0;
    for (uint32_t state = 0; state < graph_.automaton.states.size(); ++state) {
      if (const Length& own = at({cell, state});
          graph_.automaton.states[state].accepts && own != 0 && (nearest == 0 || own < nearest))
        nearest = own;
    }
    return nearest;
  }

  [[nodiscard, gnu::always_inline]] Length cost_of(uint32_t cell) const {
    if (weights_.metric != Metric::cost) return 0;
    if (weights_.tens.empty() || weights_.digits[cell] == 0) return weights_.digits[cell];
    return steps_[weights_.tens[cell] - weights_.least_tens] * weights_.digits[cell];
  }

  /// A cell is paid for on coming to rest there, which a path that begins at rest does not do.
  [[nodiscard]] Length start_cost(uint32_t cell) const {
    return graph_.automaton.states[graph_.automaton.initial].rests ? cost_of(cell) : Length{0};
  }

  [[nodiscard]] Length weight(Node from, const Link& link, Node to) const {
    if (weights_.metric == Metric::moves) return link.is_move ? 1 : 0;
    if (weights_.metric == Metric::cost) return graph_.automaton.states[link.to].rests ? cost_of(to.cell) : Length{0};
    if (link.offset == Move{}) return 0;
    return graph_.reach.empty() ? steps_[link.bit]
                                : Length(steps_[link.bit] * static_cast<uint64_t>(graph_.reach[from.cell]));
  }

  [[nodiscard]] bool has_plain_links() const {
    return Exits::applies(graph_) && graph_.reach.empty() && weights_.metric != Metric::moves;
  }

  /// Where that holds, the same links and weights with less to look up.
  [[nodiscard]] auto plain_links(Exits exits) const {
    return [this, exits, costs = weights_.metric == Metric::cost, forward = forward_](Node node, auto relax) {
      exits.each(node.cell, [&](int step, uint32_t next) {
        relax(Node{next}, costs ? cost_of(forward ? next : node.cell) : steps_[step]);
      });
    };
  }

  [[nodiscard]] Frontier<Length> new_frontier() const {
    const auto weightless = [](const Link& link) { return !link.is_move || link.offset == Move{}; };
    return {scale_.least_bits, scale_.most_bits, std::ranges::any_of(graph_.automaton.links, weightless),
            graph_.nodes()};
  }

  void improve(Frontier<Length>& frontier, Node node, Length distance) {
    Length& known = distances_[graph_.index(node)];
    if (known == 0 || distance < known) known = distance, frontier.push({std::move(distance), node});
  }

  /// Dijkstra's algorithm. It goes on to all nodes that are as near as the one that is `enough`.
  template <class Links, class Enough>
  void search(Frontier<Length>& frontier, const Links& links, Enough enough) {
    uint64_t settled = 0;
    for (typename Frontier<Length>::Entry entry{}; frontier.pop(entry);) {
      if (entry.distance != at(entry.node)) continue;
      job_.tick_rarely(++settled, distances_.size());
      if (enough(entry.node)) frontier.close();
      links(entry.node, [&](Node next, const Length& weight) { improve(frontier, next, entry.distance + weight); });
    }
  }

  const Graph& graph_;
  const Weights& weights_;
  Job& job_;
  Scale scale_;
  std::vector<Length> steps_;
  std::conditional_t<std::is_same_v<Length, mpz_class>, std::vector<Length>, Buffer<Length>> distances_;
  bool forward_ = true;
  std::vector<Node> origins_;
  Length best_ = 0;
};

/// Calls `use` with new Distances, in the narrowest type that holds them.
template <class Result, class Use>
Result with_distances(const Graph& graph, const Weights& weights, double precision, Job& job, Use use) {
  const Scale scale(graph, weights, precision);
  const auto run = [&]<class Length>(const Length& /*type*/) -> Result {
    return use(std::make_unique<Distances<Length>>(graph, weights, scale, job));
  };
  if (scale.bits <= 32) return run(uint32_t{});
  return scale.bits <= 64 ? run(uint64_t{}) : scale.bits <= 128 ? run(Uint128{}) : run(mpz_class());
}

}  // namespace

std::unique_ptr<PathFilter> shortest_paths(const Graph& graph, const Weights& weights, bool overall, Job& job) {
  return with_distances<std::unique_ptr<PathFilter>>(graph, weights, 0, job, [&](auto distances) {
    return distances->search_from_goals(overall), std::move(distances);
  });
}

std::unique_ptr<PathFilter> shortest_from(const Graph& graph, const Weights& weights, std::span<const Node> starts,
                                          Job& job) {
  return with_distances<std::unique_ptr<PathFilter>>(
      graph, weights, 0, job, [&](auto distances) { return distances->search_from(starts), std::move(distances); });
}

Buffer<double> shortest_distances(const Graph& graph, const Weights& weights, Job& job) {
  constexpr double kBitsOfADistance = 54;
  return with_distances<Buffer<double>>(graph, weights, kBitsOfADistance, job, [&](auto distances) {
    return distances->search_from(all_starts(graph)), distances->to_each_cell();
  });
}

}  // namespace gridpaths
