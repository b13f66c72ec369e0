#include "words/linear.hpp"

#include <algorithm>
#include <array>

#include "base/message.hpp"
#include "base/text.hpp"
#include "words/numbers.hpp"

namespace gridpaths {
namespace {

constexpr int64_t kLargestFactor = 1'000'000, kLargestConstant = 1'000'000'000'000;
constexpr size_t kMostInequalities = 64;

std::vector<std::string_view> split(std::string_view text, std::string_view separator) {
  std::vector<std::string_view> parts;
  for (size_t end = 0; end != std::string_view::npos;
       text.remove_prefix(std::min(text.size(), end + separator.size()))) {
    end = text.find(separator);
    parts.push_back(text.substr(0, end));
  }
  return parts;
}

/// Lower case and plain ASCII, without spaces, with a comma for "and" and a bar for "or".
std::string tidied(std::string_view text) {
  std::string tidy = lower_case(text);
  constexpr std::array<std::pair<std::string_view, std::string_view>, 8> kSpellings = {{{"\u2264", "<="},
                                                                                        {"\u2265", ">="},
                                                                                        {"\u2212", "-"},
                                                                                        {"and", ","},
                                                                                        {"&&", ","},
                                                                                        {"or", "|"},
                                                                                        {"||", "|"},
                                                                                        {"==", "="}}};
  for (const auto& [written, meant] : kSpellings) {
    std::string replaced;
    for (const std::string_view part : split(tidy, written)) replaced += join(part, meant);
    tidy = replaced.substr(0, replaced.size() - meant.size());
  }
  std::string closed;
  for (const std::string_view word : words_of(tidy)) {
    if (!closed.empty() && is_digit(closed.back()) && is_digit(word.front()))
      refuse_usage(in_quotes(text), " has two numbers with nothing between them");
    closed += word;
  }
  return closed;
}

Linear difference(const Linear& a, const Linear& b, int64_t less) {
  return {a.x - b.x, a.y - b.y, a.n - b.n, a.k - b.k, a.constant - b.constant - less};
}

Chain parse_chain(std::string_view text) {
  const std::string_view whole = text;
  size_t at = text.find_first_of("<>=");
  if (at == std::string_view::npos) refuse_usage(in_quotes(whole), " is no inequality; write one like y<=x or 0<=y<=n");
  Chain chain;
  for (Linear left = parse_linear(text.substr(0, at), "xyn"); at != std::string_view::npos;) {
    const char relation = text[at];
    const bool or_equal = relation != '=' && text.substr(at + 1).starts_with('=');
    text.remove_prefix(at + (or_equal ? 2 : 1));
    at = text.find_first_of("<>=");
    const Linear right = parse_linear(text.substr(0, at), "xyn");
    const int64_t strict = relation == '=' || or_equal ? 0 : 1;
    if (relation != '<') chain.push_back(difference(left, right, strict));
    if (relation != '>') chain.push_back(difference(right, left, strict));
    left = right;
  }
  return chain;
}

}  // namespace

Linear parse_linear(std::string_view text, std::string_view variables) {
  const std::string tidy = tidied(text);
  const auto refuse_form = [&] {
    refuse_usage(in_quotes(text), " is not linear in the letters ", in_quotes(variables),
                 " with whole factors; write it like 2n+1, and multiply fractions out");
  };
  Linear linear;
  std::string_view rest = tidy;
  do {
    const int64_t sign = rest.starts_with('-') ? -1 : 1;
    if (rest.starts_with('-') || rest.starts_with('+')) rest.remove_prefix(1);
    std::string_view term = rest.substr(0, rest.find_first_of("+-"));
    rest.remove_prefix(term.size());
    if (term.empty()) refuse_form();
    char letter = 0;
    if (variables.find(term.back()) != std::string_view::npos) {
      letter = term.back();
      term.remove_suffix(term.size() > 2 && term[term.size() - 2] == '*' ? 2 : 1);
    } else if (term.size() > 2 && term[1] == '*' && variables.find(term[0]) != std::string_view::npos) {
      letter = term[0];
      term.remove_prefix(2);
    }
    if (term.find_first_not_of("0123456789e^*") != std::string_view::npos) refuse_form();
    int64_t& factor = letter == 'x'   ? linear.x
                      : letter == 'y' ? linear.y
                      : letter == 'n' ? linear.n
                      : letter == 'k' ? linear.k
                                      : linear.constant;
    factor += sign * (term.empty() ? 1 : parse_signed(term));
    if (std::abs(factor) > (letter == 0 ? kLargestConstant : kLargestFactor))
      refuse_limit(in_quotes(text), ": factors go up to 1e6, and constants to 1e12");
  } while (!rest.empty());
  return linear;
}

std::pair<std::optional<Linear>, std::optional<Linear>> parse_goal(std::string_view text) {
  std::string tidy = tidied(text);
  if (tidy.starts_with('(') && tidy.ends_with(')')) tidy = tidy.substr(1, tidy.size() - 2);
  const std::vector<std::string_view> parts = split(tidy, ",");
  if (parts.size() != 2) refuse_usage(in_quotes(text), " is not X,Y; write it like n,n or 2n,*");
  const auto coordinate = [](std::string_view part) {
    return part == "*" ? std::nullopt : std::optional(parse_linear(part, "nk"));
  };
  return {coordinate(parts[0]), coordinate(parts[1])};
}

std::vector<Cases> parse_within(std::string_view text) {
  std::vector<Cases> clauses;
  size_t inequalities = 0;
  const std::string tidy = tidied(text);
  if (tidy.starts_with('|') || tidy.find("|<") != std::string::npos || tidy.find("|>") != std::string::npos ||
      tidy.find("abs") != std::string::npos)
    refuse_usage(in_quotes(text), " is not linear; write a bound on an absolute value like -2<=x-y<=2");
  for (const std::string_view clause : split(tidy, ",")) {
    clauses.emplace_back();
    for (const std::string_view chain : split(clause, "|"))
      inequalities += clauses.back().emplace_back(parse_chain(chain)).size();
    if (inequalities > kMostInequalities) refuse_limit("there can be at most ", kMostInequalities, " inequalities");
  }
  return clauses;
}

}  // namespace gridpaths
