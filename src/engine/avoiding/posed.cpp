#include "engine/avoiding/posed.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <unordered_map>

#include "base/integers.hpp"
#include "base/message.hpp"
#include "engine/avoiding/edges.hpp"
#include "plan/labels.hpp"

namespace gridpaths::avoiding {
namespace {

/// Numbers things as they come, so that equal ones share a number.
template <class Key>
struct Interned {
  uint32_t number_of(const Key& key) {
    const auto [entry, is_new] = numbers.try_emplace(key, keys.size());
    if (is_new) keys.push_back(key);
    return entry->second;
  }

  std::map<Key, uint32_t> numbers;
  std::vector<Key> keys;
};

/// Asks the state space, which runs the expressions, once for each state and arc that a path meets.
class RememberedRules final : public Memory {
 public:
  RememberedRules(Posed& posed, std::vector<uint32_t> cells, std::vector<WholeMove> moves)
      : posed_(posed), cells_(std::move(cells)), moves_(std::move(moves)), known_(kFewestKnown) {}

  Passage next(uint32_t state, uint32_t from, const Arc& arc) override {
    const uint64_t key = (uint64_t{state} << 32 | arc.id) + 1;
    Known* known = &slot_of(key);
    if (known->key == key) return known->passage;
    if (++misses_ > known_.size() / 2 && known_.size() < kMostKnown) {
      known_ = std::vector<Known>(4 * known_.size());
      known = &slot_of(key);
    }
    const auto followed = posed_.space.follow({cells_[from], state}, moves_[arc.id]);
    *known = {key, followed ? Passage{followed->to.state, toll_of(followed->label, arc.toll)} : Passage{}};
    return known->passage;
  }

  bool accepts(uint32_t state, uint32_t place) override { return posed_.space.ends({cells_[place], state}); }

 private:
  struct Known {
    uint64_t key = 0;
    Passage passage;
  };
  static constexpr size_t kFewestKnown = 1 << 8, kMostKnown = 1 << 20;

  Known& slot_of(uint64_t key) { return known_[(key * 0x9E3779B97F4A7C15 >> 40) & (known_.size() - 1)]; }

  uint32_t toll_of(uint32_t label_number, uint32_t own) {
    if (!posed_.space.rules().has_labels()) return own;
    std::vector<Toll>& tolls = *posed_.graph.tolls;
    const auto [entry, is_new] = tolls_.try_emplace({label_number, own}, tolls.size());
    if (!is_new) return entry->second;
    const Label label = posed_.space.label(label_number);
    const Score cost = posed_.graph.costs_known ? tolls[own].cost : posed_.scoring.score_of({to_mpq(label.cost)});
    tolls.push_back({cost, label.sum, to_mpq(label.weight)});
    return entry->second;
  }

  Posed& posed_;
  std::vector<uint32_t> cells_;
  std::vector<WholeMove> moves_;  ///< by the arcs' ids
  std::vector<Known> known_;      ///< a cache, in which a newcomer takes the place of what was there
  size_t misses_ = 0;
  std::map<std::pair<uint32_t, uint32_t>, uint32_t> tolls_;
};

class Builder {
 public:
  Builder(Posed& posed, const Model& model, bool scored)
      : posed_(posed),
        model_(model),
        problem_(model.problem),
        masks_(posed.masks),
        graph_(posed.graph),
        scored_(scored),
        remembers_(!posed.space.rules().registers.empty()) {}

  void build(bool everywhere) {
    graph_.cycles = problem_.cycles;
    graph_.lengths = problem_.length.value_or(graph_.lengths);
    graph_.weighted = problem_.weight.has_value();
    graph_.costs_known = !(scored_ && remembers_ && problem_.cost);
    if (scored_) graph_.objective = problem_.bottleneck ? MoveGraph::Objective::bottleneck : MoveGraph::Objective::sum;
    explore(everywhere);
    list_places();
    charge();
    if (remembers_) graph_.rules = std::make_shared<RememberedRules>(posed_, std::move(cells_), std::move(moves_));
    if (graph_.cycles) check_rings();
  }

 private:
  /// A move that a start can reach.
  struct Found {
    uint32_t from;
    WholeMove move;
    uint32_t label;  ///< kNone if that depends on the path
  };

  /// A breadth-first search, so that a short path on a large map reads only the cells near it.
  void explore(bool everywhere) {
    std::vector<bool> met(masks_.cells());
    const auto meet = [&](uint32_t cell) {
      if (!met[cell]) cells_.push_back(cell);
      met[cell] = true;
    };
    masks_.masks.each_with(masks_.layout.start(), 0, masks_.cells(), [&](int64_t cell) {
      const std::optional<uint32_t> state = posed_.space.first_state(cell);
      if (!state) return;
      graph_.starts.push_back({static_cast<uint32_t>(cell), *state});
      meet(cell);
    });
    if (graph_.starts.empty()) return;
    const uint32_t state = graph_.starts[0].state;
    const uint32_t sole_start = everywhere ? kNone : graph_.sole_start();
    if (everywhere) masks_.masks.each_with(masks_.layout.free(), 0, masks_.cells(), meet);
    std::vector<WholeMove> moves;
    for (size_t at = 0, depth = 0; at < cells_.size() && depth < graph_.lengths.most; ++depth) {
      for (const size_t end = cells_.size(); at < end; ++at) {
        model_.job.tick_rarely(at, masks_.cells());
        const uint32_t from = cells_[at];
        posed_.space.moves_from(from, moves);
        for (const WholeMove& move : moves) {
          if (move.to == from || move.to == sole_start) continue;
          const auto arc = remembers_ ? std::nullopt : posed_.space.follow({from, state}, move);
          if (!remembers_ && !arc) continue;
          found_.push_back({from, move, arc ? arc->label : kNone});
          meet(move.to);
        }
      }
    }
    std::ranges::sort(cells_);
    std::ranges::stable_sort(found_, {}, &Found::from);
  }

  [[nodiscard]] uint32_t place_of(uint32_t cell) const {
    return std::ranges::lower_bound(cells_, cell) - cells_.begin();
  }

  void list_places() {
    size_t required = 0;
    for (const uint32_t cell : cells_) {
      MoveGraph::Place& place = graph_.places.emplace_back(MoveGraph::Place{masks_.cell_at(cell)});
      place.goal = !graph_.cycles && (remembers_ ? masks_.masks.has(cell, masks_.layout.goal())
                                                 : posed_.space.ends({cell, graph_.starts[0].state}));
      place.required = problem_.hamiltonian || std::ranges::binary_search(model_.vias, place.cell);
      required += place.required ? 1 : 0;
    }
    size_t wanted = problem_.hamiltonian ? 0 : model_.vias.size();
    if (problem_.hamiltonian)
      masks_.masks.each_with(masks_.layout.free(), 0, masks_.cells(), [&](int64_t) { ++wanted; });
    const auto is_wall = [&](Cell via) {
      return !masks_.masks.has(via.row * masks_.cols() + via.col, masks_.layout.free());
    };
    if (required < wanted || std::ranges::any_of(model_.vias, is_wall)) graph_.starts.clear();
  }

  /// No cost of --cost is better than this.
  [[nodiscard]] Price bound_on_costs() const {
    const expr::Interval range = posed_.space.rules().cost.value().tree->range;
    return {mpq_class(to_mpz(problem_.longest ? range.most : range.least))};
  }

  /// A price whose denominator every cost of --cost divides, or else one that most small numbers do.
  [[nodiscard]] Price finest_cost() const {
    constexpr int64_t kMultipleOfSmallNumbers = 5'354'228'880;  // of 1 to 24
    const expr::Expr& tree = posed_.space.rules().cost.value().tree;
    const auto quotient = expr::as_quotient(tree);
    return {mpq_class(1, to_mpz(quotient ? quotient->denominator : kMultipleOfSmallNumbers))};
  }

  void charge() {
    Scoring& scoring = posed_.scoring;
    const bool has_labels = posed_.space.rules().has_labels();
    const bool varies = scored_ && has_costs(problem_);
    Interned<Price> prices;
    Interned<std::tuple<uint32_t, int64_t, int64_t, int64_t>> tolls;
    // Unless the cells have costs, a move's label settles its toll.
    std::unordered_map<uint32_t, uint32_t> by_label;
    const auto toll_of = [&](const Found& found) {
      const Label label = has_labels && found.label != kNone ? posed_.space.label(found.label) : Label{.weight = {1}};
      const Price price = !scored_              ? Price{}
                          : !graph_.costs_known ? bound_on_costs()
                          : problem_.cost       ? Price{to_mpq(label.cost)}
                                                : scoring.price_of(found.from, found.move);
      return tolls.number_of({prices.number_of(price), label.sum, label.weight.numerator, label.weight.denominator});
    };
    graph_.first_arc.assign(cells_.size() + 1, 0);
    for (const Found& found : found_) {
      model_.job.tick_rarely(graph_.arcs.size(), found_.size());
      const auto [entry, is_new] = by_label.try_emplace(found.label, 0);
      if (is_new || varies || (scored_ && remembers_)) entry->second = toll_of(found);
      graph_.arcs.push_back(
          {place_of(found.move.to), found.move.move, entry->second, static_cast<uint32_t>(graph_.arcs.size())});
      ++graph_.first_arc[place_of(found.from) + 1];
      if (remembers_) moves_.push_back(found.move);
    }
    std::partial_sum(graph_.first_arc.begin(), graph_.first_arc.end(), graph_.first_arc.begin());

    const bool starts_pay = scored_ && problem_.metric == Metric::cost && !graph_.cycles;
    for (const MoveGraph::Start& start : graph_.starts) {
      if (starts_pay) prices.number_of(scoring.price_of_start(start.place));
    }
    if (!graph_.costs_known) prices.number_of(finest_cost());
    scoring.settle(prices.keys, static_cast<double>(cells_.size() + 1));
    for (MoveGraph::Start& start : graph_.starts) {
      if (scored_ && problem_.bottleneck) start.cost = -kEndless;
      if (starts_pay) start.cost = scoring.score_of(scoring.price_of_start(start.place));
      start.place = place_of(start.place);
    }
    graph_.tolls = std::make_shared<std::vector<Toll>>();
    for (const auto& [price, sum, above, below] : tolls.keys)
      graph_.tolls->push_back({scoring.score_of(prices.keys[price]), sum, to_mpq(expr::Value{above, below})});
  }

  void check_rings() const {
    if (remembers_) {
      refuse_usage(
          "--cycles: a ring has no first move, so nothing may depend on the moves before; take out the turn "
          "options and --track, and do not read steps, last, turn or ends()");
    }
    if (const std::optional<Edge> edge = find_uneven_edge(graph_)) {
      const bool one_way = edge->arcs[0] == kNone || edge->arcs[1] == kNone;
      refuse_usage("--cycles counts a ring once for both directions, but ",
                   one_way ? "a move goes only one way" : "a ring's weight, sum or cost depends on its direction",
                   " between ", model_.numbering.text(graph_.places[edge->ends[0]].cell), " and ",
                   model_.numbering.text(graph_.places[edge->ends[1]].cell),
                   one_way ? "; use moves that can be reversed" : "; give a move and its reverse the same value");
    }
  }

  Posed& posed_;
  const Model& model_;
  const Problem& problem_;
  const Graph& masks_;
  MoveGraph& graph_;
  bool scored_, remembers_;
  std::vector<uint32_t> cells_;  ///< of the places
  std::vector<Found> found_;
  std::vector<WholeMove> moves_;
};

}  // namespace

Posed::Posed(const Model& model, bool scored, bool everywhere)
    : masks(build_graph(model, {})), space(model, masks, std::nullopt, false), scoring(model, masks) {
  Builder(*this, model, scored).build(everywhere);
}

}  // namespace gridpaths::avoiding
