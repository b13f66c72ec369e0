// Recursive descent, with a function for each of Python's levels of precedence.
#include "expr/parse.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/message.hpp"
#include "base/text.hpp"
#include "expr/analysis.hpp"
#include "expr/operands.hpp"
#include "expr/tokens.hpp"

namespace gridpaths::expr {
namespace {

struct Spelling {
  std::string_view text;
  Op op;
  int level = 0;  ///< a higher one binds tighter
};

constexpr int kProductLevel = 6;
constexpr std::array<Spelling, 11> kBinary = {{{"|", Op::bit_or, 1},
                                               {"^", Op::bit_xor, 2},
                                               {"&", Op::bit_and, 3},
                                               {"<<", Op::shift_left, 4},
                                               {">>", Op::shift_right, 4},
                                               {"+", Op::add, 5},
                                               {"-", Op::subtract, 5},
                                               {"*", Op::multiply, kProductLevel},
                                               {"/", Op::divide, kProductLevel},
                                               {"//", Op::floor_divide, kProductLevel},
                                               {"%", Op::modulo, kProductLevel}}};
constexpr std::array<Spelling, 6> kBuiltIn = {
    {{"abs", Op::abs}, {"min", Op::min}, {"max", Op::max}, {"gcd", Op::gcd}, {"sign", Op::sign}, {"ord", Op::ord}}};
constexpr std::array<std::string_view, 7> kComparisons = {"<", "<=", ">", ">=", "==", "!=", "in"};

template <size_t kSize>
const Spelling* spelt(const std::array<Spelling, kSize>& list, std::string_view text) {
  const auto found = std::ranges::find(list, text, &Spelling::text);
  return found == list.end() ? nullptr : &*found;
}

class Parser {
 public:
  Parser(std::string_view text, const Scope& scope) : text_(text), scope_(scope), operators_(scope) {}

  Expr read(Want want) {
    split_into_tokens();
    if (peek().kind == Token::Kind::end) refuse_usage("the expression is empty");
    const Operand first = choice();
    std::vector<Expr> conditions;
    if (want == Want::condition || want == Want::conditions) conditions.push_back(condition_of(first, want));
    while (want == Want::conditions && take(",")) conditions.push_back(condition_of(choice(), want));
    if (peek().kind != Token::Kind::end) refuse_token("an operator");
    place_ = 0;
    if (!conditions.empty()) return all_of(conditions);
    if (want == Want::anything) return operators_.single(first);
    return want == Want::whole ? make(Op::whole, {operators_.number(first)}) : operators_.number(first);
  }

  /// The byte that the parser was looking at.
  [[nodiscard]] size_t place() const { return place_; }

 private:
  /// Counts the levels of recursion while it lives.
  class Nested {
   public:
    explicit Nested(int& depth) : depth_(depth) {
      if (++depth_ > kMostNesting) refuse_limit("an expression can nest at most ", kMostNesting, " deep");
    }
    ~Nested() { --depth_; }

   private:
    int& depth_;
  };

  void split_into_tokens() {
    std::string_view rest = text_;
    do {
      while (!rest.empty() && (is_blank(rest[0]) || rest.starts_with("\u00A0"))) take_character(rest);
      place_ = text_.size() - rest.size();
      tokens_.push_back(take_token(rest));
      tokens_.back().at = place_;
    } while (tokens_.back().kind != Token::Kind::end);
  }

  [[nodiscard]] const Token& peek(size_t ahead = 0) const {
    return tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
  }

  [[nodiscard]] bool sees(std::string_view sign, size_t ahead = 0) const {
    return peek(ahead).kind == Token::Kind::sign && peek(ahead).text == sign;
  }

  bool take(std::string_view sign) {
    if (!sees(sign)) return false;
    place_ = tokens_[next_++].at;
    return true;
  }

  [[noreturn]] void refuse_token(std::string_view expected) {
    place_ = peek().at;
    if (sees(",") && expected == "an operator") refuse_usage("a comma cannot stand here; join conditions by and");
    if (peek().kind == Token::Kind::end) refuse_usage("it ends where ", expected, " should follow");
    refuse_usage(in_quotes(trim(text_.substr(place_, peek(1).at - place_))), " stands where ", expected, " should");
  }

  /// `(a, b)` is a list to Python, but here can only mean both.
  Expr condition_of(const Operand& operand, Want want) {
    if (operand.value || operand.first || operand.items.empty() || want != Want::conditions)
      return operators_.condition(operand);
    refuse_usage("a comma inside brackets makes a list; join conditions there by and");
  }

  // A chain of choices is read in a loop, so that its length is not nesting.
  Operand choice() {
    const Nested nested(depth_);
    struct Branch {
      Operand value, condition;
      size_t at;
    };
    std::vector<Branch> branches;
    Operand last = logical(Op::logical_or);
    while (take("if")) {
      const size_t at = place_;
      branches.push_back({std::move(last), logical(Op::logical_or), at});
      if (!take("else")) refuse_token("else");
      last = logical(Op::logical_or);
    }
    for (; !branches.empty(); branches.pop_back()) {
      place_ = branches.back().at;
      last = operators_.choose(branches.back().condition, branches.back().value, last);
    }
    return last;
  }

  Operand logical(Op op) {
    const auto part = [&] { return op == Op::logical_or ? logical(Op::logical_and) : negation(); };
    Operand left = part();
    while (take(op == Op::logical_or ? "or" : "and")) {
      const size_t at = place_;
      const Operand right = part();
      place_ = at;
      left = operators_.logical(op, left, right);
    }
    return left;
  }

  Operand negation() {
    if (!take("not")) return comparison();
    const Nested nested(depth_);
    return {make(Op::logical_not, {operators_.condition(negation())})};
  }

  Operand comparison() {
    Operand left = binary(1);
    std::vector<Expr> links;
    while (true) {
      const bool negated = sees("in", 1) && take("not");
      const auto sign = std::ranges::find_if(kComparisons, [&](std::string_view text) { return sees(text); });
      if (sign == kComparisons.end()) break;
      take(*sign);
      const size_t at = place_;
      Operand right = binary(1);
      place_ = at;
      const Expr link = operators_.compare(*sign, left, right);
      links.push_back(negated ? make(Op::logical_not, {link}) : link);
      left = std::move(right);
    }
    return links.empty() ? left : Operand{all_of(links)};
  }

  Operand binary(int level) {
    Operand left = unary();
    while (peek().kind == Token::Kind::sign) {
      const Spelling* const sign = spelt(kBinary, peek().text);
      if (sign == nullptr || sign->level < level) break;
      const bool after_number = tokens_[next_ - 1].kind == Token::Kind::number;
      take(sign->text);
      const size_t at = place_;
      if (sign->op == Op::divide && after_number && sees_factor())
        refuse_usage("a fraction before a name can be read in two ways; write it like x/2 or 1/(2x)");
      const Operand right = binary(sign->level + 1);
      place_ = at;
      left = {make(sign->op, {operators_.number(left), operators_.number(right)})};
    }
    return left;
  }

  /// Whether a number comes next that multiplies what follows it, as in 2n or 2(n+1).
  [[nodiscard]] bool sees_factor() const {
    return peek().kind == Token::Kind::number && (peek(1).kind == Token::Kind::name || sees("(", 1));
  }

  Operand unary() {
    const auto operand_of = [&](size_t at) {
      const Nested nested(depth_);
      const Operand operand = unary();
      place_ = at;
      return operators_.number(operand);
    };
    if (take("+")) return {operand_of(place_)};
    if (take("-")) return {make(Op::negate, {operand_of(place_)})};
    if (take("~")) return {make(Op::invert, {operand_of(place_)})};
    if (sees_factor()) {
      const Token& factor = tokens_[next_++];
      return {make(Op::multiply, {constant(factor.value), operand_of(factor.at)})};
    }
    Operand base = atom();
    while (take("[")) {
      const size_t at = place_;
      const Operand position = choice();
      if (!take("]")) refuse_token("]");
      place_ = at;
      base = operators_.index(std::move(base), position);
    }
    if (!take("**")) return base;
    const Expr exponent = operand_of(place_);
    if (is_constant(exponent) && exponent->type == Type::fraction)
      refuse_usage("a power must be whole, since roots are not exact; compare squares instead");
    return {make(Op::power, {operators_.number(base), exponent})};
  }

  /// What stands between commas, up to `closing`.
  std::vector<Operand> items(std::string_view closing) {
    std::vector<Operand> found;
    while (!take(closing)) {
      found.push_back(choice());
      if (!take(",") && !sees(closing)) refuse_token(closing);
    }
    return found;
  }

  Operand atom() {
    if (take("[")) return {.items = items("]")};
    if (take("{")) return {.items = items("}")};
    if (take("(")) {
      std::vector<Operand> found = items(")");
      const Token& last = tokens_[next_ - 2];
      const bool tuple = found.size() != 1 || (last.kind == Token::Kind::sign && last.text == ",");
      return tuple ? Operand{.items = std::move(found)} : std::move(found[0]);
    }
    place_ = peek().at;
    if (peek().kind == Token::Kind::sign && peek().text == "|") refuse_usage("write abs(a) for |a|");
    if (peek().kind == Token::Kind::end || peek().kind == Token::Kind::sign) refuse_token("a value");
    const Token& token = tokens_[next_++];
    if (token.kind == Token::Kind::number) return {constant(token.value)};
    if (token.kind == Token::Kind::text) return {constant(scope_.texts->number(token.text), Type::text)};
    return {named(token)};
  }

  Expr named(const Token& token) {
    const bool known = scope_.names.contains(token.text) || scope_.barred.contains(token.text);
    const std::string name = known ? token.text : lower_case(token.text);
    if (scope_.names.contains(name)) return scope_.names.at(name);
    if (scope_.barred.contains(name)) refuse_usage(in_quotes(name), ' ', scope_.barred.at(name));
    const Spelling* const built_in = spelt(kBuiltIn, name);
    if (built_in == nullptr && !scope_.functions.contains(name)) refuse_name(token.text);
    if (!take("(")) refuse_usage(in_quotes(name), " is a function, and needs its arguments in brackets");
    std::vector<Operand> operands = items(")");
    place_ = token.at;
    if (built_in != nullptr) return operators_.built_in(built_in->op, std::move(operands));

    const Function& function = scope_.functions.at(name);
    if (operands.size() != function.parameters.size())
      refuse_usage(name, " takes ", counted(function.parameters.size(), "argument"));
    std::vector<Expr> args;
    for (size_t i = 0; i < operands.size(); ++i) {
      const Type type = function.parameters[i];
      Expr arg = type == Type::text ? operators_.single(operands[i]) : operators_.number(operands[i]);
      if (type == Type::text && (arg->type != Type::text || !is_constant(arg)))
        refuse_usage(name, " takes a text in quotes");
      args.push_back(type == Type::whole ? make(Op::whole, {arg}) : arg);
    }
    return function.build(std::move(args));
  }

  [[noreturn]] void refuse_name(std::string_view name) const {
    std::vector<std::string> known;
    if (sees("(")) {
      for (const Spelling& function : kBuiltIn) known.emplace_back(function.text);
      for (const auto& function : scope_.functions) known.push_back(function.first);
      refuse_usage("there is no function ", in_quotes(name), "; use ", listed(known));
    }
    for (const auto& entry : scope_.names) known.push_back(entry.first);
    refuse_usage("the name ", in_quotes(name), " is unknown; ",
                 known.empty() ? "" : join("use ", listed(known), ", or "), "put text in quotes");
  }

  std::string_view text_;
  const Scope& scope_;
  Operators operators_;
  std::vector<Token> tokens_;
  size_t next_ = 0;
  size_t place_ = 0;
  int depth_ = 0;
};

}  // namespace

Expr parse(std::string_view text, const Scope& scope, Want want, std::string_view option) {
  if (text.size() > kMostBytes) refuse_limit(option, ": an expression can have at most ", kMostBytes, " bytes");
  Parser parser(text, scope);
  try {
    return parser.read(want);
  } catch (const Error& error) {
    size_t column = 1;
    for (std::string_view before = text.substr(0, parser.place()); !before.empty(); take_character(before)) ++column;
    const std::string_view rest = text.substr(parser.place());
    throw Error(error.kind(),
                join(option, option.empty() ? "" : " ", in_quotes(text), ", at character ", column,
                     column == 1 || rest.empty() ? "" : join(" (", in_quotes(rest), ")"), ": ", error.what()));
  }
}

bool is_free_name(std::string_view text) {
  if (text.empty() || !(is_letter(text[0]) || text[0] == '_')) return false;
  const Token token = take_token(text);
  return text.empty() && token.kind == Token::Kind::name && spelt(kBuiltIn, lower_case(token.text)) == nullptr;
}

TrackerText split_tracker(std::string_view text) {
  const size_t equals = text.find('=');
  size_t arrow = std::string_view::npos;
  size_t after = 0;
  char quote = 0;
  for (size_t at = equals; at < text.size() && arrow == std::string_view::npos; ++at) {
    if (quote != 0 && text[at] == '\\') {
      ++at;
    } else if (text[at] == quote || (quote == 0 && (text[at] == '\'' || text[at] == '"'))) {
      quote = quote == 0 ? text[at] : '\0';
    }
    for (const std::string_view sign : {"->", "\u2192"}) {
      if (quote != 0 || !text.substr(at).starts_with(sign)) continue;
      arrow = at;
      after = at + sign.size();
    }
  }
  if (arrow == std::string_view::npos)
    refuse_usage("--track ", in_quotes(text),
                 " is not NAME = FIRST -> NEXT; write it like \"s = 0 -> s + 1\", in quotes");
  const std::string_view name = trim(text.substr(0, equals));
  if (!is_free_name(name))
    refuse_usage("--track ", in_quotes(text), ": ", in_quotes(name), " cannot name a tracker; use a word of your own");
  return {std::string(name), std::string(trim(text.substr(equals + 1, arrow - equals - 1))),
          std::string(trim(text.substr(after)))};
}

}  // namespace gridpaths::expr
