#include "expr/tokens.hpp"

#include <gmpxx.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "base/message.hpp"
#include "base/text.hpp"

namespace gridpaths::expr {
namespace {

using Pair = std::pair<std::string_view, std::string_view>;

// Longer signs come first. Each is as written, and then as meant, if that differs.
constexpr std::array<Pair, 17> kSigns = {{{"**", ""},
                                          {"//", ""},
                                          {"<<", ""},
                                          {">>", ""},
                                          {"<=", ""},
                                          {">=", ""},
                                          {"==", ""},
                                          {"!=", ""},
                                          {"=", "=="},
                                          {"&&", "and"},
                                          {"||", "or"},
                                          {"\u2264", "<="},
                                          {"\u2265", ">="},
                                          {"\u2260", "!="},
                                          {"\u2212", "-"},
                                          {"\u00D7", "*"},
                                          {"\u00B7", "*"}}};
constexpr std::string_view kShortSigns = "+-*/%&|^~<>()[]{},";
constexpr std::array<std::string_view, 6> kKeywords = {"and", "or", "not", "in", "if", "else"};
constexpr std::array<Pair, 4> kQuotes = {{{"'", "'"}, {"\"", "\""}, {"\u2018", "\u2019"}, {"\u201C", "\u201D"}}};

bool take(std::string_view& rest, std::string_view prefix) {
  if (!rest.starts_with(prefix)) return false;
  rest.remove_prefix(prefix.size());
  return true;
}

bool is_digit_in(int base, std::string_view text) {
  int digit = 0;
  return !text.empty() && std::from_chars(text.data(), text.data() + 1, digit, base).ec == std::errc();
}

std::string take_digits(std::string_view& rest, int base) {
  std::string digits;
  while (is_digit_in(base, rest)) {
    digits += rest[0];
    rest.remove_prefix(rest.substr(1).starts_with('_') && is_digit_in(base, rest.substr(2)) ? 2 : 1);
  }
  return digits;
}

int64_t whole_of(const std::string& digits, int base) {
  int64_t value = 0;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), value, base).ec != std::errc())
    refuse_usage("this number does not fit in 64 bits");
  return value;
}

Value take_number(std::string_view& rest) {
  for (const auto& [letter, base] : {std::pair{'x', 16}, {'o', 8}, {'b', 2}}) {
    if (rest.size() > 2 && rest[0] == '0' && (rest[1] | 0x20) == letter && is_digit_in(base, rest.substr(2))) {
      rest.remove_prefix(2);
      return {whole_of(take_digits(rest, base), base)};
    }
  }
  const std::string whole = take_digits(rest, 10);
  const std::string decimals = take(rest, ".") ? take_digits(rest, 10) : "";
  int64_t exponent = -std::ssize(decimals);
  if (std::string_view after = rest; take(after, "e") || take(after, "E")) {
    const int sign = !take(after, "+") && take(after, "-") ? -1 : 1;
    if (is_digit_in(10, after)) {
      exponent += sign * std::min<int64_t>(whole_of(take_digits(after, 10), 10), 1000);
      rest = after;
    }
  }
  const mpz_class digits(whole + decimals, 10);
  const mpz_class scale("1" + std::string(std::abs(exponent), '0'), 10);
  mpq_class number = exponent < 0 ? mpq_class(digits, scale) : mpq_class(digits * scale);
  number.canonicalize();
  return {whole_of(number.get_num().get_str(), 10), whole_of(number.get_den().get_str(), 10)};
}

std::string take_text(std::string_view& rest, std::string_view closing) {
  constexpr std::string_view kEscapes = "\\'\"tn";
  std::string text;
  while (!take(rest, closing)) {
    if (rest.empty()) refuse_usage("this quote is never closed");
    const size_t escape = rest.size() > 1 && rest[0] == '\\' ? kEscapes.find(rest[1]) : std::string_view::npos;
    text += escape == std::string_view::npos ? rest[0] : "\\'\"\t\n"[escape];
    rest.remove_prefix(escape == std::string_view::npos ? 1 : 2);
  }
  if (!decode_utf8(text) || text.find('\0') != std::string::npos) refuse_usage("this text is not UTF-8");
  return text;
}

}  // namespace

Token take_token(std::string_view& rest) {
  if (rest.empty()) return {};
  if (is_digit(rest[0]) || (rest[0] == '.' && is_digit_in(10, rest.substr(1))))
    return {.kind = Token::Kind::number, .value = take_number(rest)};
  const auto in_word = [](char c) { return is_letter(c) || is_digit(c) || c == '_'; };
  if (in_word(rest[0])) {
    std::string word(rest.begin(), std::ranges::find_if_not(rest, in_word));
    rest.remove_prefix(word.size());
    std::string lower = lower_case(word);
    if (lower == "true" || lower == "false") return {.kind = Token::Kind::number, .value = {lower == "true"}};
    if (std::ranges::count(kKeywords, lower) != 0) return {Token::Kind::sign, std::move(lower)};
    return {Token::Kind::name, std::move(word)};
  }
  for (const auto& [opening, closing] : kQuotes) {
    if (take(rest, opening)) return {Token::Kind::text, take_text(rest, closing)};
  }
  for (const auto& [written, meant] : kSigns) {
    if (take(rest, written)) return {Token::Kind::sign, std::string(meant.empty() ? written : meant)};
  }
  const std::string_view sign = take_character(rest);
  if (kShortSigns.find(sign) != std::string_view::npos) return {Token::Kind::sign, std::string(sign)};
  refuse_usage(in_quotes(sign), " has no meaning here; ",
               sign == "!"                  ? "write not"
               : sign == "?" || sign == ":" ? "write a choice like 1 if turn else 0"
                                            : "put text in quotes");
}

}  // namespace gridpaths::expr
