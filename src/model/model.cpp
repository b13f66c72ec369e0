#include "model/model.hpp"

#include <algorithm>
#include <numeric>

#include "base/message.hpp"
#include "base/sorted.hpp"
#include "base/text.hpp"
#include "base/wide.hpp"
#include "model/avoidance.hpp"
#include "model/grid_host.hpp"
#include "model/moves.hpp"
#include "model/objective.hpp"

namespace gridpaths {
namespace {

std::string cost_option(const Problem& problem) {
  return problem.metric == Metric::cost ? "--metric cost" : "--metric friction";
}

void refuse_repeats(std::vector<Move> moves, std::string_view option) {
  std::ranges::sort(moves);
  if (const auto twice = std::ranges::adjacent_find(moves); twice != moves.end()) {
    refuse_usage(option, ": the move ", move_text(*twice), " is listed twice");
  }
}

/// Two moves may share an offset if their names tell them apart.
void check_names(const Problem& problem) {
  const std::vector<std::string>& names = problem.move_names;
  if (!names.empty() && names.size() != problem.moves.size())
    refuse_usage("--moves: give as many names as moves, or none");
  std::vector<Move> unnamed;
  for (size_t move = 0; move < problem.moves.size(); ++move) {
    const std::string name = names.empty() ? "" : names[move];
    if (name.empty()) unnamed.push_back(problem.moves[move]);
    const auto in_a_word = [](char c) { return is_letter(c) || is_digit(c) || c == '_'; };
    if (!name.empty() && (!is_letter(name[0]) || !std::ranges::all_of(name, in_a_word)))
      refuse_usage("--moves: ", in_quotes(name), " is no name; use letters, and then digits");
    if (!name.empty() && std::ranges::count(names, name) > 1)
      refuse_usage("--moves: the name ", in_quotes(name), " is given twice");
  }
  refuse_repeats(std::move(unnamed), "--moves");
}

void check_options(const Problem& problem) {
  const auto only_with = [&](bool given, std::string_view option, bool suits, std::string_view rules) {
    if (given && !suits)
      refuse_usage(option, " has no meaning with --rule ", kind_of(problem).name, "; it needs --rule ", rules);
  };
  const bool open = problem.rule == Rule::open, arrows = problem.rule == Rule::arrows;
  only_with(problem.slide, "--slide", has_open_moves(problem), "open or numbers");
  only_with(problem.wall_chars.has_value(), "--wall-chars", open, "open");
  only_with(problem.threshold.has_value(), "--threshold", has_open_moves(problem), "open or numbers");
  only_with(!problem.legend.empty(), "--legend", arrows, "arrows");
  only_with(problem.by.has_value(), "--by", problem.rule == Rule::downhill || problem.rule == Rule::uphill,
            "downhill or uphill");
  if (arrows && !problem.moves.empty())
    refuse_usage("--moves has no meaning with --rule arrows, whose cells give the moves; use --legend");
  if (problem.by && !(*problem.by > 0)) refuse_usage("--by must be above 0; --rule says whether moves go up or down");
  if (problem.wall_chars && (problem.threshold || has_costs(problem))) {
    refuse_usage("--wall-chars has no meaning with ", problem.threshold ? "--threshold" : cost_option(problem),
                 "; use --wall value:V");
  }
  check_objective(problem);
  check_cycles(problem);
  if (problem.length && problem.length->least > problem.length->most)
    refuse_usage("--length A..B needs A to be at most B");
  if (problem.moves_need_sight && problem.wrap != Wrap::none)
    refuse_usage(
        "--moves 16, 32 and 64 need a line of sight, which does not go round an edge with --wrap; list the moves, as "
        "in --moves 8,knight");
  check_moves(problem.moves, problem.slide, "--moves");
  check_names(problem);
  for (const Arrow& arrow : problem.legend) refuse_repeats(arrow.moves, "--legend");
}

std::optional<uint64_t> longest_path_of(const Model& model) {
  const Shape& shape = model.shape();
  if (model.rule->scaled && model.problem.wrap != Wrap::none) return std::nullopt;
  std::vector<Move> offsets;
  for (const Step& step : model.steps) {
    if (model.fits(step.offset)) offsets.push_back(step.offset);
  }
  const std::optional<Move> direction = common_direction(offsets);
  if (!direction && model.rule->descent == 0) return std::nullopt;
  Int128 longest = Int128{shape.rows} * shape.cols - 1;
  if (direction) {
    int64_t least = INT64_MAX;
    for (const Move offset : offsets) least = std::min(least, dot(*direction, offset));
    const auto across = [](int64_t weight, int64_t side) { return Int128{std::abs(weight)} * (side - 1); };
    longest = std::min(longest, (across(direction->down, shape.rows) + across(direction->right, shape.cols)) / least);
  }
  return static_cast<uint64_t>(std::min<Int128>(longest, UINT64_MAX - 1));
}

/// Fixed steps pay only in the vector engines.
bool prefers_scaled(const Model& model) {
  const Problem& problem = model.problem;
  const bool searches = seeks_best(problem) || avoids_cells(problem) || !problem.track.empty();
  if (problem.wrap != Wrap::none || (searches && has_expressions(problem))) return true;
  if (const std::optional<Engine> engine = model.job.runtime().engine)
    return engine == Engine::scan || engine == Engine::wave;
  const bool stateless =
      !restricts(problem.turns) && problem.vias.empty() && !problem.length && !has_expressions(problem);
  return stateless && (seeks_least(problem) || (model.is_thin() && !problem.longest));
}

/// A step that wraps has a fixed offset from the cells near the edge, and another from the rest.
std::vector<Step> wrapped_steps(const Model& model) {
  std::vector<Step> steps;
  for (size_t exit = 0; exit < model.rule->steps.size(); ++exit) {
    const Step& step = model.rule->steps[exit];
    const Move least = model.rule->scaled ? step.offset : model.wrapped(Cell{} + step.offset) - Cell{};
    const bool wraps_rows = model.wraps_rows() && !model.rule->scaled && least.down != 0;
    const bool wraps_cols = model.wraps_cols() && !model.rule->scaled && least.right != 0;
    for (int64_t up = 0; up <= (wraps_rows ? 1 : 0); ++up) {
      for (int64_t left = 0; left <= (wraps_cols ? 1 : 0); ++left)
        steps.push_back({least - Move{up * model.shape().rows, left * model.shape().cols}, step.move, step.way, exit});
    }
  }
  return steps;
}

/// Where every step advances equally in some direction, a path's ends give its length.
bool ends_settle_length(const Model& model, Lengths lengths) {
  if (model.problem.slide || model.rule->scaled || model.steps.empty() || !model.starts.only_cells() ||
      !model.goals.only_cells() || model.shape().cells() > 1e18)
    return false;
  return std::ranges::any_of(eight_moves(), [&](Move direction) {
    const int64_t stride = dot(direction, model.steps[0].offset);
    if (stride <= 0 ||
        !std::ranges::all_of(model.steps, [&](const Step& step) { return dot(direction, step.offset) == stride; }))
      return false;
    const auto level = [&](Cell cell) { return dot(direction, cell - Cell{}); };
    const auto [first_start, last_start] = std::ranges::minmax(model.starts.cells, {}, level);
    const auto [first_goal, last_goal] = std::ranges::minmax(model.goals.cells, {}, level);
    const auto moves = [&](Cell from, Cell to) -> uint64_t {
      return std::max<int64_t>(0, level(to) - level(from)) / stride;
    };
    return moves(last_start, first_goal) >= lengths.least && moves(first_start, last_goal) <= lengths.most;
  });
}

}  // namespace

Model::Model(const Grid& grid, const Problem& given, bool thorough, Job& running) : problem(given), job(running) {
  check_options(problem);
  source = open_source(grid, read_hints(problem), job);
  if (shape().kind == Shape::Kind::empty && (rule_of(problem) != Rule::open || has_costs(problem))) {
    refuse_usage("--size gives cells without arrows or numbers, so it has no meaning with ",
                 !problem.values.empty()      ? "--values"
                 : problem.rule != Rule::open ? join("--rule ", kind_of(problem).name)
                                              : cost_option(problem),
                 "; give a file");
  }
  rule = make_rule({problem, *source, job, thorough, prefers_scaled(*this)});
  numbering = {shape().rows, shape().cols, problem.one_based ? 1 : 0, {}, shape().row_lengths};
  cut_corners = problem.cut_corners.value_or(!seeks_least(problem) || !has_open_moves(problem));

  walls = Selection(problem.walls, numbering, "--wall", *rule);
  starts = Selection(problem.starts, numbering, "--start", *rule);
  goals = Selection(problem.goals, numbering, "--goal", *rule);
  if (problem.cycles) starts.all = goals.all = true;
  if (problem.starts.empty() && !problem.cycles) starts.cells = {{0, 0}};
  if (problem.goals.empty() && !problem.cycles)
    goals.cells = {{shape().rows - 1, std::max<int64_t>(0, shape().length_of(shape().rows - 1) - 1)}};

  for (const Cell via : problem.vias) vias.push_back(numbering.resolve(via, true, "--via"));
  sort_distinct(vias);
  for (const auto& ends : problem.closed) {
    const Cell a = numbering.resolve(ends.first, false, "--close"),
               b = numbering.resolve(ends.second, false, "--close");
    const int64_t parts = std::gcd(a.row - b.row, a.col - b.col);
    for (const Move move : rule->moves) {
      const int64_t unit = std::gcd(move.down, move.right);
      if (!problem.slide || parts <= unit || parts % unit != 0) continue;
      if (const Move step{(a.row - b.row) / (parts / unit), (a.col - b.col) / (parts / unit)};
          step == move || step == -move) {
        refuse_usage("--close with --slide closes one step, to every slide that crosses it; ", numbering.text(a),
                     " and ", numbering.text(b), " are further apart");
      }
    }
    closed.insert(closed.end(), {{a, b}, {b, a}});
  }
  sort_distinct(closed);

  if (problem.wrap != Wrap::none && shape().cells() > kMostStoredCells)
    refuse_limit("--wrap takes at most 4e9 cells; use a smaller grid");
  steps = wrapped_steps(*this);
  first_steps = static_cast<int>(steps.size());
  for (int step = 0; problem.slide && problem.stop_at_goal && step < first_steps; ++step) steps.push_back(steps[step]);
  longest_path = longest_path_of(*this);
  layout = {static_cast<int>(steps.size()),
            static_cast<int>(longest_path ? std::min<size_t>(vias.size(), 1) : vias.size())};
  GridRules compiled(*this, !thorough);
  select_where(*this);
  for (Selection* const selection : {&walls, &starts, &goals}) selection->find_extremes(*source, *rule, walls, job);
  rules = std::move(compiled);
  const bool reads_values = rules.rest.reads(kCellSlot) || rules.rest.reads(kPrevSlot) || rules.rest.calls();
  keeps_values = has_costs(problem) || (reads_values && shape().kind != Shape::Kind::empty);
  lengths = problem.length;
  if (lengths && ends_settle_length(*this, *lengths)) lengths.reset();
  if (lengths && longest_path && lengths->most >= *longest_path) {
    lengths = lengths->least == 0
                  ? std::nullopt
                  : std::optional(Lengths{std::min(lengths->least, *longest_path + 1), *longest_path + 1});
  }
}

Automaton Model::automaton() const {
  const bool is_plain = rules.needs_state_space || !rules.table;
  Automaton automaton = build_automaton({.turns = is_plain ? TurnAutomaton(rule->moves.size()) : *rules.table,
                                         .steps = std::span(steps).first(first_steps),
                                         .layout = layout,
                                         .slide = problem.slide && !is_plain,
                                         .sliding_bits = layout.steps - first_steps,
                                         .vias = is_plain ? 0 : vias.size(),
                                         .vias_counted = longest_path.has_value()});
  std::erase_if(automaton.links, [&](const Link& link) { return !fits(link.offset); });
  automaton.index();
  return automaton;
}

Cell Model::wrapped(Cell cell) const {
  const auto inside = [](int64_t line, int64_t side) { return line % side + (line % side < 0 ? side : 0); };
  return {wraps_rows() ? inside(cell.row, shape().rows) : cell.row,
          wraps_cols() ? inside(cell.col, shape().cols) : cell.col};
}

int64_t Model::depth() const {
  int64_t depth = 0;
  for (const Step& step : steps) depth = std::max(depth, fits(step.offset) ? std::abs(step.offset.down) : 0);
  return depth;
}

void Model::finish_reading() const {
  starts.require_matches();
  goals.require_matches();
}

}  // namespace gridpaths
