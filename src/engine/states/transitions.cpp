#include "engine/states/transitions.hpp"

#include <map>
#include <numeric>

#include "automaton/product.hpp"
#include "expr/analysis.hpp"

namespace gridpaths {
namespace {

constexpr size_t kMostStates = 8192;

/// Numbers the states in the order of their registers.
void sort_states(Transitions& table, const ProductAutomaton& automaton, size_t registers) {
  std::vector<int32_t> order(table.states);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, [&](int32_t a, int32_t b) {
    return std::ranges::lexicographical_compare(std::span(automaton.values(a), registers),
                                                std::span(automaton.values(b), registers));
  });
  std::vector<int32_t> place(order.size());
  for (size_t index = 0; index < order.size(); ++index) place[order[index]] = static_cast<int32_t>(index);
  const auto reorder = [&](auto& by_state) {
    const auto old = by_state;
    for (size_t index = 0; index < order.size(); ++index) by_state[index] = old[order[index]];
  };
  const auto rename = [&](std::vector<int32_t>& states) {
    for (int32_t& state : states) state = state < 0 ? -1 : place[state];
  };
  rename(table.first_states);
  for (std::vector<int32_t>& next : table.next) {
    next.resize(table.states, -1);
    rename(next);
    reorder(next);
  }
  std::ranges::for_each(table.accepting, reorder);
}

std::optional<Transitions> tabulate(const Model& model, std::span<const int16_t> values, double budget) {
  PathRules rules = model.rules.rest;
  if (cells_are_numbers(model.problem))
    rules.substitute({{kCellSlot, expr::variable(kCellSlot)}, {kPrevSlot, expr::variable(kPrevSlot)}});
  Transitions table{.reads_prev = rules.reads(kPrevSlot)};
  table.is_one_group = !table.reads_prev && !rules.reads(kSymbolSlot);
  table.accepts_by_kind = std::ranges::any_of(
      rules.accept, [](const Clause& clause) { return expr::reads(clause.tree).slots.contains(kCellSlot); });
  const size_t kinds = values.size();
  const size_t per_group = table.reads_prev ? kinds * kinds : kinds;
  const size_t groups = table.is_one_group ? 1 : model.steps.size();
  if (static_cast<double>(groups) * static_cast<double>(per_group) > budget) return std::nullopt;
  table.next.resize(groups * per_group);

  ProductAutomaton automaton(rules, nullptr, [] { return ""; });
  int64_t* const slots = automaton.slots();
  for (const int16_t value : values) {
    slots[kCellSlot] = value;
    const std::optional<uint32_t> first = automaton.start();
    table.first_states.push_back(first ? static_cast<int32_t>(*first) : -1);
  }
  // States that only longer paths than the grid's could leave need no transitions.
  uint32_t state = 0;
  for (uint64_t moves = 0; moves < model.longest_path && state < automaton.states(); ++moves) {
    for (const size_t end = automaton.states(); state < end; ++state) {
      if (automaton.states() > kMostStates ||
          static_cast<double>(automaton.states()) * static_cast<double>(table.next.size()) > budget)
        return std::nullopt;
      for (size_t index = 0; index < table.next.size(); ++index) {
        slots[kCellSlot] = values[index % kinds];
        slots[kPrevSlot] = values[index % per_group / kinds];
        const std::optional<ProductAutomaton::Transition> made =
            automaton.next(state, model.steps[index / per_group].move);
        table.next[index].push_back(made ? static_cast<int32_t>(made->state) : -1);
      }
    }
  }
  table.states = automaton.states();
  if (table.states == 0 || table.states > kMostStates) return std::nullopt;
  for (const int16_t value : table.accepts_by_kind ? values : values.first(1)) {
    slots[kCellSlot] = value;
    std::vector<bool>& accepting = table.accepting.emplace_back();
    for (state = 0; state < table.states; ++state) accepting.push_back(automaton.accepts(state));
  }
  sort_states(table, automaton, rules.registers.size());
  return table;
}

/// The states that feed each lane of a vector, rising.
using Sources = std::vector<std::vector<int32_t>>;

/// For each lane, the index of a source in the vector that begins at `first`, or -1. Those are used up if `takes`.
std::vector<int64_t> window(Sources& sources, size_t first, size_t states, bool takes) {
  std::vector<int64_t> indices(sources.size(), -1);
  for (size_t lane = 0; lane < sources.size(); ++lane) {
    std::vector<int32_t>& own = sources[lane];
    auto source = std::ranges::lower_bound(own, static_cast<int32_t>(first));
    if (source == own.end()) source = own.begin();
    const size_t index = source == own.end() ? SIZE_MAX : (*source + states - first) % states;
    if (index >= sources.size()) continue;
    indices[lane] = static_cast<int64_t>(index);
    if (takes) own.erase(source);
  }
  return indices;
}

/// The first state of the vector that feeds the most lanes, or nothing if none is left.
std::optional<size_t> best_window(Sources& sources, size_t states) {
  std::optional<size_t> best;
  ptrdiff_t fewest_missed = PTRDIFF_MAX;
  for (const std::vector<int32_t>& own : sources) {
    const ptrdiff_t missed = own.empty() ? PTRDIFF_MAX : std::ranges::count(window(sources, own[0], states, false), -1);
    if (missed < fewest_missed) best = own[0];
    fewest_missed = std::min(fewest_missed, missed);
    if (missed == 0) break;
  }
  return best;
}

}  // namespace

std::optional<Transitions> Transitions::of(const Model& model, std::span<const int16_t> values, double budget) {
  try {
    return tabulate(model, values, budget);
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::input) throw;
    return std::nullopt;
  }
}

VectorTransitions::VectorTransitions(const Transitions& table, size_t lanes, size_t word)
    : vectors((table.states + lanes - 1) / lanes) {
  std::map<std::vector<int64_t>, uint32_t> known_shuffles;
  const auto piece_of = [&](Sources& sources, size_t first, size_t vector) -> Piece {
    const auto [entry, is_new] =
        known_shuffles.try_emplace(window(sources, first, table.states, true), shuffles.size() / word);
    for (size_t lane = 0; lane < lanes && vector * lanes + lane < table.states; ++lane)
      only_shifts = only_shifts && entry->first[lane] == static_cast<int64_t>(lane);
    for (size_t half = 0; is_new && half < 2; ++half) {
      for (const int64_t index : entry->first) {
        const int64_t lane = half == 0 ? std::max<int64_t>(0, index) : index < 0 ? 0 : -1;
        shuffles.resize(shuffles.size() + word);
        std::memcpy(shuffles.end() - word, &lane, word);
      }
    }
    return {static_cast<uint32_t>(first), static_cast<uint32_t>(vector * lanes), entry->second};
  };
  std::map<std::vector<int32_t>, Pieces> known;
  for (const std::vector<int32_t>& next : table.next) {
    const auto [entry, is_new] = known.try_emplace(next);
    if (is_new) {
      std::vector<Sources> sources(vectors, Sources(lanes));
      for (size_t state = 0; state < next.size(); ++state) {
        if (next[state] >= 0) sources[next[state] / lanes][next[state] % lanes].push_back(static_cast<int32_t>(state));
      }
      entry->second.first = static_cast<uint32_t>(pieces.size());
      for (size_t vector = 0; vector < vectors; ++vector)
        pieces.push_back(piece_of(sources[vector], best_window(sources[vector], table.states).value_or(0), vector));
      for (size_t vector = 0; vector < vectors; ++vector) {
        while (const std::optional<size_t> first = best_window(sources[vector], table.states))
          pieces.push_back(piece_of(sources[vector], *first, vector));
      }
      entry->second.end = static_cast<uint32_t>(pieces.size());
    }
    transitions.push_back(entry->second);
  }
}

}  // namespace gridpaths
