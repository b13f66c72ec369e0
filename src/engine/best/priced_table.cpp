#include "engine/best/priced_table.hpp"

#include <algorithm>

namespace gridpaths {
namespace {

constexpr int64_t kMostValues = 1 << 16;

/// Numbers the kinds, and returns a cell of each. Nothing if there would be too many.
std::optional<std::vector<uint32_t>> sort_cells(const StateSpace& space, bool reads_values, bool as_text,
                                                Buffer<uint16_t>& kinds) {
  const Graph& graph = space.graph();
  kinds.resize(graph.cells());
  std::vector<uint32_t> examples;
  if (!reads_values) return std::vector<uint32_t>{0};
  const GridValues& values = graph.values;
  if (!as_text && !values.has_fixed_point()) return std::nullopt;
  const double scale = std::pow(10, values.places);
  const double count = as_text ? static_cast<double>(space.host().whole_range().value_or(expr::Interval{}).most)
                               : (values.highest - values.lowest) * scale + 2;
  if (!(count >= 0 && count < kMostValues)) return std::nullopt;
  std::vector<uint16_t> by_value(static_cast<size_t>(count) + 1);  // from 1
  graph.masks.each_run(graph.layout.free(), 0, graph.cells(), [&](int64_t begin, int64_t end) {
    for (int64_t cell = begin; cell < end; ++cell) {
      const double above_lowest = (values.numbers[cell] - values.lowest) * scale + 0.5;
      uint16_t& kind =
          by_value[as_text ? space.host().value(cell).value.numerator : static_cast<int32_t>(above_lowest)];
      if (kind == 0) {
        examples.push_back(static_cast<uint32_t>(cell));
        kind = static_cast<uint16_t>(examples.size());
      }
      kinds[cell] = kind - 1;
    }
  });
  return examples;
}

/// Finds by how much the ways on from each state can cost more than those from each other. That is the least solution
/// of gap[s][t] >= cost from t - cost from s + gap[s'][t'], over every move from s, and so a simulation with costs.
void compare_states(PricedTable& table, const std::vector<uint8_t>& accepts) {
  constexpr int64_t kNone = PricedTable::kNoSlack;
  const size_t states = table.states;
  const size_t width = table.entries.size() / states;
  std::vector<int64_t> gaps(states * states);
  for (size_t round = 0, changes = 1; changes != 0; ++round) {
    changes = 0;
    for (size_t pair = 0; pair < gaps.size(); ++pair) {
      const size_t s = pair / states;
      const size_t t = pair % states;
      int64_t gap = gaps[pair];
      for (size_t kind = 0; round == 0 && kind < table.kinds; ++kind) {
        if (accepts[s * table.kinds + kind] > accepts[t * table.kinds + kind]) gap = kNone;
      }
      for (size_t at = 0; at < width && gap < kNone && s != t; ++at) {
        const PricedTable::Entry own = table.entries[s * width + at];
        const PricedTable::Entry other = table.entries[t * width + at];
        const int64_t later = other.exists ? gaps[own.state * states + other.state] : kNone;
        if (own.exists) gap = later == kNone ? kNone : std::max(gap, other.cost - own.cost + later);
      }
      if (gap == gaps[pair]) continue;
      // A gap that still grows after so many rounds is taken to grow for ever.
      gaps[pair] = round > states + 2 ? kNone : std::min(gap, kNone);
      ++changes;
    }
  }
  table.slack = static_cast<uint32_t>(std::ranges::max(gaps));
  for (size_t pair = 0; pair < gaps.size(); ++pair)
    table.covers[pair % states] |= gaps[pair] == 0 ? uint64_t{1} << pair / states : 0;
}

}  // namespace

std::optional<PricedTable> PricedTable::of(const Model& model, StateSpace& space, Prices<int64_t>& prices,
                                           const std::vector<Node>& starts) {
  const PathRules& rules = space.rules();
  const bool reads_prev = rules.reads(kPrevSlot) || model.problem.metric == Metric::friction;
  const bool reads_values = reads_prev || rules.reads(kCellSlot) || has_costs(model.problem);
  PricedTable table{.steps = model.steps.size()};
  const std::optional<std::vector<uint32_t>> examples =
      sort_cells(space, reads_values, !cells_are_numbers(model.problem), table.kind_of_cell);
  if (!examples || starts.empty()) return std::nullopt;
  table.kinds = examples->size();
  table.kinds_left = reads_prev ? table.kinds : 1;
  const double width = static_cast<double>(table.kinds_left * table.steps) * static_cast<double>(table.kinds);
  // Filling the table must cost less than the search that it speeds up.
  const double budget = 1e5 + model.shape().cells();

  std::vector<uint8_t> accepts;
  for (uint32_t state = 0; state < space.states(); ++state) {
    if (space.states() > kMostStates || width * (state + 1) > budget) return std::nullopt;
    for (const uint32_t cell : *examples) accepts.push_back(space.accepts({cell, state}));
    for (const uint32_t from : std::span(*examples).first(table.kinds_left)) {
      for (const Step& step : model.steps) {
        for (const uint32_t to : *examples) {
          const std::optional<Arc> arc = space.follow({from, state}, {to, static_cast<uint32_t>(step.move), step.way});
          const int64_t cost = arc ? prices.of_move(from, *arc) : 0;
          if (cost < 0 || cost > kMostCost) return std::nullopt;
          table.entries.push_back(
              {static_cast<uint16_t>(cost), static_cast<uint8_t>(arc ? arc->to.state : 0), arc.has_value()});
          if (arc) table.least_cost = std::min<uint32_t>(table.least_cost, cost);
          table.most_cost = std::max<uint32_t>(table.most_cost, cost);
        }
      }
    }
  }
  table.states = space.states();
  for (size_t state = 0; state < table.states; ++state) table.covers[state] = uint64_t{1} << state;
  if (width * static_cast<double>(table.states * table.states) < 10 * budget) compare_states(table, accepts);
  return table;
}

}  // namespace gridpaths
