#include "automaton/move_set.hpp"

#include <algorithm>

#include "base/message.hpp"
#include "base/text.hpp"

namespace gridpaths {
namespace {

std::optional<std::vector<size_t>> symbols_named(std::string_view name, const MoveSet& moves) {
  const auto found = std::ranges::find(moves.names, name);
  if (found != moves.names.end()) return std::vector{static_cast<size_t>(found - moves.names.begin())};
  return moves.by_offset(name);
}

/// Nothing unless each letter of the word is a move.
std::optional<Pattern> letter_by_letter(std::string_view word, const MoveSet& moves) {
  const auto is_letter_name = [](const std::string& name) { return name.size() == 1; };
  if (!std::all_of(moves.names.begin(), moves.names.begin() + static_cast<ptrdiff_t>(moves.moves), is_letter_name))
    return std::nullopt;
  Pattern pattern;
  for (const char& letter : word) {
    const std::optional<std::vector<size_t>> symbols = symbols_named({&letter, 1}, moves);
    if (!symbols || symbols->empty()) return std::nullopt;
    pattern.push_back(*symbols);
  }
  return pattern;
}

}  // namespace

Pattern parse_pattern(std::string_view text, const MoveSet& moves) {
  const std::vector<std::string_view> words = words_of(text, " ,;()[]");
  const auto is_number = [&](size_t index) {
    return index < words.size() && (is_digit(words[index][0]) || words[index][0] == '-' || words[index][0] == '+');
  };
  Pattern pattern;
  for (size_t index = 0; index < words.size(); ++index) {
    std::string name(words[index]);
    for (size_t numbers = 1; numbers < moves.dimensions && is_number(index) && is_number(index + 1); ++numbers)
      name += join(',', words[++index]);
    const bool is_given = std::ranges::find(moves.names, name) != moves.names.end();
    if (const std::optional<Pattern> letters = is_given ? std::nullopt : letter_by_letter(name, moves)) {
      pattern.insert(pattern.end(), letters->begin(), letters->end());
    } else if (const std::optional<std::vector<size_t>> symbols = symbols_named(name, moves)) {
      pattern.push_back(*symbols);
    } else {
      refuse_usage(in_quotes(name), " is not a move; write names, such as ", moves.moves == 0 ? "E" : moves.names[0],
                   ", or offsets, between commas");
    }
  }
  if (pattern.empty()) refuse_usage(in_quotes(text), " names no move");
  return pattern;
}

}  // namespace gridpaths
