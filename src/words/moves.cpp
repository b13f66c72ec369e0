#include "words/moves.hpp"

#include <algorithm>

#include "base/message.hpp"
#include "base/text.hpp"
#include "model/moves.hpp"
#include "words/numbers.hpp"

namespace gridpaths {
namespace {

std::optional<Move> compass_move(std::string name) {
  for (const std::string_view word : {"north", "east", "south", "west", "up", "right", "down", "left"}) {
    if (const size_t at = name.find(word); at != std::string::npos) name.erase(at + 1, word.size() - 1);
  }
  std::erase(name, '-');
  Move move;
  for (const char letter : name) {
    const size_t index = std::string_view("neswurdl").find(letter);
    if (index == std::string_view::npos) return std::nullopt;
    const Move part = four_moves()[index % 4];
    if (dot(move, part) != 0) return std::nullopt;
    move = {move.down + part.down, move.right + part.right};
  }
  return name.empty() ? std::nullopt : std::optional(move);
}

bool is_sight_set(std::string_view name) { return name == "16" || name == "32" || name == "64"; }

std::vector<Move> named_moves(std::string_view name) {
  const std::string lower = lower_case(name);
  if (lower == "4") return four_moves();
  if (lower == "8" || lower == "king") return eight_moves();
  if (is_sight_set(lower)) return doubled_moves(parse_unsigned(lower));
  if (lower == "knight") return knight_moves();
  if (const std::optional<Move> move = compass_move(lower)) return {*move};
  refuse_usage(in_quotes(name),
               " is not a move; write names (E,S,SE), pairs (\"0,1 2,-1\"), or 4, 8, 16, 32, 64 or knight");
}

}  // namespace

bool names_sight_moves(std::string_view text) {
  const std::string closed = closed_up(text);
  for (const std::string_view group : words_of(closed, " ()[];")) {
    const std::vector<std::string_view> words = words_of(group, ",");
    const auto is_number = [&](size_t i) { return i < words.size() && !is_letter(words[i][0]); };
    for (size_t i = 0; i < words.size(); i += is_number(i) && is_number(i + 1) ? 2 : 1) {
      if (is_sight_set(words[i]) && !is_number(i + 1)) return true;
    }
  }
  return false;
}

std::string closed_up(std::string_view text) {
  std::string closed;
  for (const std::string_view word : words_of(text)) {
    const bool joins = closed.empty() || std::string_view(",([=").find(closed.back()) != std::string_view::npos ||
                       std::string_view(",)]=").find(word.front()) != std::string_view::npos;
    closed += join(joins ? "" : " ", word);
  }
  return closed;
}

std::vector<Move> parse_moves(std::string_view text, Axes axes) {
  std::vector<Move> moves;
  const std::string closed = closed_up(text);
  for (const std::string_view group : words_of(closed, " ()[];")) {
    const std::vector<std::string_view> words = words_of(group, ",");
    const auto is_number = [&](size_t i) { return i < words.size() && !is_letter(words[i][0]); };
    for (size_t i = 0; i < words.size(); ++i) {
      if (is_number(i) && is_number(i + 1)) {
        const int64_t first = parse_signed(words[i]), second = parse_signed(words[++i]);
        moves.push_back(axes == Axes::x_y ? Move{-second, first} : Move{first, second});
        continue;
      }
      if (is_number(i) && i > 0 && is_number(i - 1))
        refuse_usage(in_quotes(group), " has a number too many or too few for pairs");
      for (const Move move : named_moves(words[i])) moves.push_back(move);
    }
  }
  if (moves.empty()) refuse_usage(in_quotes(text), " names no move");
  return moves;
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
