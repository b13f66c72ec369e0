#include "engine/formula/formula.hpp"

#include <algorithm>

#include "engine/formula/counter.hpp"
#include "plan/crop.hpp"
#include "plan/planner.hpp"

namespace gridpaths {
namespace {

using Ends = Formula::Ends;
using Setting = Formula::Setting;

/// Two moves in different directions, and perhaps their sum.
bool take_moves(std::vector<Move> moves, Setting& setting) {
  std::ranges::sort(moves, {}, [](Move move) { return move.down + move.right; });
  if (moves.size() < 2 || moves.size() > 3 || cross(moves[0], moves[1]) == 0) return false;
  setting.first = moves[0];
  setting.second = moves[1];
  setting.with_sum = moves.size() == 3;
  return std::ranges::all_of(moves, [](Move move) { return move.down >= 0 && move.right >= 0; }) &&
         (!setting.with_sum || moves[2] == Move{moves[0].down + moves[1].down, moves[0].right + moves[1].right});
}

template <class Mirror>
std::optional<Ends> ends_of(const Selection& selection, const Shape& shape, Mirror mirror) {
  Ends ends{.last = {shape.rows - 1, shape.cols - 1}};
  if (selection.by_value()) return std::nullopt;
  if (selection.all) return ends;
  for (const Cell cell : selection.cells) ends.cells.push_back(mirror(cell));
  if (selection.only_cells()) return ends;
  if (selection.rows.size() + selection.cols.size() != 1 || !ends.cells.empty()) return std::nullopt;
  if (!selection.rows.empty()) ends.first.row = ends.last.row = mirror(Cell{selection.rows[0], 0}).row;
  if (!selection.cols.empty()) ends.first.col = ends.last.col = mirror(Cell{0, selection.cols[0]}).col;
  return ends;
}

}  // namespace

std::optional<std::pair<uint64_t, uint64_t>> Setting::moves_between(Cell from, Cell to) const {
  const Move way = to - from;
  if (way.down < 0 || way.right < 0) return std::nullopt;
  if (first.down + first.right + second.down + second.right == 2) return std::pair(way.down, way.right);
  const Int128 area = cross(first, second);
  const Int128 a = Int128{way.down} * second.right - Int128{way.right} * second.down,
               b = Int128{first.down} * way.right - Int128{first.right} * way.down;
  if (a % area != 0 || b % area != 0 || a / area < 0 || b / area < 0) return std::nullopt;
  return std::pair(static_cast<uint64_t>(a / area), static_cast<uint64_t>(b / area));
}

std::optional<Formula> Formula::of(const Model& model, const Arithmetic& arithmetic) {
  const Problem& problem = model.problem;
  const Shape& shape = model.shape();
  const Turns& turns = problem.turns;
  if (problem.slide || !has_movable_cells(model) || !model.walls.only_cells() || turns.max_run ||
      !turns.forbid.empty() || !turns.forbid_names.empty())
    return std::nullopt;
  std::vector<Move> moves = model.rule->moves;
  const bool up = std::ranges::any_of(moves, [](Move move) { return move.down < 0; }),
             left = std::ranges::any_of(moves, [](Move move) { return move.right < 0; });
  const auto mirror = [&](Cell cell) {
    return Cell{up ? shape.rows - 1 - cell.row : cell.row, left ? shape.cols - 1 - cell.col : cell.col};
  };
  for (Move& move : moves) move = {up ? -move.down : move.down, left ? -move.right : move.right};

  Setting setting{.gap = std::max<uint64_t>(1, turns.gap), .max_turns = turns.max_turns, .lengths = model.lengths};
  const std::optional<Ends> starts = ends_of(model.starts, shape, mirror), goals = ends_of(model.goals, shape, mirror);
  if (!take_moves(moves, setting) || !starts || !goals || (problem.stop_at_goal && goals->cells.size() != 1))
    return std::nullopt;
  for (const Cell wall : model.walls.cells) setting.obstacles.push_back({mirror(wall), mirror(wall)});
  for (const auto& [from, to] : model.closed) {
    if (std::ranges::find(moves, mirror(to) - mirror(from)) != moves.end())
      setting.obstacles.push_back({mirror(from), mirror(to)});
  }
  std::ranges::sort(setting.obstacles);
  for (const Cell via : model.vias) setting.stops.push_back({{mirror(via)}});
  std::ranges::sort(setting.stops, {}, [](const Ends& via) { return via.cells[0]; });
  setting.stops.insert(setting.stops.begin(), *starts);
  setting.stops.push_back(*goals);

  const bool rectangle = starts->cells.empty() || goals->cells.empty();
  const bool one_piece = setting.obstacles.empty() && model.vias.empty() && !rectangle;
  const bool unit_moves =
      moves.size() == 2 && dot(setting.first, setting.first) + dot(setting.second, setting.second) == 2;
  if ((setting.limits_turns() && (!one_piece || setting.with_sum || turns.heading || turns.heading_name)) ||
      (setting.lengths && !one_piece) || (rectangle && !unit_moves) ||
      (starts->cells.empty() && goals->cells.empty() && model.vias.empty()) ||
      (!model.cut_corners && !model.walls.cells.empty() && std::ranges::any_of(moves, is_diagonal_step))) {
    return std::nullopt;
  }
  return Formula(std::move(setting), arithmetic, shape);
}

Formula::Formula(Setting setting, const Arithmetic& arithmetic, const Shape& shape)
    : setting_(std::move(setting)), wanted_(arithmetic), used_(arithmetic) {
  const Ends &starts = setting_.stops.front(), &goals = setting_.stops.back();
  if (with_ring(arithmetic, []<class Ring>(const Ring& /*ring*/) { return !Subtracts<Ring>; }) &&
      (!setting_.obstacles.empty() || starts.cells.empty() || goals.cells.empty()))
    used_ = {};
  Cell first = starts.cells.empty() ? starts.first : Cell{shape.rows, shape.cols},
       last = goals.cells.empty() ? goals.last : Cell{};
  for (const Cell cell : starts.cells) first = {std::min(first.row, cell.row), std::min(first.col, cell.col)};
  for (const Cell cell : goals.cells) last = {std::max(last.row, cell.row), std::max(last.col, cell.col)};
  const auto in_the_way = [&](Cell cell) {
    return cell.row >= first.row && cell.col >= first.col && cell.row <= last.row && cell.col <= last.col;
  };
  std::erase_if(setting_.obstacles,
                [&](const Obstacle& obstacle) { return !in_the_way(obstacle.entry) || !in_the_way(obstacle.exit); });
  if (!std::all_of(setting_.stops.begin() + 1, setting_.stops.end() - 1,
                   [&](const Ends& via) { return in_the_way(via.cells[0]); })) {
    setting_.stops = {{{{1, 1}}}, {{{0, 0}}}};
    setting_.obstacles.clear();
    return;
  }

  const uint64_t down = std::max<int64_t>(0, last.row - first.row) + 1,
                 right = std::max<int64_t>(0, last.col - first.col) + 1;
  const bool along_axes =
      setting_.first.down * setting_.first.right == 0 && setting_.second.down * setting_.second.right == 0;
  use_ = {down + right, along_axes ? std::min(down, right) : (down + right) / 2};
  const auto obstacles = static_cast<double>(setting_.obstacles.size()),
             vias = static_cast<double>(setting_.stops.size() - 2);
  const double from = starts.cells.empty() ? 4 : static_cast<double>(starts.cells.size()),
               to = goals.cells.empty() ? 4 : static_cast<double>(goals.cells.size());
  use_.calls = from * to + vias + obstacles * (from + to + vias + obstacles / 4);
  use_.neighbours = setting_.with_sum || setting_.limits_turns();
  if (setting_.limits_turns())
    use_.k = std::min(use_.k / setting_.gap, setting_.max_turns.value_or(UINT64_MAX) / 2) + 2;
  if (use_.neighbours) use_.calls *= static_cast<double>(use_.k) * (setting_.with_sum ? 2 : 8);
}

Offer<Fraction> Formula::offer(Job& job) const {
  const Cost cost = cost_of_binomials(use_, used_);
  const std::string_view reason = !setting_.obstacles.empty() ? "the few obstacles go by inclusion and exclusion"
                                                              : "paths on an empty grid are sums of binomials";
  const double kept =
      used_.kind == Arithmetic::Kind::exact ? 1 + static_cast<double>(setting_.obstacles.size()) / 16 : 1;
  return {reason,
          {cost.seconds, cost.bytes * kept},
          [formula = *this, &job] { return Fraction{formula.count(job)}; },
          Input::unread};
}

Number Formula::count(Job& job) const {
  const Number total = with_ring(used_, [&]<class Ring>(const Ring& ring) {
    return ring.number(Counter<Ring>(ring, setting_, use_, job).total());
  });
  return used_.kind == wanted_.kind ? total : as_number(std::get<mpz_class>(total), wanted_);
}

namespace {

Bid<Fraction> total(Task& task) {
  const std::optional<Formula> formula = Formula::of(task.model, task.arithmetic);
  return formula ? std::optional(formula->offer(task.job)) : std::nullopt;
}

}  // namespace

extern const EngineKind formula_engine{.name = Engine::formula, .total = total};

}  // namespace gridpaths
