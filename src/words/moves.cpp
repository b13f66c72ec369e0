#include "words/moves.hpp"

#include <algorithm>

#include "base/message.hpp"
#include "base/text.hpp"
#include "model/moves.hpp"
#include "words/numbers.hpp"

namespace gridpaths {
namespace {

bool is_sight_set(std::string_view name) { return name == "16" || name == "32" || name == "64"; }

std::vector<Move> named_moves(std::string_view name) {
  const std::string lower = lower_case(name);
  if (lower == "4") return four_moves();
  if (lower == "8" || lower == "king") return eight_moves();
  if (is_sight_set(lower)) return doubled_moves(parse_unsigned(lower));
  if (lower == "knight") return knight_moves();
  if (const std::optional<Move> move = move_named(lower)) return {*move};
  refuse_usage(in_quotes(name),
               " is not a move; write names (E,S,SE), pairs (\"0,1 2,-1\"), or 4, 8, 16, 32, 64 or knight");
}

}  // namespace

std::string closed_up(std::string_view text) {
  std::string closed;
  for (const std::string_view word : words_of(text)) {
    const bool joins = closed.empty() || std::string_view(",([=").find(closed.back()) != std::string_view::npos ||
                       std::string_view(",)]=").find(word.front()) != std::string_view::npos;
    closed += join(joins ? "" : " ", word);
  }
  return closed;
}

MoveList parse_move_list(std::string_view text, Axes axes) {
  MoveList list;
  const std::string closed = closed_up(text);
  std::string name;
  const auto add = [&](Move move) {
    list.moves.push_back(move);
    list.names.push_back(std::exchange(name, ""));
  };
  for (const std::string_view group : words_of(closed, " ()[];")) {
    std::vector<std::string_view> words = words_of(group, ",");
    const auto is_number = [&](size_t i) { return i < words.size() && !words[i].empty() && !is_letter(words[i][0]); };
    for (size_t i = 0; i < words.size(); ++i) {
      if (const size_t equals = words[i].find('='); equals != std::string_view::npos) {
        if (equals == 0 || !name.empty()) refuse_usage(in_quotes(group), " is not NAME=MOVE, such as U=1,1");
        name = words[i].substr(0, equals);
        words[i].remove_prefix(equals + 1);
        if (words[i].empty()) continue;
      }
      if (is_number(i) && is_number(i + 1)) {
        const int64_t first = parse_signed(words[i]);
        const int64_t second = parse_signed(words[++i]);
        add(axes == Axes::x_y ? Move{-second, first} : Move{first, second});
        continue;
      }
      if (is_number(i) && i > 0 && is_number(i - 1))
        refuse_usage(in_quotes(group), " has a number too many or too few for pairs");
      const std::vector<Move> named = named_moves(words[i]);
      if (!name.empty() && named.size() != 1) refuse_usage(in_quotes(name), " can name only one move");
      std::ranges::for_each(named, add);
      list.need_sight = list.need_sight || is_sight_set(words[i]);
    }
  }
  if (list.moves.empty() || !name.empty()) refuse_usage(in_quotes(name.empty() ? text : name), " names no move");
  if (std::ranges::count(list.names, "") == std::ssize(list.names)) list.names.clear();
  return list;
}

std::vector<Move> parse_moves(std::string_view text, Axes axes) {
  MoveList list = parse_move_list(text, axes);
  if (!list.names.empty()) refuse_usage(in_quotes(text), " gives a name, which only --moves and --steps can");
  return std::move(list.moves);
}

std::vector<Arrow> parse_legend(std::string_view text) {
  std::vector<std::pair<char32_t, std::string>> entries;
  for (const std::string_view word : words_of(text)) {
    const size_t equals = word.find('=', 1);
    const std::optional<std::u32string> key = decode_utf8(word.substr(0, equals));
    if (equals == std::string_view::npos && !entries.empty()) {
      entries.back().second += join(' ', word);
    } else if (equals == std::string_view::npos || !key || key->size() != 1) {
      refuse_usage(in_quotes(word), " is not one character, '=' and its moves, such as ^=SW,SE");
    } else {
      entries.emplace_back(key->front(), word.substr(equals + 1));
    }
  }
  if (entries.empty()) refuse_usage("give entries such as \".=S ^=SW,SE\"");
  std::vector<Arrow> legend;
  for (const auto& [character, meaning] : entries) {
    if (std::ranges::find(legend, character, &Arrow::character) != legend.end())
      refuse_usage(in_quotes(encode_utf8(character)), " has two entries");
    Arrow& arrow = legend.emplace_back(Arrow{character, {}, meaning == "wall"});
    if (!arrow.wall && !meaning.empty() && meaning != "none") arrow.moves = parse_moves(meaning, Axes::down_right);
  }
  return legend;
}

}  // namespace gridpaths
