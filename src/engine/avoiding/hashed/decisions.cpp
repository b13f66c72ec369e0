#include "engine/avoiding/hashed/decisions.hpp"

#include <algorithm>
#include <cmath>

#include "engine/avoiding/hashed/order.hpp"

namespace gridpaths::avoiding {
namespace {

/// A cost that is paid on landing differs between the two ways of an edge, which would need directions. Twice a path's
/// cost is unchanged if each arc gives up the rise of a potential and the path's ends make up for it, and the right
/// potential makes the two ways equal.
std::vector<Score> cost_potentials(const MoveGraph& graph, const std::vector<Edge>& edges) {
  return potentials(graph, edges, Score{0},
                    [](Score here, const Toll& out, const Toll& back) { return here + out.cost - back.cost; });
}

Decision corridor_decision(const MoveGraph& graph, Corridor corridor) {
  Decision decision;
  decision.branches[0].exists = std::none_of(corridor.edges.begin() + 1, corridor.edges.end(),
                                             [&](const Edge& edge) { return graph.places[edge.ends[0]].required; });
  std::array<mpq_class, 2> weights;
  for (size_t side = 0; side < 2; ++side) {
    decision.sides[side].place = corridor.end(side);
    Decision::Branch& branch = decision.branches[side + 1];
    branch.exists = std::ranges::none_of(corridor.edges, [&](const Edge& edge) { return edge.arcs[side] == kNone; });
    if (!branch.exists) continue;
    branch.cost = graph.objective == MoveGraph::Objective::bottleneck ? -kEndless : 0;
    if (graph.weighted) weights[side] = 1;
    for (const Edge& edge : corridor.edges) {
      const Toll& toll = graph.toll(graph.arcs[edge.arcs[side]].toll);
      if (graph.objective != MoveGraph::Objective::none) branch.cost = graph.extended(branch.cost, toll.cost);
      branch.tally = add_tallies(branch.tally, toll.tally);
      if (graph.weighted) weights[side] *= toll.weight;
    }
  }
  if (graph.weighted) {
    decision.denominator = lcm(weights[0].get_den(), weights[1].get_den());
    decision.branches[0].factor = decision.denominator;
    for (size_t side = 0; side < 2; ++side) decision.branches[side + 1].factor = weights[side] * decision.denominator;
  }
  decision.corridor = std::move(corridor);
  return decision;
}

/// Whether it matters which way a path takes the corridor.
bool needs_direction(const Decision& decision, uint32_t sole_start, uint32_t sole_goal) {
  const auto& [skip, out, back] = decision.branches;
  if (out.exists && back.exists) return out.cost != back.cost || out.tally != back.tally || out.factor != back.factor;
  const size_t from = out.exists ? 0 : 1;
  return (out.exists || back.exists) && decision.sides[from].place != sole_start &&
         decision.sides[1 - from].place != sole_goal;
}

/// In any order. Leaves none if a required place has no decision.
void list_decisions(Decisions& decisions, const MoveGraph& graph, const std::vector<Edge>& edges,
                    std::vector<Corridor> corridors) {
  std::vector<Decision>& list = decisions.list;
  decisions.lengths = graph.lengths;
  // Two edges between the same two cells are no ring.
  if (graph.cycles && std::ranges::adjacent_find(edges, {}, &Edge::ends) != edges.end())
    decisions.lengths.least = std::max<uint64_t>(decisions.lengths.least, 3);
  const bool bottleneck = graph.objective == MoveGraph::Objective::bottleneck;
  const auto add_end = [&](Decision::Kind kind, uint32_t place, Score cost) {
    Decision& decision = list.emplace_back();
    decision.kind = kind;
    decision.sides[kind == Decision::Kind::start ? 1 : 0].place = place;
    decision.branches[0].exists = true;
    decision.branches[1].exists = true;
    decision.branches[1].cost = cost;
  };
  for (const MoveGraph::Start& start : graph.starts) {
    if (!graph.cycles) add_end(Decision::Kind::start, start.place, start.cost);
  }
  for (const uint32_t goal : goals_of(graph)) add_end(Decision::Kind::goal, goal, bottleneck ? -kEndless : 0);
  for (Corridor& corridor : corridors) list.push_back(corridor_decision(graph, std::move(corridor)));

  decisions.doubles_costs = graph.objective == MoveGraph::Objective::sum;
  const std::vector<Score> heights = decisions.doubles_costs ? cost_potentials(graph, edges) : std::vector<Score>();
  const uint32_t sole_start = graph.sole_start();
  const uint32_t sole_goal = graph.sole_goal();
  std::vector<bool> met(graph.places.size());
  for (Decision& decision : list) {
    Score rise = 0;
    for (size_t side = 0; side < 2; ++side) {
      const uint32_t place = decision.sides[side].place;
      if (place == kNone) continue;
      met[place] = true;
      decision.sides[side].required = graph.places[place].required;
      if (decisions.doubles_costs) rise += side == 0 ? -heights[place] : heights[place];
    }
    auto& [skip, out, back] = decision.branches;
    if (bottleneck) skip.cost = -kEndless;
    if (decisions.doubles_costs) {
      out.cost = 2 * out.cost - rise;
      back.cost = 2 * back.cost + rise;
    }
    for (const Edge& edge : decision.corridor.edges) met[edge.ends[0]] = true;
    if (decision.kind == Decision::Kind::corridor && needs_direction(decision, sole_start, sole_goal))
      decisions.directed = true;
  }
  // Without directions, one branch stands for both ways.
  for (Decision& decision : list) {
    auto& [skip, out, back] = decision.branches;
    if (decisions.directed) break;
    if (!out.exists) out = back;
    back.exists = false;
  }
  for (uint32_t place = 0; place < met.size(); ++place) {
    if (graph.places[place].required && !met[place]) list.clear();
  }
}

/// Fills in what each decision must know of those that come later.
void look_ahead(std::vector<Decision>& list, size_t places) {
  std::vector<uint32_t> later(places);
  std::vector<size_t> first(places, list.size());
  size_t last_needed = 0;
  for (size_t index = 0; index < list.size(); ++index) {
    if (!list[index].branches[0].exists) last_needed = index;
    for (const Decision::Side& side : list[index].sides) {
      if (side.place == kNone || first[side.place] != list.size()) continue;
      first[side.place] = index;
      if (side.required) last_needed = index;
    }
  }
  std::array<bool, 3> seen{};
  uint64_t places_left = 0;
  for (size_t index = list.size(); index-- > 0;) {
    Decision& decision = list[index];
    decision.is_last_of_kind = !std::exchange(seen[static_cast<size_t>(decision.kind)], true);
    decision.may_finish = index >= last_needed;
    decision.moves_left = places_left;
    places_left += std::max<size_t>(decision.corridor.edges.size(), 1) - 1;
    for (Decision::Side& side : decision.sides) {
      if (side.place == kNone) continue;
      side.remaining = static_cast<uint8_t>(std::min(later[side.place], 2U));
      if (later[side.place]++ == 0) ++places_left;
    }
  }
}

/// `slot_of` gives a place that joins the frontier one of the slots that are not taken.
void arrange(Decisions& decisions, const Order& order, size_t places,
             const std::function<uint32_t(uint32_t place, Uint128 taken)>& slot_of) {
  decisions.states = order.all_states;
  if (std::isinf(order.all_states)) {
    decisions.slots = kMostSlots + 1;
    return;
  }
  std::vector<Decision> list;
  list.reserve(order.decisions.size());
  for (const uint32_t index : order.decisions) list.push_back(std::move(decisions.list[index]));
  look_ahead(list, places);
  std::vector<uint32_t> slots(places, kNone);
  Uint128 taken = 0;
  Uint128 required = 0;
  for (size_t index = 0; index < list.size(); ++index) {
    Decision& decision = list[index];
    decision.states = order.states[index];
    decisions.most_states = std::max(decisions.most_states, decision.states);
    Uint128 leaving = 0;
    for (Decision::Side& side : decision.sides) {
      if (side.place == kNone) continue;
      if (slots[side.place] == kNone) slots[side.place] = slot_of(side.place, taken);
      side.slot = static_cast<uint8_t>(slots[side.place]);
      decisions.slots = std::max(decisions.slots, side.slot + 1U);
      const Uint128 bit = Uint128{1} << side.slot;
      taken |= bit;
      if (side.required) required |= bit;
      if (side.remaining == 0) leaving |= bit;
    }
    taken &= ~leaving;
    required &= ~leaving;
    decision.required_slots = required;
  }
  decisions.list = std::move(list);
}

}  // namespace

Decisions::Decisions(const MoveGraph& graph) {
  const std::vector<Edge> edges = edges_of(graph);
  list_decisions(*this, graph, edges, corridors_of(graph, edges));
  arrange(*this, best_order(graph, *this), graph.places.size(), [](uint32_t /*place*/, Uint128 taken) {
    uint32_t slot = 0;
    while ((taken >> slot & 1) != 0) ++slot;
    return slot;
  });
}

Decisions::Decisions(const MoveGraph& graph, const std::function<uint32_t(uint32_t)>& position_of, uint32_t period) {
  const std::vector<Edge> edges = edges_of(graph);
  std::vector<Corridor> corridors;
  corridors.reserve(edges.size());
  for (const Edge& edge : edges) corridors.push_back({{edge}});
  list_decisions(*this, graph, edges, std::move(corridors));
  std::vector<uint32_t> positions(graph.places.size());
  for (uint32_t place = 0; place < positions.size(); ++place) positions[place] = position_of(place);
  arrange(*this, order_by(graph, *this, positions), positions.size(),
          [&](uint32_t place, Uint128 /*taken*/) { return positions[place] % period; });
}

}  // namespace gridpaths::avoiding
