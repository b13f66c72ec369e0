#include "query/backdrop.hpp"

#include <algorithm>
#include <cmath>

#include "base/message.hpp"
#include "model/graph.hpp"
#include "model/moves.hpp"

namespace gridpaths {
namespace {

constexpr int64_t kLongestLabelledSide = 48;
constexpr size_t kMostMarkers = 16;

/// The problem as its table was asked it, so that nothing is refused that was not before.
Problem as_posed(Problem problem, std::optional<TableOf> of) {
  const bool of_metrics = of == TableOf::distance || of == TableOf::detour;
  if (!problem.longest && (of_metrics || problem.overall || problem.metric || problem.cost)) problem.shortest = true;
  if (problem.cycles) return problem;
  // A flow may have had its ends from --pairs or --scenarios.
  if (of == TableOf::to_goal || (of == TableOf::flow && problem.starts.empty())) problem.starts.push_back(Cells::all());
  if (of == TableOf::from_start || of == TableOf::distance || (of == TableOf::flow && problem.goals.empty()))
    problem.goals.push_back(Cells::all());
  return problem;
}

Backdrop::Terrain terrain_of(const Model& model) {
  using Terrain = Backdrop::Terrain;
  if (model.shape().kind == Shape::Kind::empty) return Terrain::none;
  if (model.rule->descent != 0) return Terrain::heights;
  if (has_costs(model.problem)) return Terrain::costs;
  return rule_of(model.problem) == Rule::numbers ? Terrain::numbers : Terrain::none;
}

/// With `on_walls`, named cells count even there, where they show why there is no path.
std::vector<Cell> markers_of(const Selection& selection, const Graph& graph, int bit, bool on_walls) {
  if (selection.all) return {};
  std::vector<Cell> cells;
  if (on_walls && selection.only_cells()) {
    cells = selection.cells;
  } else {
    graph.masks.each_with(bit, 0, graph.cells(), [&](int64_t cell) {
      if (cells.size() <= kMostMarkers) cells.push_back(graph.cell_at(cell));
    });
  }
  return cells.size() > kMostMarkers ? std::vector<Cell>() : cells;
}

/// Free pixels that are nearer to the threshold than to the lightest stay grey.
void keep_lettering(const Graph& graph, double threshold, Backdrop& backdrop) {
  const double light = (graph.values.highest + threshold) / 2;
  for (int64_t cell = 0; cell < graph.cells(); ++cell) {
    if (backdrop.ground[cell] == Backdrop::Ground::free && graph.values.numbers[cell] < light)
      backdrop.ground[cell] = Backdrop::Ground::faint;
  }
}

void read_labels(const Model& model, Backdrop& backdrop) {
  const bool open = rule_of(model.problem) == Rule::open && !has_costs(model.problem);
  for_each_band(*model.source, backdrop.rows, model.job, [&](const Band& band) {
    const Band& written = band.written ? *band.written : band;
    for (int64_t cell = 0; cell < band.rows * band.cols; ++cell) {
      const Symbol symbol = written.at(cell / band.cols, cell % band.cols);
      const bool plain = backdrop.ground[backdrop.labels.size()] == Backdrop::Ground::wall ||
                         (open && (symbol.character == 0 || symbol.character == '.'));
      const bool rounded = written.type == Band::Type::real;
      backdrop.labels.push_back(plain ? "" : rounded ? rounded_text(symbol.number.rounded, 6) : symbol.text());
      std::vector<Move>& arrows = backdrop.arrows.emplace_back();
      for (size_t step = 0; model.problem.rule == Rule::arrows && !plain && step < model.rule->steps.size(); ++step) {
        if ((model.rule->read(symbol).exits >> step & 1) != 0) arrows.push_back(model.rule->steps[step].offset);
      }
    }
  });
}

/// The way from one cell of a path to the next, which may lead round an edge: the shortest that a move explains.
Move way_between(Cell from, Cell to, const Model& model) {
  const Move straight = to - from;
  const bool stretches = model.problem.slide || model.problem.rule == Rule::jump;
  const auto rank = [&](Move way) {
    const auto explains = [&](Move move) { return move == way || (stretches && same_direction(move, way)); };
    return std::pair(std::ranges::none_of(model.rule->moves, explains), std::hypot(way.down, way.right));
  };
  Move best = straight;
  for (const Move edges : eight_moves()) {
    if ((edges.down != 0 && !model.wraps_rows()) || (edges.right != 0 && !model.wraps_cols())) continue;
    const Move way{straight.down + edges.down * model.shape().rows, straight.right + edges.right * model.shape().cols};
    if (rank(way) < rank(best)) best = way;
  }
  return best;
}

std::vector<Path> lines_of(const Path& path, const Model& model) {
  std::vector<Path> lines(1);
  for (const Cell shown : path) {
    const Cell cell = model.numbering.resolve(shown, false, "the path");
    if (model.problem.wrap != Wrap::none && !lines.back().empty()) {
      const Cell from = lines.back().back();
      if (const Move way = way_between(from, cell, model); from + way != cell) {
        lines.back().push_back(from + way);
        lines.push_back({cell + -way});
      }
    }
    lines.back().push_back(cell);
  }
  return lines;
}

}  // namespace

Backdrop raster_backdrop(const Grid& grid, const Problem& problem, Job& job) {
  const std::unique_ptr<Source> source = open_source(grid, read_hints(problem), job);
  const Shape& shape = source->shape();
  Backdrop backdrop{shape.georeference};
  if (shape.kind == Shape::Kind::empty) return backdrop;
  for_each_band(*source, shape.rows, job, [&](const Band& band) {
    if (band.has_bytes() && !band.dot_is_wall) return;
    for (int64_t row = 0; row < band.rows; ++row) {
      for (int64_t col = 0; col < band.cols; ++col) {
        const int64_t cell = row * band.cols + col;
        if (band.type == Band::Type::real && !std::isnan(band.cells<double>()[cell])) continue;
        if (band.type == Band::Type::whole && band.cells<int32_t>()[cell] != Band::kNoData) continue;
        if (!band.at(row, col).is_no_data()) continue;
        backdrop.no_data.extend(shape.rows * shape.cols);
        backdrop.no_data[band.first * band.cols + cell] = 1;
      }
    }
  });
  return backdrop;
}

Backdrop picture_backdrop(const Grid& grid, const Problem& problem, std::optional<TableOf> of,
                          const std::vector<Path>& paths, Job& job) {
  const Problem posed = as_posed(problem, of);
  return with_model(grid, posed, job, [&](Model& model) {
    const Shape& shape = model.shape();
    Backdrop backdrop{.rows = shape.rows, .cols = shape.cols, .terrain = terrain_of(model)};
    const bool lettered =
        shape.kind == Shape::Kind::image && backdrop.terrain == Backdrop::Terrain::none && posed.threshold;
    if (lettered || backdrop.terrain != Backdrop::Terrain::none) model.keeps_values = true;
    Graph graph = build_graph(model, {});
    backdrop.ground.resize(graph.cells());
    for (int64_t cell = 0; cell < graph.cells(); ++cell)
      backdrop.ground[cell] =
          graph.masks.has(cell, graph.layout.free()) ? Backdrop::Ground::free : Backdrop::Ground::wall;
    if (!posed.cycles) {
      backdrop.starts = markers_of(model.starts, graph, graph.layout.start(), paths.empty() && !of);
      backdrop.goals = markers_of(model.goals, graph, graph.layout.goal(), paths.empty() && !of);
    }
    if (lettered) keep_lettering(graph, model.rule->threshold.rounded, backdrop);
    if (backdrop.terrain != Backdrop::Terrain::none) backdrop.numbers = std::move(graph.values.numbers);
    if (std::max(shape.rows, shape.cols) <= kLongestLabelledSide && shape.kind != Shape::Kind::empty)
      read_labels(model, backdrop);
    for (const Path& path : paths) backdrop.lines.push_back(lines_of(path, model));
    return backdrop;
  });
}

}  // namespace gridpaths
