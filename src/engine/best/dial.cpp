// Dial's search, which is Dijkstra's with a bucket for each whole distance, on a table of few states. A cell keeps one
// word for all its states, and a state is dropped where another that came no later serves as well.
#include <algorithm>
#include <bit>

#include "base/memory.hpp"
#include "engine/best/outcome.hpp"
#include "engine/best/transitions.hpp"
#include "plan/planner.hpp"
#include "plan/tables.hpp"

namespace gridpaths {
namespace {

constexpr size_t kMostSteps = 32;
constexpr uint32_t kFarthest = (1 << 30) - 1;

/// A ring of buckets. Room is made before it is known whether a node stays, which spares the search a branch.
class Buckets {
 public:
  explicit Buckets(uint32_t most_cost)
      : ends_(std::max<size_t>(64, std::bit_ceil(most_cost + 1))), nodes_(ends_.size()), used_(ends_.size() / 64) {}

  [[gnu::always_inline]] void push_if(bool wanted, uint32_t distance, Node node) {
    const size_t bucket = distance & (ends_.size() - 1);
    End& end = ends_[bucket];
    if (end.next == end.limit) make_room(bucket);
    *end.next = node;
    end.next += wanted ? 1 : 0;
  }

  /// Empties the nearest bucket from `distance` on, and moves that to it. Its nodes last until the next push.
  std::optional<std::span<const Node>> pop(uint32_t& distance) {
    const size_t first = distance & (ends_.size() - 1);
    for (size_t turn = 0; turn <= used_.size(); ++turn) {
      const size_t word = (first / 64 + turn) & (used_.size() - 1);
      const uint64_t bits = used_[word] & ~uint64_t{0} << (turn == 0 ? first % 64 : 0);
      if (bits == 0) continue;
      const size_t bucket = 64 * word + std::countr_zero(bits);
      distance += (bucket - first) & (ends_.size() - 1);
      used_[word] &= ~(uint64_t{1} << bucket % 64);
      return std::span<const Node>(nodes_[bucket].data(), std::exchange(ends_[bucket], {}).next);
    }
    return std::nullopt;
  }

 private:
  struct End {
    Node* next = nullptr;
    Node* limit = nullptr;
  };

  [[gnu::noinline]] void make_room(size_t bucket) {
    std::vector<Node>& nodes = nodes_[bucket];
    const size_t size = ends_[bucket].next == nullptr ? 0 : nodes.size();
    if (size == nodes.size()) nodes.resize(2 * size + 16);
    ends_[bucket] = {nodes.data() + size, nodes.data() + nodes.size()};
    used_[bucket / 64] |= uint64_t{1} << bucket % 64;
  }

  std::vector<End> ends_;
  std::vector<std::vector<Node>> nodes_;
  std::vector<uint64_t> used_;
};

enum class Want { least, distances, paths };

struct Findings {
  std::optional<uint32_t> least;
  std::vector<Node> ends;      ///< at that distance
  Buffer<uint32_t> distances;  ///< plus 1: to each cell, or for paths, to each state of each cell
};

/// `States` has a bit for each state.
template <class States>
class Dial {
 public:
  Dial(Task& task, const Transitions& table, Want want, uint32_t most_cost)
      : task_(task), graph_(task.graph()), table_(table), want_(want), places_(graph_.cells()), buckets_(most_cost) {
    for (size_t cell = 0; cell < places_.size(); ++cell) places_[cell] = {2 * kFarthest, table.kind_of_cell[cell], 0};
    for (const Step& step : task.model.steps)
      shifts_.push_back(static_cast<uint32_t>(step.offset.down * graph_.cols() + step.offset.right));
    // All the best paths are wanted, ties included, so then a state only yields to one that is strictly nearer.
    const bool keeps_ties = want == Want::paths;
    slack_ = table.slack + (keeps_ties ? 1 : 0);
    for (size_t state = 0; state < table.states; ++state) {
      const auto covered = static_cast<States>(table.covers[state]);
      on_settling_[state] = keeps_ties ? States{1} << state : covered;
      on_leaving_[state] = keeps_ties && table.least_cost == 0 ? 0 : covered;
    }
    if (want != Want::least) found_.distances.resize(places_.size() * (keeps_ties ? table.states : 1));
  }

  void begin_at(Node start, uint32_t distance) { buckets_.push_if(true, distance, start); }

  /// Nothing if distances outgrow their 30 bits.
  std::optional<Findings> run() {
    uint64_t done = 0;
    for (uint32_t distance = 0; const std::optional<std::span<const Node>> nodes = buckets_.pop(distance);) {
      if (found_.least && want_ != Want::distances && (distance > *found_.least || want_ == Want::least)) break;
      if (distance > kFarthest - 2 * Transitions::kMostCost) return std::nullopt;
      if (const uint64_t before = std::exchange(done, done + nodes->size() + 1); before >> 14 != done >> 14)
        task_.job.tick(static_cast<double>(done) / static_cast<double>(done + places_.size()));
      settle(*nodes, distance);
      if (want_ != Want::least) record(distance);
      table_.slack == Transitions::kNoSlack ? leave<false>(distance) : leave<true>(distance);
    }
    return std::move(found_);
  }

 private:
  struct Place {
    uint32_t nearest;  ///< the least distance at which any state has been reached
    uint16_t kind;
    States closed;  ///< the states that are settled, or needless
  };

  /// Keeps the nodes that are still of use, as the front.
  void settle(std::span<const Node> nodes, uint32_t distance) {
    front_.reset(nodes.size() + 1);
    Node* kept = front_.data();
    Place* const places = places_.data();
    for (const uint32_t slack = slack_; const Node node : nodes) {
      Place& place = places[node.cell];
      const bool is_new = ((place.closed >> node.state & 1) == 0) & (distance <= place.nearest + slack);
      place.closed |= on_settling_[node.state];
      *kept = node;
      kept += is_new ? 1 : 0;
    }
    front_.resize(kept - front_.data());
  }

  void record(uint32_t distance) {
    for (const Node node : front_) {
      if (want_ == Want::paths) {
        found_.distances[node.cell * table_.states + node.state] = distance + 1;
        places_[node.cell].closed |= on_leaving_[node.state];
      } else if (found_.distances[node.cell] == 0 && task_.state_space().ends(node)) {
        found_.distances[node.cell] = distance + 1;
      }
    }
  }

  [[gnu::noinline]] void arrive(Node node, uint32_t distance) {
    if (!task_.state_space().ends(node)) return;
    found_.least = distance;
    found_.ends.push_back(node);
  }

  template <bool kHasSlack>
  void leave(uint32_t distance) {
    Place* const places = places_.data();
    const std::span<const uint32_t> shifts = shifts_;
    const std::span<const std::span<uint8_t>> planes = std::span(graph_.masks.planes).first((shifts.size() + 7) / 8);
    const Bits goals = graph_.masks.bits(graph_.layout.goal());
    const uint8_t goal_bit = want_ == Want::distances ? 0 : goals.bit;
    const size_t kinds = table_.kinds;
    const uint32_t slack = slack_;
    for (const Node node : front_) {
      if ((goals.plane[node.cell] & goal_bit) != 0) arrive(node, distance);
      uint32_t exits = 0;
      for (size_t plane = 0; plane < planes.size(); ++plane) exits |= uint32_t{planes[plane][node.cell]} << 8 * plane;
      const Transitions::Entry* entries = table_.from(node.state, places[node.cell].kind);
      for (const uint32_t shift : shifts) {
        const uint32_t open = exits & 1;
        const uint32_t to = node.cell + (shift & (0 - open));
        Place& place = places[to];
        const Transitions::Entry entry = entries[place.kind];
        const uint32_t further = distance + entry.cost;
        uint32_t wanted = open & entry.exists & ~static_cast<uint32_t>(place.closed >> entry.state);
        if constexpr (kHasSlack) {
          wanted &= further < place.nearest + slack;
          place.nearest = std::min(place.nearest, further | (wanted - 1));
        }
        buckets_.push_if(wanted != 0, further, {to, entry.state});
        exits >>= 1;
        entries += kinds;
      }
    }
  }

  Task& task_;
  const Graph& graph_;
  const Transitions& table_;
  Want want_;
  Buffer<Place> places_;
  std::vector<uint32_t> shifts_;
  uint32_t slack_;
  std::array<States, Transitions::kMostStates> on_settling_{}, on_leaving_{};
  Buckets buckets_;
  Buffer<Node> front_;
  Findings found_;
};

/// Marks the nodes that lie on best paths, going back from the ends along tight arcs.
TightArcs tight_arcs(Task& task, const Transitions& table, Prices<int64_t>& prices, Findings& found) {
  constexpr uint32_t kMarked = uint32_t{1} << 31;
  const Graph& graph = task.graph();
  StateSpace& space = task.state_space();
  const auto at = [&found, states = table.states](Node node) -> uint32_t& {
    return found.distances[node.cell * states + node.state];
  };
  std::vector<Node> pending = found.ends;
  for (const Node end : pending) at(end) |= kMarked;
  for (uint64_t done = 0; !pending.empty(); task.job.tick_rarely(++done, found.distances.size())) {
    const Node to = pending.back();
    pending.pop_back();
    for (size_t step = 0; step < table.steps; ++step) {
      const Move offset = task.model.steps[step].offset;
      const int64_t cell = to.cell - offset.down * graph.cols() - offset.right;
      if (cell < 0 || cell >= graph.cells() || !graph.masks.has(cell, static_cast<int>(step))) continue;
      for (Node from{static_cast<uint32_t>(cell)}; from.state < table.states; ++from.state) {
        const Transitions::Entry entry =
            table.from(from.state, table.kind_of_cell[cell])[step * table.kinds + table.kind_of_cell[to.cell]];
        if (!entry.exists || entry.state != to.state || at(from) == 0 || at(from) + entry.cost != at(to) - kMarked)
          continue;
        at(from) |= kMarked;
        pending.push_back(from);
      }
    }
  }

  TightArcs tight{static_cast<size_t>(graph.cells()), space.starts()};
  std::erase_if(tight.starts, [&](Node start) { return at(start) != kMarked + prices.of_start(start.cell) + 1; });
  tight.expand = [at, &space, &prices, last = kMarked + found.least.value_or(0) + 1](Node from,
                                                                                     std::vector<Arc>& arcs) {
    for (const Arc& arc : space.arcs(from)) {
      if (at(arc.to) == at(from) + prices.of_move(from.cell, arc)) arcs.push_back(arc);
    }
    return Facts{from.cell, true, at(from) == last && space.ends(from)};
  };
  return tight;
}

std::optional<Findings> search(Task& task, const Transitions& table, Prices<int64_t>& prices,
                               const std::vector<Node>& starts, Want want) {
  int64_t most_cost = table.most_cost;
  for (const Node start : starts) {
    const int64_t cost = prices.of_start(start.cell);
    if (cost < 0 || cost > Transitions::kMostCost) return std::nullopt;
    most_cost = std::max(most_cost, cost);
  }
  const auto run = [&]<class States>(States /*type*/) {
    Dial<States> dial(task, table, want, static_cast<uint32_t>(most_cost));
    for (const Node start : starts) dial.begin_at(start, static_cast<uint32_t>(prices.of_start(start.cell)));
    return dial.run();
  };
  return table.states <= 16 ? run(uint16_t{}) : run(uint64_t{});
}

/// Calls finish(table, prices, findings), unless the problem proves not to suit this search.
template <class Answer, class Finish>
Bid<Answer> offer(Task& task, Want want, Finish finish) {
  const Model& model = task.model;
  const Problem& problem = model.problem;
  const PathRules& rules = model.rules.rest;
  if (is_plain_search(task) || problem.bottleneck || problem.slide || problem.rule == Rule::jump ||
      !model.vias.empty() || model.steps.empty() || model.steps.size() > kMostSteps || rules.reads(kRowSlot) ||
      rules.reads(kColSlot) || rules.calls())
    return std::nullopt;
  const auto attempt = [&task, want, finish]<class Cost>(Prices<Cost>& prices) -> std::optional<Answer> {
    if constexpr (std::is_same_v<Cost, int64_t>) {
      const std::vector<Node> starts = task.state_space().starts();
      if (want == Want::paths && !has_one_best(task, starts.size())) return std::nullopt;
      std::optional<Transitions> table;
      try {
        table = Transitions::of(task.model, task.state_space(), prices, starts);
      } catch (const Error&) {
        // The table has entries that no path may meet, so only a search can tell whether a fault counts.
        return std::nullopt;
      }
      std::optional<Findings> found = table ? search(task, *table, prices, starts, want) : std::nullopt;
      if (table && found) return finish(*table, prices, *found);
    }
    return std::nullopt;
  };
  const double cells = model.shape().cells();
  return {{"the states are few and the costs small, so a search with buckets finds the best paths",
           {4e-8 * cells, 24 * cells},
           [&task, attempt] { return with_prices(task.model, task.state_space(), attempt); }}};
}

Bid<Route> route(Task& task) {
  const auto finish = [&task](const Transitions& table, Prices<int64_t>& prices, Findings& found) {
    Route best = found.least ? prices.route_of(*found.least) : Route{};
    if (found.least && task.needs_cells) follow_best(tight_arcs(task, table, prices, found), task, best);
    return best;
  };
  return offer<Route>(task, task.needs_cells ? Want::paths : Want::least, finish);
}

Bid<Dag> best_paths(Task& task) {
  return offer<Dag>(task, Want::paths, [&task](const Transitions& table, Prices<int64_t>& prices, Findings& found) {
    return Dag(list_best(tight_arcs(task, table, prices, found), task));
  });
}

Bid<Table> table(Task& task) {
  if (task.of != TableOf::distance) return std::nullopt;
  return offer<Table>(task, Want::distances, [&task](const Transitions&, Prices<int64_t>& prices, Findings& found) {
    Buffer<double> metrics(found.distances.size());
    std::ranges::transform(found.distances, metrics.begin(),
                           [&](uint32_t kept) { return kept == 0 ? -1 : prices.metric(kept - 1); });
    return table_of(task, std::move(metrics));
  });
}

}  // namespace

extern const EngineKind dial_engine{.name = Engine::dial,
                                    .needs = kBest,
                                    .handles = kCosted | kStateSpace,
                                    .table = table,
                                    .best_paths = best_paths,
                                    .route = route};

}  // namespace gridpaths
