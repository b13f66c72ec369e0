#include "walks/series_model.hpp"

#include <algorithm>
#include <cmath>

#include "base/integers.hpp"
#include "base/message.hpp"
#include "base/text.hpp"
#include "expr/analysis.hpp"
#include "words/steps.hpp"

namespace gridpaths {
namespace {

using expr::Expr;
using expr::Op;

constexpr int64_t kLargest = 1'000'000'000'000, kLargestFactor = 1'000'000;
// No walk that can be counted gets this far.
constexpr expr::Interval kCoordinates{-(int64_t{1} << 52), int64_t{1} << 52};

bool is_word_character(char c) { return is_letter(c) || is_digit(c) || c == '_'; }

/// The names and numbers in an expression, outside its quotes, and the signs between them.
std::vector<std::string_view> tokens_of(std::string_view text) {
  std::vector<std::string_view> tokens;
  while (!(text = trim(text)).empty()) {
    size_t size = 1;
    if (text[0] == '\'' || text[0] == '"') size = std::min(text.find(text[0], 1), text.size() - 1) + 1;
    const auto goes_on = is_digit(text[0]) ? is_digit : is_word_character;
    while (is_word_character(text[0]) && size < text.size() && goes_on(text[size])) ++size;
    tokens.push_back(text.substr(0, size));
    text.remove_prefix(size);
  }
  return tokens;
}

/// Elsewhere `10^3` is a thousand, and nobody means the exclusive or of two numbers.
void check_powers(const std::string& text) {
  const std::vector<std::string_view> tokens = tokens_of(text);
  for (size_t at = 1; at + 1 < tokens.size(); ++at) {
    if (tokens[at] == "^" && is_digit(tokens[at - 1][0]) && is_digit(tokens[at + 1][0]))
      refuse_usage("--within: ^ is the exclusive or; write a power as ", tokens[at - 1], "**", tokens[at + 1]);
  }
}

TermForm parse_form(std::string_view text, std::string_view option, bool has_k) {
  expr::Scope scope;
  scope.names["n"] = expr::variable(kNSlot);
  if (has_k) scope.names["k"] = expr::variable(kKSlot);
  std::string tidy;
  for (const char c : lower_case(text)) tidy += c == '^' ? "**" : std::string(1, c);
  const std::optional<expr::Linear> form = expr::linear_form(expr::parse(tidy, scope, expr::Want::number, option));
  if (!form || form->denominator != 1) {
    refuse_usage(option, ": ", in_quotes(text), " is not linear in n", has_k ? " and k" : "",
                 " with whole factors; write it like 2n+1, and multiply fractions out");
  }
  const auto is_within = [](int64_t value, int64_t most) { return -most <= value && value <= most; };
  if (!is_within(form->constant, kLargest) || !is_within(form->factor(kNSlot), kLargestFactor) ||
      !is_within(form->factor(kKSlot), kLargestFactor))
    refuse_limit(option, ": ", in_quotes(text), ": factors go up to 1e6, and constants to 1e12");
  return {form->constant, form->factor(kNSlot), form->factor(kKSlot)};
}

/// A solution of dot(clock, step) = 1 for all steps that reads only those axes, by Gaussian elimination.
std::optional<std::vector<mpq_class>> clock_of(const std::vector<Point>& steps, size_t dimensions, unsigned axes) {
  std::vector<std::vector<mpq_class>> pivots(dimensions);
  for (const Point& step : steps) {
    std::vector<mpq_class> row(dimensions + 1, 1);
    for (size_t axis = 0; axis < dimensions; ++axis) row[axis] = to_mpz(step.only(axes)[axis]);
    size_t axis = 0;
    for (; axis < dimensions && (row[axis] == 0 || !pivots[axis].empty()); ++axis) {
      for (size_t i = dimensions + 1; row[axis] != 0 && i-- > axis;)
        row[i] -= row[axis] / pivots[axis][axis] * pivots[axis][i];
    }
    if (axis == dimensions && row[axis] != 0) return std::nullopt;
    if (axis < dimensions) pivots[axis] = std::move(row);
  }
  std::vector<mpq_class> clock(dimensions);
  for (size_t axis = dimensions; axis-- > 0;) {
    if (pivots[axis].empty()) continue;
    clock[axis] = pivots[axis][dimensions];
    for (size_t later = axis + 1; later < dimensions; ++later) clock[axis] -= pivots[axis][later] * clock[later];
    clock[axis] /= pivots[axis][axis];
  }
  return clock;
}

/// The condition as a union of polyhedra round the start, if it is linear in the coordinates.
std::optional<std::vector<Polyhedron>> polyhedra_of(const Expr& condition, const Walks& walks) {
  const std::optional<expr::LinearCases> cases = expr::linear_cases(condition);
  if (!cases) return std::nullopt;
  std::vector<Polyhedron> parts;
  for (const std::vector<expr::Linear>& forms : *cases) {
    Polyhedron& part = parts.emplace_back();
    for (const expr::Linear& form : forms) {
      HalfSpace& half = part.emplace_back();
      for (const auto& [slot, factor] : form.factors) {
        if (slot >= kTimesSlot || factor < -2 * kLargestFactor || factor > 2 * kLargestFactor) return std::nullopt;
        half.normal[slot] = factor;
      }
      half.constant = form.constant + dot(half.normal, walks.start);
    }
  }
  return parts;
}

}  // namespace

bool names_k(const Series& series) {
  const auto has_k = [](const std::string& text) { return std::ranges::count(tokens_of(text), "k") != 0; };
  for (const auto* const list : {&series.within, &series.allow, &series.accept, &series.track}) {
    if (std::ranges::any_of(*list, has_k)) return true;
  }
  for (const auto* const text : {&series.weight, &series.tally, &series.total}) {
    if (*text && has_k(**text)) return true;
  }
  return has_k(lower_case(series.goal)) || has_k(lower_case(series.length.value_or("")));
}

SeriesModel::SeriesModel(const Series& series) : steps_(series), has_k_(names_k(series)) {
  walks_.dimensions = walks_.region.dimensions = steps_.dimensions;
  walks_.steps = steps_.steps;
  walks_.symbols = steps_.symbols;
  walks_.slide = series.slide;
  walks_.self_avoiding = series.self_avoiding;
  walks_.statistic = series.tally   ? Walks::Statistic::tally
                     : series.total ? Walks::Statistic::total
                                    : Walks::Statistic::count;
  read_terms(series);
  read_goal(series);
  if (series.length) walks_.length = parse_form(*series.length, "--length", true);
  if (!series.length && !series.slide) find_length();
  if (walks_.length && series.terms != 0 && walks_.longest() > kLargest)
    refuse_limit("walks have at most 1e12 steps; ask for fewer --terms");
  read_rules(series);
}

void SeriesModel::read_terms(const Series& series) {
  if (series.offset > kLargest || series.terms > kLargest - series.offset)
    refuse_limit("n goes up to 1e12; lower --terms or --offset");
  const Span ns = Span{0, static_cast<int64_t>(series.terms)}.shifted(static_cast<int64_t>(series.offset));
  TermRange range{ns, {}, {.per_n = 1}};
  if (series.k) {
    if (!has_k_ && !series.tally) refuse_usage("--k needs --tally, or a k in the goal, the length or an expression");
    const size_t dots = series.k->find("..");
    const std::string_view text = *series.k;
    range.first_k = dots == 0 ? TermForm{} : parse_form(text.substr(0, dots), "--k", false);
    range.last_k = dots == std::string::npos ? range.first_k : parse_form(text.substr(dots + 2), "--k", false);
    for (const auto& [n, k] : range.corners()) {
      if (std::abs(k) > kLargest) refuse_limit("--k: k goes up to 1e12");
    }
  } else if (has_k_ && series.tally) {
    refuse_usage("k is both the sum of --tally and a variable, so give its range with --k");
  }
  walks_.terms = has_k_ ? range : TermRange{ns};
  if (has_k_ || series.k) columns_ = range;
}

void SeriesModel::read_goal(const Series& series) {
  const size_t dimensions = walks_.dimensions;
  const auto refuse_size = [&](std::string_view option, size_t size) {
    refuse_usage(option, " has ", counted(size, "coordinate"), ", but the steps have ", dimensions);
  };
  if (!series.start.empty() && series.start.size() != dimensions) refuse_size("--start", series.start.size());
  if (series.start_x != 0 || series.start_y != 0) {
    if (!series.start.empty()) refuse_usage("give `start`, or `start_x` and `start_y`, and not both");
    if (dimensions != 2) refuse_size("--start", 2);
    walks_.start = {{series.start_x, series.start_y}};
  }
  std::ranges::copy(series.start, walks_.start.begin());
  if (std::ranges::any_of(walks_.start, [](int64_t value) { return value < -kLargest || value > kLargest; }))
    refuse_limit("--start: coordinates go up to 1e12");

  if (series.goal == Series().goal) return;
  const std::vector<std::string_view> parts = coordinates_of(series.goal);
  if (parts.size() != dimensions) refuse_size("--goal", parts.size());
  for (size_t axis = 0; axis < dimensions; ++axis) {
    if (parts[axis] == "*") continue;
    walks_.goal_axes |= 1U << axis;
    walks_.goal[axis] = parse_form(parts[axis], "--goal", true);
    walks_.goal[axis].constant -= walks_.start[axis];
  }
}

/// Where every step advances equally in some direction, the goal gives the length.
void SeriesModel::find_length() {
  const std::optional<std::vector<mpq_class>> clock = clock_of(walks_.steps, walks_.dimensions, walks_.goal_axes);
  if (!clock) return;
  mpz_class divisor = 1;
  for (const mpq_class& rate : *clock) divisor = lcm(divisor, rate.get_den());
  TermForm length;
  for (size_t axis = 0; axis < walks_.dimensions; ++axis) {
    const mpz_class factor = mpq_class((*clock)[axis] * divisor).get_num();
    if (abs(factor) > operand(kLargestFactor)) return;
    length.constant += to_int64(factor) * walks_.goal[axis].constant;
    length.per_n += to_int64(factor) * walks_.goal[axis].per_n;
    length.per_k += to_int64(factor) * walks_.goal[axis].per_k;
  }
  walks_.length = length;
  walks_.length_divisor = to_int64(divisor);
}

void SeriesModel::read_rules(const Series& series) {
  std::ranges::for_each(series.within, check_powers);
  RuleOptions options{.moves = steps_.moves,
                      .turns = series.turns,
                      .allow = series.allow,
                      .within = series.within,
                      .accept = series.accept,
                      .track = series.track,
                      .weight = series.weight,
                      .tally = series.tally,
                      .total = series.total};
  if (walks_.length && series.terms != 0) options.longest_path = walks_.longest();
  options.place.names["n"] = expr::variable(kNSlot, expr::Type::whole, {0, kLargest});
  options.place.names["k"] = expr::variable(kKSlot, expr::Type::whole, {-kLargest, kLargest});
  const auto none = static_cast<int64_t>(steps_.moves.none());
  const Expr symbol = expr::variable(kSymbolSlot, expr::Type::whole, {0, none});
  const Expr times = series.slide ? expr::variable(kTimesSlot, expr::Type::whole, {1, kLargest}) : expr::constant(1);
  for (size_t axis = 0; axis < walks_.dimensions; ++axis) {
    const std::string name(1, kAxisNames[axis]);
    options.place.names[name] = expr::variable(static_cast<int>(axis), expr::Type::whole, kCoordinates);
    std::vector<expr::Value> offsets(none + 1);
    for (int64_t i = 0; i < none; ++i) offsets[i].numerator = steps_.offsets[i][axis];
    options.in_a_move['d' + name] = expr::make(Op::multiply, {times, expr::lookup(offsets, expr::Type::whole, symbol)});
  }
  PathRules& rules = walks_.rules = compile_rules(options);

  // Where the lengths are known, every engine goes step by step, and so needs no state to count them.
  if (walks_.length && rules.counts_steps) {
    const auto counter = std::ranges::find(rules.registers, "steps", &Register::name);
    const Expr steps = expr::variable(kStepsSlot, expr::Type::whole, {0, kLargest});
    const std::map<int, Expr> values{{counter->before, expr::make(Op::subtract, {steps, expr::constant(1)})},
                                     {counter->after(), steps}};
    rules.registers.erase(counter);
    rules.substitute(values);
    rules.counts_steps = false;
  }
  PathRules on_the_way = rules;
  on_the_way.accept.clear();
  pass_for_each_k_ = on_the_way.reads(kKSlot);
  pass_for_each_n_ = pass_for_each_k_ || on_the_way.reads(kNSlot);
}

double SeriesModel::passes() const {
  return pass_for_each_k_ ? terms().size() : pass_for_each_n_ ? static_cast<double>(terms().ns.size()) : 1;
}

void SeriesModel::each_pass(const std::function<void(const Walks&)>& visit) const {
  if (terms().size() == 0) return;
  if (!pass_for_each_n_) return visit(walks_of(terms()));
  for (int64_t n = terms().ns.end; n-- > terms().ns.begin;) {
    const Span ks = terms().ks(n);
    if (!pass_for_each_k_ && !ks.empty()) visit(walks_of({Span::only(n), {ks.begin}, {ks.end - 1}}));
    for (int64_t k = ks.end; pass_for_each_k_ && k-- > ks.begin;) visit(walks_of({Span::only(n), {k}, {k}}));
  }
}

Walks SeriesModel::walks_of(const TermRange& terms) const {
  Walks walks = walks_;
  walks.terms = terms;
  const auto [n, k] = terms.corners()[0];
  if (pass_for_each_n_) walks.rules.substitute({{kNSlot, expr::constant(n)}});
  if (pass_for_each_k_) walks.rules.substitute({{kKSlot, expr::constant(k)}});

  for (const Clause& clause : std::exchange(walks.rules.within, {})) {
    for (const Expr& condition : expr::conjuncts(clause.tree)) {
      const std::optional<std::vector<Polyhedron>> parts = polyhedra_of(condition, walks);
      if (!parts) walks.rules.within.push_back({condition, clause.source});
      if (parts && parts->size() != 1) walks.region.unions.push_back(*parts);
      if (parts && parts->size() == 1) std::ranges::copy((*parts)[0], std::back_inserter(walks.region.convex));
    }
  }
  drop_redundant(walks.region.convex, 0);

  walks.read_axes = walks.goal_axes | walks.region.axes();
  for (size_t axis = 0; axis < walks.dimensions; ++axis) {
    if (walks.slide || walks.self_avoiding || walks.rules.reads(static_cast<int>(axis))) walks.read_axes |= 1U << axis;
  }
  for (Point& step : walks.steps) step = step.only(walks.read_axes);
  return walks;
}

}  // namespace gridpaths
