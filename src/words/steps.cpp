#include "words/steps.hpp"

#include <algorithm>
#include <array>

#include "base/message.hpp"
#include "base/text.hpp"
#include "words/moves.hpp"
#include "words/numbers.hpp"

namespace gridpaths {
namespace {

bool is_number(std::string_view word) { return !is_letter(word[0]); }

/// With round brackets for braces, and `-` for a typographic minus.
std::string plain(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::string_view character = take_character(text);
    result += character == "{" ? "(" : character == "}" ? ")" : character == "\u2212" ? "-" : character;
  }
  return closed_up(result);
}

/// Whether each step is one number, as in `1 -1` or `U=1,D=-1`. A lone `4`, `6` or `8` is a set.
bool is_on_a_line(const std::vector<std::vector<std::string_view>>& groups, std::string_view text) {
  const auto is_lone_number = [](const auto& words) { return words.size() == 1 && is_number(words[0]); };
  const auto is_set = [](const auto& words) {
    return std::ranges::count(std::array<std::string_view, 6>{"4", "6", "8", "16", "32", "64"}, words[0]) != 0;
  };
  return std::ranges::all_of(groups, is_lone_number) &&
         (text.find_first_of("(=") != std::string_view::npos || !std::ranges::all_of(groups, is_set));
}

std::vector<std::vector<int64_t>> vectors_of(const std::vector<std::string_view>& words, bool on_a_line) {
  std::vector<std::vector<int64_t>> vectors;
  if (std::ranges::all_of(words, is_number) && (words.size() > 1 || on_a_line)) {
    std::ranges::transform(words, std::back_inserter(vectors.emplace_back()), parse_signed);
    return vectors;
  }
  if (words.size() == 1 && words[0] == "6")
    return {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
  for (const Move move : parse_moves(listed(words), Axes::x_y)) vectors.push_back({move.right, -move.down});
  return vectors;
}

}  // namespace

NamedSteps parse_steps(std::string_view text) {
  const std::string closed = plain(text);
  // A group is one step, or several names of them. It ends at a space, a bracket or a new name.
  std::vector<std::vector<std::string_view>> groups;
  std::vector<std::string> names;
  for (const std::string_view piece : words_of(closed, " ()[];")) {
    bool is_open = false;
    for (std::string_view word : words_of(piece, ",")) {
      const size_t equals = word.find('=');
      const bool awaited = !groups.empty() && groups.back().empty();
      if (equals != std::string_view::npos || (!is_open && !awaited)) {
        groups.emplace_back();
        names.emplace_back(word.substr(0, equals == std::string_view::npos ? 0 : equals));
      }
      if (equals != std::string_view::npos) {
        const auto fits = [](char c) { return is_letter(c) || is_digit(c) || c == '_' || !is_ascii(c); };
        if (equals == 0 || is_digit(word[0]) || !std::ranges::all_of(names.back(), fits))
          refuse_usage(in_quotes(names.back()), " cannot name a step; write one like U=1,1");
        word.remove_prefix(equals + 1);
      }
      if (!word.empty()) groups.back().push_back(word);
      is_open = true;
    }
  }
  if (groups.empty()) refuse_usage(in_quotes(text), " names no move");
  const bool on_a_line = is_on_a_line(groups, closed);
  NamedSteps steps;
  for (size_t i = 0; i < groups.size(); ++i) {
    const std::vector<std::vector<int64_t>> vectors =
        groups[i].empty() ? decltype(vectors)() : vectors_of(groups[i], on_a_line);
    if (!names[i].empty() && vectors.size() != 1) refuse_usage(in_quotes(names[i]), " must name exactly one step");
    steps.vectors.insert(steps.vectors.end(), vectors.begin(), vectors.end());
    steps.names.insert(steps.names.end(), vectors.size(), names[i]);
  }
  return steps;
}

std::vector<std::string_view> coordinates_of(std::string_view text) {
  text = trim(text);
  const auto nesting = [](char c) { return c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0; };
  size_t closes = 0;
  for (int depth = 0; closes < text.size() && (depth += nesting(text[closes])) > 0;) ++closes;
  if (closes != 0 && closes + 1 == text.size()) text = text.substr(1, closes - 1);
  std::vector<std::string_view> parts;
  int depth = 0;
  for (size_t at = 0, begin = 0; at <= text.size(); ++at) {
    depth += at < text.size() ? nesting(text[at]) : 0;
    if (at < text.size() && (text[at] != ',' || depth != 0)) continue;
    parts.push_back(trim(text.substr(begin, at - begin)));
    begin = at + 1;
  }
  return parts;
}

std::vector<int64_t> parse_point(std::string_view text) {
  const std::string closed = plain(text);
  std::vector<int64_t> point;
  std::ranges::transform(coordinates_of(closed), std::back_inserter(point), parse_signed);
  return point;
}

}  // namespace gridpaths
