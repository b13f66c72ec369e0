#include "plan/crop.hpp"

#include <algorithm>

#include "base/wide.hpp"
#include "model/moves.hpp"

namespace gridpaths {
namespace {

/// Rows, or columns, both ends included.
struct Interval {
  Int128 first, last;
};

Interval span_of(const Selection& ends, bool rows, int64_t side) {
  if (ends.all || !(rows ? ends.cols : ends.rows).empty()) return {0, side - 1};
  std::vector<int64_t> lines = rows ? ends.rows : ends.cols;
  for (const Cell cell : ends.cells) lines.push_back(rows ? cell.row : cell.col);
  const auto [first, last] = std::ranges::minmax(lines);
  return {first, last};
}

/// The rows, or the columns, on which a path can stand.
Interval visited(const Model& model, bool rows) {
  const int64_t side = rows ? model.shape().rows : model.shape().cols;
  const bool bounded = model.problem.length && !model.problem.slide;
  const Int128 moves = bounded ? std::min<uint64_t>(model.problem.length->most, side) : side;
  Int128 back = 0;
  Int128 on = 0;
  for (const Step& step : model.steps) {
    const Int128 far = moves * (rows ? step.offset.down : step.offset.right);
    back = std::max(back, -far);
    on = std::max(on, far);
  }
  const Interval starts = span_of(model.starts, rows, side);
  const Interval goals = span_of(model.goals, rows, side);
  return {std::max({Int128{0}, starts.first - back, goals.first - on}),
          std::min({Int128{side - 1}, starts.last + on, goals.last + back})};
}

}  // namespace

bool has_only_named_cells(const Model& model) {
  return model.shape().kind == Shape::Kind::empty && !model.starts.by_value() && !model.goals.by_value() &&
         !model.walls.by_value() && !has_expressions(model.problem) && !model.problem.moves_need_sight;
}

bool has_movable_cells(const Model& model) {
  const Problem& problem = model.problem;
  return has_only_named_cells(model) && problem.wrap == Wrap::none && !problem.hamiltonian && !problem.cycles;
}

Problem with_cells_moved(const Model& model, const std::function<Cell(Cell)>& move) {
  const auto moved = [&](const Selection& selection) {
    std::vector<Cells> list;
    if (selection.all) list.push_back(Cells::all());
    for (const Cell cell : selection.cells) list.push_back({Cells::Kind::cell, move(cell)});
    for (const int64_t row : selection.rows) list.push_back(Cells::row(move({row, 0}).row));
    for (const int64_t col : selection.cols) list.push_back(Cells::col(move({0, col}).col));
    return list;
  };
  Problem problem = model.problem;
  problem.one_based = false;
  problem.starts = moved(model.starts);
  problem.goals = moved(model.goals);
  problem.walls = moved(model.walls);
  problem.vias.clear();
  for (const Cell via : model.vias) problem.vias.push_back(move(via));
  problem.closed.clear();
  for (const auto& [from, to] : model.closed) problem.closed.emplace_back(move(from), move(to));
  return problem;
}

std::optional<Cropped> crop(const Model& model) {
  // Below this, a second model costs more than it saves.
  constexpr double kFewCells = 1000;
  if (model.shape().cells() < kFewCells || !has_movable_cells(model)) return std::nullopt;
  const Interval rows = visited(model, true);
  const Interval cols = visited(model, false);
  const Move first{static_cast<int64_t>(rows.first), static_cast<int64_t>(cols.first)};
  const auto height = static_cast<int64_t>(std::max<Int128>(1, rows.last - rows.first + 1));
  const auto width = static_cast<int64_t>(std::max<Int128>(1, cols.last - cols.first + 1));
  if (2 * static_cast<double>(height) * static_cast<double>(width) > model.shape().cells()) return std::nullopt;

  Problem problem = with_cells_moved(model, [&](Cell cell) { return cell + -first; });
  const auto outside = [&](const Cells& cells) {
    const bool row = cells.at.row < 0 || cells.at.row >= height;
    const bool col = cells.at.col < 0 || cells.at.col >= width;
    return (row && cells.kind != Cells::Kind::col) || (col && cells.kind != Cells::Kind::row);
  };
  const auto cell_outside = [&](Cell cell) { return outside({Cells::Kind::cell, cell}); };
  for (std::vector<Cells>* const list : {&problem.starts, &problem.goals, &problem.walls})
    std::erase_if(*list, outside);
  std::erase_if(problem.closed,
                [&](const auto& ends) { return cell_outside(ends.first) || cell_outside(ends.second); });
  const bool misses_via = std::erase_if(problem.vias, cell_outside) != 0;
  // Where no path is left, the grid becomes one wall.
  if (misses_via || problem.starts.empty() || problem.goals.empty() || rows.last < rows.first ||
      cols.last < cols.first) {
    problem.starts = problem.goals = problem.walls = {Cells::all()};
    problem.vias.clear();
    problem.closed.clear();
    return Cropped{Grid::empty(1, 1), std::move(problem), {}};
  }
  return Cropped{Grid::empty(height, width), std::move(problem), model.numbering.shown(Cell{} + first)};
}

}  // namespace gridpaths
