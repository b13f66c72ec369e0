#include "model/turns.hpp"

#include <algorithm>

#include "automaton/product.hpp"
#include "base/message.hpp"
#include "model/moves.hpp"

namespace gridpaths {

TurnAutomaton::TurnAutomaton(const Turns& turns, std::span<const Move> moves, uint64_t longest_run,
                             uint64_t longest_path)
    : TurnAutomaton(moves.size()) {
  if (!restricts(turns)) return;
  *this = {compile_rules({.moves = move_set(moves, {}, turns),
                          .turns = turns,
                          .longest_run = longest_run,
                          .longest_path = longest_path}),
           moves.size()};
}

TurnAutomaton::TurnAutomaton(const PathRules& rules, size_t moves, size_t most_states) : moves_(moves) {
  ProductAutomaton product(rules, nullptr, [] { return "on some path"; });
  if (!product.start()) {
    next_.assign(moves, kForbidden);
    accepts_ = {false};
    return;
  }
  for (uint32_t state = 0; state < product.states(); ++state) {
    if (product.states() > most_states)
      refuse_limit("the turn options need more than ", most_states, " states; ", product.advice());
    for (size_t move = 0; move < moves; ++move) {
      const std::optional<ProductAutomaton::Transition> after = product.next(state, move);
      next_.push_back(after ? static_cast<int32_t>(after->state) : kForbidden);
    }
    accepts_.push_back(product.accepts(state));
  }
}

MoveSet move_set(std::span<const Move> moves, std::span<const std::string> given, const Turns& turns) {
  MoveSet set{.moves = moves.size()};
  const auto offsets = std::make_shared<std::vector<Move>>();
  const auto add = [&](Move move, const std::string& name) {
    const std::string built_in = move_name(move);
    const bool is_taken = std::ranges::find(given, built_in) != given.end();
    set.names.push_back(!name.empty() ? name : is_taken ? move_text(move) : built_in);
    offsets->push_back(move);
  };
  for (size_t index = 0; index < moves.size(); ++index) add(moves[index], index < given.size() ? given[index] : "");
  const auto with_offset = [offsets](Move move) {
    std::vector<size_t> symbols;
    for (size_t symbol = 0; symbol < offsets->size(); ++symbol) {
      if ((*offsets)[symbol] == move) symbols.push_back(symbol);
    }
    return symbols;
  };
  set.by_offset = [with_offset](std::string_view name) {
    const std::optional<Move> move = move_named(name);
    return move ? std::optional(with_offset(*move)) : std::nullopt;
  };

  std::optional<Move> heading = turns.heading;
  if (turns.heading_name) {
    const auto found = std::ranges::find(set.names, *turns.heading_name);
    if (found != set.names.end()) set.heading = found - set.names.begin();
    heading = set.heading ? std::nullopt : move_named(*turns.heading_name);
    if (!set.heading && !heading)
      refuse_usage("--heading: ", in_quotes(*turns.heading_name),
                   " is not one move; write a name, such as E, or an offset");
  }
  if (heading) {
    if (with_offset(*heading).empty()) add(*heading, "");
    set.heading = with_offset(*heading)[0];
  }

  for (const std::vector<Move>& sequence : turns.forbid)
    std::ranges::transform(sequence, std::back_inserter(set.forbidden.emplace_back()), with_offset);
  for (const std::vector<std::string>& names : turns.forbid_names) {
    try {
      set.forbidden.push_back(parse_pattern(listed(names), set));
    } catch (const Error& error) {
      refuse_usage("--forbid: ", error.what());
    }
  }
  return set;
}

}  // namespace gridpaths
