#include "model/model.hpp"

#include <algorithm>
#include <numeric>

#include "base/message.hpp"
#include "base/sorted.hpp"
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
  if (problem.length && problem.length->least > problem.length->most)
    refuse_usage("--length A..B needs A to be at most B");
  if (problem.moves_need_sight && problem.wrap != Wrap::none)
    refuse_usage(
        "--moves 16, 32 and 64 need a line of sight, which does not go round an edge with --wrap; list the moves, as "
        "in --moves 8,knight");
  check_moves(problem.moves, problem.slide, "--moves");
  refuse_repeats(problem.moves, "--moves");
  for (const Arrow& arrow : problem.legend) refuse_repeats(arrow.moves, "--legend");
}

std::optional<uint64_t> longest_path_of(const Model& model) {
  const Shape& shape = model.shape();
  std::vector<Move> offsets;
  for (const Step& step : model.steps) {
    if (model.fits(step.offset)) offsets.push_back(step.offset);
  }
  const std::optional<Move> direction = common_direction(offsets);
  if (!direction && model.rule->descent == 0) return std::nullopt;
  long double longest = static_cast<long double>(shape.rows) * static_cast<long double>(shape.cols) - 1;
  if (direction) {
    int64_t least = INT64_MAX;
    for (const Move offset : offsets) least = std::min(least, dot(*direction, offset));
    const auto across = [](int64_t weight, int64_t side) {
      return static_cast<long double>(std::abs(weight)) * static_cast<long double>(side - 1);
    };
    longest = std::min(longest, (across(direction->down, shape.rows) + across(direction->right, shape.cols)) /
                                    static_cast<long double>(least));
  }
  return static_cast<uint64_t>(std::min<long double>(longest, UINT64_MAX - 1));
}

/// Fixed steps pay only in the vector engines.
bool prefers_scaled(const Model& model) {
  const Problem& problem = model.problem;
  if (const std::optional<Engine> engine = model.job.runtime().engine)
    return engine == Engine::scan || engine == Engine::wave;
  const bool stateless = !restricts(problem.turns) && problem.vias.empty() && !problem.length;
  return stateless && (seeks_best(problem) || model.is_thin());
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
  keeps_values = has_costs(problem);

  walls = Selection(problem.walls, numbering, "--wall", *rule);
  starts = Selection(problem.starts, numbering, "--start", *rule);
  goals = Selection(problem.goals, numbering, "--goal", *rule);
  if (problem.starts.empty()) starts.cells = {{0, 0}};
  if (problem.goals.empty())
    goals.cells = {{shape().rows - 1, std::max<int64_t>(0, shape().length_of(shape().rows - 1) - 1)}};
  for (Selection* const selection : {&walls, &starts, &goals}) selection->find_extremes(*source, *rule, walls, job);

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

  steps = rule->steps;
  if (problem.slide && problem.stop_at_goal) steps.insert(steps.end(), rule->steps.begin(), rule->steps.end());
  longest_path = longest_path_of(*this);
  layout = {static_cast<int>(steps.size()),
            static_cast<int>(longest_path ? std::min<size_t>(vias.size(), 1) : vias.size())};
  lengths = problem.length;
  if (lengths && ends_settle_length(*this, *lengths)) lengths.reset();
  if (lengths && longest_path && lengths->most >= *longest_path) {
    lengths = lengths->least == 0
                  ? std::nullopt
                  : std::optional(Lengths{std::min(lengths->least, *longest_path + 1), *longest_path + 1});
  }
}

Automaton Model::automaton() const {
  const bool stays = std::ranges::find(rule->moves, Move{}) != rule->moves.end();
  const TurnAutomaton turns(problem.turns, rule->moves, stays ? UINT64_MAX : std::max(shape().rows, shape().cols),
                            lengths ? lengths->most : longest_path.value_or(UINT64_MAX));
  Automaton automaton = build_automaton({.turns = turns,
                                         .steps = rule->steps,
                                         .layout = layout,
                                         .slide = problem.slide,
                                         .sliding_bits = static_cast<int>(steps.size() - rule->steps.size()),
                                         .vias = vias.size(),
                                         .vias_counted = longest_path.has_value()});
  std::erase_if(automaton.links, [&](const Link& link) { return !fits(link.offset); });
  automaton.index();
  return automaton;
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
