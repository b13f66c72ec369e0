#include "engine/avoiding/hashed/order.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

namespace gridpaths::avoiding {
namespace {

/// In how many ways so many ends can pair up.
std::vector<double> count_pairings(const MoveGraph& graph, const Decisions& decisions) {
  const bool planar = std::ranges::all_of(decisions.list, [&](const Decision& decision) {
    return std::ranges::all_of(decision.corridor.edges, [&](const Edge& edge) {
      const Cell from = graph.places[edge.ends[0]].cell;
      const Cell to = graph.places[edge.ends[1]].cell;
      return std::abs(from.row - to.row) + std::abs(from.col - to.col) == 1;
    });
  });
  std::vector<double> pairings(kMostSlots + 4);
  pairings[0] = 1;
  for (size_t ends = 2; ends < pairings.size(); ends += 2) {
    const auto size = static_cast<double>(ends);
    // Catalan's numbers, or the double factorials.
    pairings[ends] = pairings[ends - 2] * (planar ? 4 * (size - 1) / (size + 2) : size - 1);
    if (decisions.directed) pairings[ends] *= 1.6;
  }
  return pairings;
}

class Estimator {
 public:
  Estimator(const MoveGraph& graph, const Decisions& decisions)
      : graph_(graph), pairings_(count_pairings(graph, decisions)), before_(graph.places.size()), after_(before_) {
    for (const Decision& decision : decisions.list) {
      ++to_come_[static_cast<size_t>(decision.kind)];
      for (const Decision::Side& side : decision.sides) {
        if (side.place != kNone) ++after_[side.place];
      }
    }
  }

  /// The states after one more decision; infinite if the frontier is then too wide.
  double states_after(const Decision& decision) {
    --to_come_[static_cast<size_t>(decision.kind)];
    seen_[static_cast<size_t>(decision.kind)] = true;
    for (const Decision::Side& side : decision.sides) {
      if (side.place == kNone) continue;
      if (before_[side.place]++ == 0) frontier_.push_back(side.place);
      --after_[side.place];
    }
    if (frontier_.size() > kMostSlots) return HUGE_VAL;
    std::erase_if(frontier_, [&](uint32_t place) { return after_[place] == 0; });
    const auto branches = std::ranges::count_if(decision.branches, &Decision::Branch::exists);
    states_ = std::min(states_ * static_cast<double>(std::max<ptrdiff_t>(branches, 1)), patterns());
    return states_;
  }

 private:
  double patterns() {
    // The ways for the frontier to have each number of ends.
    ways_.assign(1, 1);
    for (const uint32_t place : frontier_) {
      const bool may_be_untouched = after_[place] >= 2;
      const bool may_be_full = before_[place] >= 2 || (!may_be_untouched && !graph_.places[place].required);
      const double others = (may_be_untouched ? 1 : 0) + (may_be_full ? 1 : 0);
      ways_.push_back(0);
      for (size_t ends = ways_.size(); ends-- > 0;)
        ways_[ends] = ways_[ends] * others + (ends > 0 ? ways_[ends - 1] : 0);
    }
    double sum = 1;
    for (size_t starts = to_come_[1] > 0 || graph_.cycles ? 0 : 1; starts <= (seen_[1] ? 1U : 0U); ++starts) {
      for (size_t goals = to_come_[2] > 0 || graph_.cycles ? 0 : 1; goals <= (seen_[2] ? 1U : 0U); ++goals) {
        for (size_t ends = 0; ends < ways_.size(); ++ends) sum += ways_[ends] * pairings_[ends + starts + goals];
      }
    }
    return sum;
  }

  const MoveGraph& graph_;
  std::vector<double> pairings_, ways_;
  std::vector<uint32_t> before_, after_;  ///< each place's decisions
  std::vector<uint32_t> frontier_;
  std::array<size_t, 3> to_come_{};  ///< by their kind
  std::array<bool, 3> seen_{};
  double states_ = 1;
};

/// Always takes the place of the frontier that brings the fewest new ones to it.
std::vector<uint32_t> greedy_positions(const std::vector<std::vector<uint32_t>>& neighbours,
                                       const std::vector<uint32_t>& seeds) {
  std::vector<uint32_t> positions(neighbours.size());
  std::vector<bool> met(neighbours.size());
  std::vector<uint32_t> frontier;
  const auto meet = [&](uint32_t place) {
    if (!met[place]) frontier.push_back(place);
    met[place] = true;
  };
  const auto newcomers = [&](uint32_t place) {
    return std::ranges::count_if(neighbours[place], [&](uint32_t other) { return !met[other]; });
  };
  uint32_t next = 0;
  for (const uint32_t seed : seeds) {
    for (meet(seed); !frontier.empty();) {
      if (frontier.size() > kMostSlots) return {};
      const auto chosen = std::ranges::min_element(frontier, {}, newcomers);
      const uint32_t place = *chosen;
      frontier.erase(chosen);
      positions[place] = next++;
      std::ranges::for_each(neighbours[place], meet);
    }
  }
  return positions;
}

}  // namespace

Order order_by(const MoveGraph& graph, const Decisions& decisions, const std::vector<uint32_t>& positions) {
  std::vector<std::tuple<uint32_t, uint32_t, uint32_t>> keys;
  for (uint32_t index = 0; index < decisions.list.size(); ++index) {
    const auto [from, to] = decisions.list[index].sides;
    const uint32_t one = positions[from.place == kNone ? to.place : from.place];
    const uint32_t other = positions[to.place == kNone ? from.place : to.place];
    keys.emplace_back(std::min(one, other), std::max(one, other), index);
  }
  std::ranges::sort(keys);
  Order order;
  Estimator estimator(graph, decisions);
  for (const auto& [first, last, index] : keys) {
    order.decisions.push_back(index);
    order.states.push_back(estimator.states_after(decisions.list[index]));
    order.all_states += order.states.back();
    if (std::isinf(order.all_states)) break;
  }
  return order;
}

Order best_order(const MoveGraph& graph, const Decisions& decisions) {
  std::vector<std::vector<uint32_t>> neighbours(graph.places.size());
  for (const Decision& decision : decisions.list) {
    if (decision.kind != Decision::Kind::corridor) continue;
    neighbours[decision.sides[0].place].push_back(decision.sides[1].place);
    neighbours[decision.sides[1].place].push_back(decision.sides[0].place);
  }
  Order best{.all_states = HUGE_VAL};
  const auto consider = [&](const std::vector<uint32_t>& positions) {
    if (positions.empty()) return;
    Order order = order_by(graph, decisions, positions);
    if (order.all_states < best.all_states) best = std::move(order);
  };
  std::vector<uint32_t> places(graph.places.size());
  std::vector<uint32_t> positions(places.size());
  for (const bool by_columns : {false, true}) {
    std::iota(places.begin(), places.end(), 0);
    if (by_columns) std::ranges::stable_sort(places, {}, [&](uint32_t place) { return graph.places[place].cell.col; });
    for (int direction = 0; direction < 2; ++direction) {
      for (uint32_t position = 0; position < places.size(); ++position) positions[places[position]] = position;
      consider(positions);
      if (!by_columns) consider(greedy_positions(neighbours, places));
      std::ranges::reverse(places);
    }
  }
  return best;
}

}  // namespace gridpaths::avoiding
