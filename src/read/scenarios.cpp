#include "read/scenarios.hpp"

#include <array>

#include "base/message.hpp"
#include "base/text.hpp"

namespace gridpaths {

std::vector<Query> parse_scenarios(std::string_view text, int64_t rows, int64_t cols) {
  std::vector<Query> queries;
  text = without_byte_order_mark(text);
  for (int64_t line = 1; !text.empty(); ++line) {
    const std::vector<std::string_view> words = words_of(take_line(text), " \t");
    if (words.empty() || (queries.empty() && lower_case(words[0]) == "version")) continue;
    const auto refuse_line = [&](const auto&... cause) { refuse_input("--scenarios, line ", line, ": ", cause...); };
    // Counted from the end, since the map's name may hold spaces.
    std::array<int64_t, 6> numbers{};
    if (words.size() < 9 || !parse_real(words[0]) || !parse_real(words.back())) {
      refuse_line("expected nine fields: bucket, map, width, height, start x and y, goal x and y, and length");
    }
    for (size_t i = 0; i < numbers.size(); ++i) {
      const std::string_view word = words[words.size() - 7 + i];
      const std::optional<int64_t> value = parse_real(word).value_or(-1).whole_within(0, int64_t{1} << 62);
      if (!value) refuse_line(in_quotes(word), " is not a whole number from 0 up");
      numbers[i] = value.value_or(0);
    }
    const auto [width, height, start_x, start_y, goal_x, goal_y] = numbers;
    if (width != cols || height != rows)
      refuse_line("the query is for a map of width ", width, " and height ", height, ", but this one has ", cols,
                  " and ", rows);
    if (std::max(start_x, goal_x) >= cols || std::max(start_y, goal_y) >= rows)
      refuse_line("the start or the goal is outside the map");
    queries.push_back({{start_y, start_x}, {goal_y, goal_x}});
  }
  if (queries.empty()) refuse_input("--scenarios: the file has no query");
  return queries;
}

}  // namespace gridpaths
