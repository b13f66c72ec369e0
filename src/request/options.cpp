#include "request/options.hpp"

#include <algorithm>
#include <array>

#include "base/message.hpp"
#include "base/text.hpp"
#include "model/rule.hpp"
#include "plan/planner.hpp"
#include "words/cells.hpp"
#include "words/moves.hpp"
#include "words/numbers.hpp"
#include "words/steps.hpp"
#include "words/values.hpp"
#include "write/cell_values.hpp"

namespace gridpaths {
namespace {

using Text = std::string_view;

constexpr unsigned kJudge = 1, kCount = 2, kTable = 4, kPaths = 8, kRoute = 16, kSeries = 32, kGuess = 64;
constexpr unsigned kGrids = kCount | kTable | kPaths | kRoute, kAll = kGrids | kJudge | kSeries;
constexpr auto kFlag = Option::Takes::nothing, kOne = Option::Takes::one, kMany = Option::Takes::many;
constexpr uint64_t kMostRankBits = uint64_t{1} << 26;

template <class Enum>
Enum one_of(Text text, const std::vector<Text>& names) {
  std::string word = lower_case(text);
  std::ranges::replace(word, '_', '-');
  if (const auto found = std::ranges::find(names, word); found != names.end())
    return static_cast<Enum>(found - names.begin());
  refuse_usage(in_quotes(text), " is none of ", listed(names));
}

std::vector<Text> rule_names() {
  std::vector<Text> names;
  for (const RuleKind* const kind : rule_kinds()) names.push_back(kind->name);
  return names;
}

template <auto kLast>
std::vector<Text> names_up_to() {
  std::vector<Text> names;
  for (int value = 0; value <= static_cast<int>(kLast); ++value)
    names.push_back(name_of(static_cast<decltype(kLast)>(value)));
  return names;
}

std::vector<Text> metric_names() { return {"length", "moves", "cost", "friction"}; }

std::vector<Text> wrap_names() { return {"rows", "cols", "both"}; }

std::vector<Text> print_names() { return {"cells", "moves", "value"}; }

long double parse_level(Text text) {
  const std::optional<Real> real = parse_real(trim(text));
  if (text.find("..") != Text::npos) refuse_usage(in_quotes(text), " is a range; give one number");
  return static_cast<long double>(real && std::isfinite(real->rounded) ? *real : parse_signed(text));
}

Grid parse_size(Text text) {
  const std::vector<Text> sides = words_of(text, "xX,\u00D7");
  if (sides.empty() || sides.size() > 2 || (sides.size() == 1 && sides[0] != text))
    refuse_usage(in_quotes(text), " is not ROWSxCOLS");
  return Grid::empty(parse_signed(sides.front()), parse_signed(sides.back()));
}

Lengths parse_lengths(Text text) {
  const size_t dots = text.find("..");
  if (dots == Text::npos) return {parse_unsigned(text), parse_unsigned(text)};
  return {dots == 0 ? 0 : parse_unsigned(text.substr(0, dots)), parse_unsigned(text.substr(dots + 2))};
}

std::vector<Cells> cells_named(Request& request, Text text) {
  if (text.starts_with('@')) request.cell_lists.emplace_back(text.substr(1));
  return parse_cell_list(text);
}

void add_cells(Request& request, std::vector<Cells>& list, Text text, bool needs_some) {
  const std::vector<Cells> cells = cells_named(request, text);
  if (cells.empty() && needs_some) refuse_input(in_quotes(text), " matches no cell: the file lists none");
  list.insert(list.end(), cells.begin(), cells.end());
}

void add_vias(Request& request, Text text) {
  for (const Cells& via : cells_named(request, text)) {
    if (via.kind != Cells::Kind::cell) refuse_usage(in_quotes(text), " is not a cell; write ROW,COL");
    request.problem.vias.push_back(via.at);
  }
}

void add_closed(Request& request, Text text) {
  const std::vector<Text> ends = words_of(text, ":");
  if (ends.size() != 2) refuse_usage(in_quotes(text), " is not CELL:CELL, such as 0,0:0,1");
  request.problem.closed.emplace_back(parse_cell(ends[0]), parse_cell(ends[1]));
}

void set_arithmetic(Request& request, Arithmetic arithmetic) {
  if (request.arithmetic && request.arithmetic->kind != arithmetic.kind)
    refuse_usage("--mod, --exact and --approx exclude each other; keep one");
  request.arithmetic = arithmetic;
}

void set_either(std::optional<bool>& choice, bool value, Text opposite) {
  if (choice == !value) refuse_usage("it contradicts ", opposite, "; keep one");
  choice = value;
}

Turns& turns_of(Request& request) {
  return request.command == Command::series ? request.series.turns : request.problem.turns;
}

void set_moves(Request& request, Text text) {
  MoveList list = parse_move_list(text, Axes::down_right);
  request.problem.moves = std::move(list.moves);
  request.problem.move_names = std::move(list.names);
  request.problem.moves_need_sight = list.need_sight;
}

void set_wrap(Request& request, Text text) {
  const auto wrap = static_cast<Wrap>(1 + one_of<int>(text.empty() ? "both" : text, wrap_names()));
  request.problem.wrap = request.problem.wrap == Wrap::none || request.problem.wrap == wrap ? wrap : Wrap::both;
}

void set_steps(Request& request, Text text) {
  NamedSteps steps = parse_steps(text);
  request.series.vectors = std::move(steps.vectors);
  request.series.step_names = std::move(steps.names);
}

void set_limit(Request& request, Text text) {
  request.limit = parse_unsigned(text);
  request.all = true;
}

void set_threads(Request& request, Text text) {
  request.runtime.threads = std::min<uint64_t>(parse_unsigned(text), 1024);
  if (request.runtime.threads == 0) refuse_usage("give 1 or more");
}

// clang-format off
constexpr std::array kOptions = std::to_array<Option>({
  {"strict", "", kFlag, kJudge, "Question", "also enforce the contest's layout and limits", [](Request& r, Text) { r.strict = true; }},
  {"reachable", "", kFlag, kCount, "Question", "count the starts that have a path", [](Request& r, Text) { r.reachable = true; }},
  {"of", "WHAT", kOne, kTable, "Question", "what each cell gets",
   [](Request& r, Text v) { r.of = one_of<TableOf>(v, names_up_to<TableOf::detour>()); }, names_up_to<TableOf::detour>},
  {"pairs", "", kFlag, kTable, "Question", "for flow, a walker from each start to each other goal", [](Request& r, Text) { r.pairs = true; }},
  {"scenarios", "FILE", kOne, kTable, "Question", "for flow, a walker for each query of a .scen file", [](Request& r, Text v) { r.scenarios = v; }},
  {"log10", "", kFlag, kTable, "Question", "give each value's logarithm", [](Request& r, Text) { r.log10 = true; }},
  {"all", "", kFlag, kPaths, "Question", "every path, in order", [](Request& r, Text) { r.all = true; }},
  {"limit", "N", kOne, kPaths, "Question", "the first N paths", set_limit},
  {"nth", "K", kOne, kPaths, "Question", "path K, from 0", [](Request& r, Text v) { r.nth = parse_whole(v, kMostRankBits); }},
  {"rank", "PATH", kOne, kPaths, "Question", "the K of a path, such as \"0,0 0,1 1,1\"", [](Request& r, Text v) { r.rank = parse_path(v); }},
  {"sample", "N", kOne, kPaths, "Question", "N paths, drawn uniformly", [](Request& r, Text v) { r.sample = parse_unsigned(v); }},
  {"seed", "S", kOne, kPaths, "Question", "the seed of --sample", [](Request& r, Text v) { r.seed = parse_unsigned(v); }},
  {"scenarios", "FILE", kOne, kRoute, "Question", "answer each query of a Moving AI .scen file", [](Request& r, Text v) { r.scenarios = v; }},
  {"tally", "EXPR", kOne, kCount, "Question", "sum this over each path's moves, and count the paths for each sum", [](Request& r, Text v) { r.problem.tally = v; }},
  {"total", "EXPR", kOne, kCount | kTable, "Question", "sum this over the moves of all the paths", [](Request& r, Text v) { r.problem.total = v; }},
  {"print", "WHAT", kOne, kPaths, "Question", "each path's cells (default), or its moves",
   [](Request& r, Text v) { r.print = one_of<Print>(v, print_names()); }, print_names},
  {"print", "WHAT", kOne, kRoute, "Question", "the metric with the cells (default) or the moves, or its value alone",
   [](Request& r, Text v) { r.print = one_of<Print>(v, print_names()); }, print_names},
  {"smooth", "", kFlag, kRoute, "Question", "give waypoints in line of sight", [](Request& r, Text) { r.smooth = true; }},
  {"output", "FILE", kOne, kTable, "Question", "write .csv, .npy, .tif, .asc, .json, .txt, .png or .svg",
     [](Request& r, Text v) { r.output = v; }},
    {"output", "FILE", kOne, kPaths | kRoute, "Question", "also draw a .png or .svg",
   [](Request& r, Text v) { r.output = v; }},

  {"steps", "STEPS", kOne, kSeries, "Walks", "names, X,Y,... vectors, NAME=X,Y, or 4, 6, 8 or knight", set_steps},
  {"terms", "N", kOne, kSeries, "Walks", "how many values of n (default 10)", [](Request& r, Text v) { r.series.terms = parse_unsigned(v); }},
  {"offset", "N", kOne, kSeries, "Walks", "the first n (default 0)", [](Request& r, Text v) { r.series.offset = parse_unsigned(v); }},
  {"start", "X,Y", kOne, kSeries, "Walks", "where walks start (default: the origin)", [](Request& r, Text v) { r.series.start = parse_point(v); }},
  {"goal", "X,Y", kOne, kSeries, "Walks", "linear in n, and in k for a triangle; * is free", [](Request& r, Text v) { r.series.goal = v; }},
  {"length", "L", kOne, kSeries, "Walks", "the number of steps, linear in n and k", [](Request& r, Text v) { r.series.length = v; }},
  {"within", "EXPR", kMany, kSeries, "Walks", "holds wherever a walk stands, such as \"0<=y<=x\"", [](Request& r, Text v) { r.series.within.emplace_back(v); }},
  {"self-avoiding", "", kFlag, kSeries, "Walks", "keep the walks that stand on no point twice", [](Request& r, Text) { r.series.self_avoiding = true; }},
  {"tally", "EXPR", kOne, kSeries, "Question", "a triangle, whose k is the sum of this over a walk's steps", [](Request& r, Text v) { r.series.tally = v; }},
  {"total", "EXPR", kOne, kSeries, "Question", "that sum, added up over all the walks", [](Request& r, Text v) { r.series.total = v; }},
  {"k", "A..B", kOne, kSeries, "Question", "the range of a triangle's rows, linear in n", [](Request& r, Text v) { r.series.k = v; }},
  {"flat", "", kFlag, kSeries, "Question", "print a triangle as a b-file, one term a line", [](Request& r, Text) { r.flat = true; }},
  {"sample", "N", kOne, kSeries, "Question", "N walks of the last term, drawn uniformly", [](Request& r, Text v) { r.sample = parse_unsigned(v); }},
  {"seed", "S", kOne, kSeries, "Question", "the seed of --sample", [](Request& r, Text v) { r.seed = parse_unsigned(v); }},
  {"output", "FILE", kOne, kSeries, "Question", "also draw the samples, as .png or .svg", [](Request& r, Text v) { r.output = v; }},
  {"allow", "EXPR", kMany, kSeries, "Expressions", "make a step only if this holds, such as \"dy != 0 or y > 0\"", [](Request& r, Text v) { r.series.allow.emplace_back(v); }},
  {"accept", "EXPR", kMany, kSeries, "Expressions", "holds where a walk ends", [](Request& r, Text v) { r.series.accept.emplace_back(v); }},
  {"track", "TRACKER", kMany, kSeries, "Expressions", "carry a number along the walk, such as \"top = 0 -> max(top, y)\"", [](Request& r, Text v) { r.series.track.emplace_back(v); }},
  {"weight", "EXPR", kOne, kSeries, "Expressions", "a walk counts as the product of this over its steps", [](Request& r, Text v) { r.series.weight = v; }},
  {"slide", "", kFlag, kSeries, "Walks", "a step may go any whole multiple", [](Request& r, Text) { r.series.slide = true; }},

  {"terms", "N", kOne, kGuess, "Question", "print N terms by the recurrence, as a b-file", [](Request& r, Text v) { r.terms = parse_unsigned(v); }},
  {"offset", "N", kOne, kGuess, "Question", "the first n of a plain list (default 0)", [](Request& r, Text v) { r.first_n = parse_signed(v); }},

  {"size", "ROWSxCOLS", kOne, kGrids, "Grid", "an empty grid instead of a file", [](Request& r, Text v) { r.empty_grid = parse_size(v); }},
  {"rule", "RULE", kOne, kGrids, "Grid", "what the cells say (default: open)", [](Request& r, Text v) { r.problem.rule = one_of<Rule>(v, rule_names()); }, rule_names},
  {"wall-chars", "CHARS", kOne, kGrids, "Grid", "these characters are walls, and all others free", [](Request& r, Text v) { r.problem.wall_chars = v; }},
  {"threshold", "T", kOne, kGrids, "Grid", "cells below T are walls; 8-bit images run from 0 to 255", [](Request& r, Text v) { r.problem.threshold = parse_level(v); }},
  {"values", "VALUES", kMany, kGrids, "Grid", "the numbers that characters stand for, such as \"S=0 X=wall a..z=0..25\"",
   [](Request& r, Text v) { std::ranges::copy(parse_values(v), std::back_inserter(r.problem.values)); }},
  {"legend", "LEGEND", kOne, kGrids, "Grid", "what arrows mean, such as \".=S ^=SW,SE\"", [](Request& r, Text v) { r.problem.legend = parse_legend(v); }},
  {"by", "D", kOne, kGrids, "Grid", "heights change by exactly D", [](Request& r, Text v) { r.problem.by = parse_level(v); }},
  {"digits", "", kFlag, kGrids, "Grid", "each digit is a cell, and . a wall", [](Request& r, Text) { r.problem.digits = true; }},
  {"ragged", "", kFlag, kGrids, "Grid", "rows may differ in length", [](Request& r, Text) { r.problem.ragged = true; }},
  {"skip", "N", kOne, kGrids, "Grid", "the first N lines are not the grid", [](Request& r, Text v) { r.problem.skip = parse_unsigned(v); }},
  {"header", "", kFlag, kGrids, "Grid", "the first line is a size line, or names the columns of a labelled table", [](Request& r, Text) { set_either(r.problem.header, true, "--no-header"); }},
  {"no-header", "", kFlag, kGrids, "Grid", "the first line is a row", [](Request& r, Text) { set_either(r.problem.header, false, "--header"); }},

  {"start", "CELLS", kMany, kGrids, "Cells", "ROW,COL, all, row:R, col:C, value:V, where:EXPR, highest, lowest or @FILE",
   [](Request& r, Text v) { add_cells(r, r.problem.starts, v, true); }},
  {"goal", "CELLS", kMany, kGrids, "Cells", "as --start (default: the last cell)", [](Request& r, Text v) { add_cells(r, r.problem.goals, v, true); }},
  {"wall", "CELLS", kMany, kGrids, "Cells", "as --start", [](Request& r, Text v) { add_cells(r, r.problem.walls, v, false); }},
  {"via", "CELL", kMany, kGrids, "Cells", "must be stood on, in any order", add_vias},
  {"close", "CELL:CELL", kMany, kGrids, "Cells", "no move between these, either way", add_closed},
  {"stop-at-goal", "", kFlag, kGrids, "Cells", "a path ends on its first goal", [](Request& r, Text) { r.problem.stop_at_goal = true; }},
  {"one-based", "", kFlag, kGrids, "Cells", "rows and columns count from 1", [](Request& r, Text) { r.problem.one_based = true; }},

  {"moves", "MOVES", kOne, kGrids, "Moves", "names (E,S,SE), DROW,DCOL pairs, or 4, 8, 16, 32, 64 or knight", set_moves},
  {"slide", "", kFlag, kGrids, "Moves", "a move may go any whole multiple, over free cells", [](Request& r, Text) { r.problem.slide = true; }},
  {"wrap", "rows|cols", Option::Takes::optional, kGrids, "Moves", "a move off one edge comes in at the other; --wrap=rows joins only the top and the bottom", set_wrap},
  {"cut-corners", "", kFlag, kGrids, "Moves", "a diagonal step may pass a wall's corner",
   [](Request& r, Text) { set_either(r.problem.cut_corners, true, "--no-cut-corners"); }},
  {"no-cut-corners", "", kFlag, kGrids, "Moves", "it may not", [](Request& r, Text) { set_either(r.problem.cut_corners, false, "--cut-corners"); }},
  {"length", "L|A..B", kOne, kGrids, "Moves", "the number of moves", [](Request& r, Text v) { r.problem.length = parse_lengths(v); }},
  {"self-avoiding", "", kFlag, kGrids, "Moves", "keep the paths that stand on no cell twice", [](Request& r, Text) { r.problem.self_avoiding = true; }},
  {"hamiltonian", "", kFlag, kGrids, "Moves", "or on every free cell exactly once", [](Request& r, Text) { r.problem.hamiltonian = true; }},
  {"cycles", "", kFlag, kGrids, "Moves", "take rings instead, each once", [](Request& r, Text) { r.problem.cycles = true; }},
  {"shortest", "", kFlag, kGrids, "Moves", "keep each start's best paths", [](Request& r, Text) { r.problem.shortest = true; }},
  {"longest", "", kFlag, kGrids, "Moves", "or those of the greatest metric", [](Request& r, Text) { r.problem.longest = true; }},
  {"overall", "", kFlag, kGrids, "Moves", "and of those only the best", [](Request& r, Text) { r.problem.overall = true; }},
  {"metric", "METRIC", kOne, kGrids, "Moves", "what is best (default: length)",
   [](Request& r, Text v) { r.problem.metric = one_of<Metric>(v, metric_names()); }, metric_names},
  {"cost", "EXPR", kOne, kGrids, "Moves", "the metric is the sum of this over the moves", [](Request& r, Text v) { r.problem.cost = v; }},
  {"bottleneck", "", kFlag, kGrids, "Moves", "the metric is the worst move or cell, not the sum", [](Request& r, Text) { r.problem.bottleneck = true; }},

  {"allow", "EXPR", kMany, kGrids, "Expressions", "make a move only if this holds, such as \"cell <= prev + 1\"", [](Request& r, Text v) { r.problem.allow.emplace_back(v); }},
  {"within", "EXPR", kMany, kGrids, "Expressions", "holds wherever a path stands, such as \"row <= col\"", [](Request& r, Text v) { r.problem.within.emplace_back(v); }},
  {"accept", "EXPR", kMany, kGrids, "Expressions", "holds where a path ends", [](Request& r, Text v) { r.problem.accept.emplace_back(v); }},
  {"track", "TRACKER", kMany, kGrids, "Expressions", "carry a number along the path, such as \"s = cell -> s + cell\"", [](Request& r, Text v) { r.problem.track.emplace_back(v); }},
  {"weight", "EXPR", kOne, kGrids, "Expressions", "a path counts as the product of this over its moves", [](Request& r, Text v) { r.problem.weight = v; }},

  {"turn-gap", "K", kOne, kGrids | kSeries, "Turns", "at least K moves between two turns", [](Request& r, Text v) { turns_of(r).gap = parse_unsigned(v); }},
  {"max-turns", "K", kOne, kGrids | kSeries, "Turns", "at most K turns", [](Request& r, Text v) { turns_of(r).max_turns = parse_unsigned(v); }},
  {"max-run", "K", kOne, kGrids | kSeries, "Turns", "at most K equal moves in a row", [](Request& r, Text v) { turns_of(r).max_run = parse_unsigned(v); }},
  {"forbid", "MOVES", kMany, kGrids | kSeries, "Turns", "never these moves in a row", [](Request& r, Text v) { turns_of(r).forbid_names.push_back({std::string(v)}); }},
  {"heading", "MOVE", kOne, kGrids | kSeries, "Turns", "as if this move had come first", [](Request& r, Text v) { turns_of(r).heading_name = v; }},

  {"mod", "M", kOne, kAll, "Numbers", "count modulo M, from 1 to 2^64", [](Request& r, Text v) { set_arithmetic(r, Arithmetic::modulo(parse_whole(v))); }},
  {"exact", "", kFlag, kAll, "Numbers", "count exactly", [](Request& r, Text) { set_arithmetic(r, Arithmetic::exact()); }},
  {"approx", "", kFlag, kAll, "Numbers", "count to within 1e-9, relative", [](Request& r, Text) { set_arithmetic(r, Arithmetic::approximate()); }},

  {"threads", "N", kOne, kAll | kGuess, "Running", "use at most N threads", set_threads},
  {"max-memory", "SIZE", kOne, kAll | kGuess, "Running", "refuse jobs that need more, such as 2GB", [](Request& r, Text v) { r.runtime.max_memory = parse_bytes(v); }},
  {"force", "", kFlag, kAll | kGuess, "Running", "allow jobs of more than a day", [](Request& r, Text) { r.runtime.force = true; }},
  {"engine", "NAME", kOne, kAll, "Running", "force an engine", [](Request& r, Text v) { r.runtime.engine = one_of<Engine>(v, engine_names()); }, engine_names},
});
// clang-format on

}  // namespace

std::span<const Option> options() { return kOptions; }

Error naming(const Option& option, const Error& error) {
  if (Text(error.what()).starts_with("--")) return error;
  return {error.kind(), join("--", option.name, ": ", error.what())};
}

void set_option(Request& request, const Option& option, std::string_view value) {
  try {
    option.apply(request, value);
  } catch (const Error& error) {
    throw naming(option, error);
  }
}

}  // namespace gridpaths
