#include "write/scene.hpp"

#include <algorithm>
#include <cmath>

#include "base/message.hpp"
#include "read/georeference.hpp"
#include "write/cell_values.hpp"

namespace gridpaths {
namespace {

constexpr int64_t kLongestLabelledSide = 48;
constexpr size_t kMostMarkers = 16;
// A linear ramp shows about two powers of ten, and shares further below the highest than this are of no interest.
constexpr double kLinearDecades = 2, kShareDecades = 6;

/// The figure's problem as its table was asked it, so that nothing is refused that was not before.
Problem as_posed(const Figure& figure) {
  Problem problem = figure.problem;
  const bool of_metrics = figure.table && holds_metrics(figure.table->of);
  if (!problem.longest && (of_metrics || problem.overall || problem.metric || problem.cost)) problem.shortest = true;
  if (figure.table && figure.table->of == TableOf::to_goal) problem.starts.push_back(Cells::all());
  if (figure.table && (figure.table->of == TableOf::from_start || figure.table->of == TableOf::distance))
    problem.goals.push_back(Cells::all());
  return problem;
}

}  // namespace

Scene::Scene(const Figure& figure, Job& job) : paths(figure.paths) {
  const Problem problem = as_posed(figure);
  with_model(figure.grid, problem, job, [&](const Model& model) {
    read_grid(model, figure);
    for (Path& path : paths) {
      for (Cell& cell : path) cell = model.numbering.resolve(cell, false, "the path");
    }
  });
  if (figure.table) shade(*figure.table, job);
}

void Scene::read_grid(const Model& model, const Figure& figure) {
  const Graph graph = build_graph(model, {});
  rows = graph.rows(), cols = graph.cols();
  shades.resize(graph.cells());
  for (int64_t cell = 0; cell < graph.cells(); ++cell)
    shades[cell] = graph.masks.has(cell, graph.layout.free()) ? kNoPath : kWall;
  const auto list = [&](const Selection& selection, int bit, std::vector<Cell>& cells) {
    if (selection.all) return;
    // One on a wall has no bit, but shows why there is no path.
    if (selection.only_cells() && figure.paths.empty() && !figure.table) cells = selection.cells;
    if (cells.empty())
      graph.masks.each_with(bit, 0, graph.cells(), [&](int64_t cell) { cells.push_back(graph.cell_at(cell)); });
    if (cells.size() > kMostMarkers) cells.clear();
  };
  list(model.starts, graph.layout.start(), starts), list(model.goals, graph.layout.goal(), goals);

  const Shape::Kind kind = model.shape().kind;
  const bool open = rule_of(figure.problem) == Rule::open && !has_costs(figure.problem);
  if (kind == Shape::Kind::image && open && figure.problem.threshold) keep_lettering(model);
  if (std::max(rows, cols) > kLongestLabelledSide || kind == Shape::Kind::empty) return;

  for_each_band(*model.source, rows, model.job, [&](const Band& band) {
    for (int64_t cell = 0; cell < band.rows * cols; ++cell) {
      const Symbol symbol = (band.written ? *band.written : band).at(cell / cols, cell % cols);
      const bool plain = symbol.is_no_data() || shades[labels.size()] == kWall ||
                         (open && (symbol.character == 0 || symbol.character == '.'));
      labels.push_back(plain ? ""
                       : band.type == Band::Type::real && symbol.is_number()
                           ? rounded_text(static_cast<double>(symbol.number), 6)
                           : symbol.text());
      arrows.emplace_back();
      if (figure.problem.rule != Rule::arrows || plain) continue;
      for (size_t step = 0; step < model.rule->steps.size(); ++step) {
        if ((model.rule->read(symbol).exits >> step & 1) != 0) arrows.back().push_back(model.rule->steps[step].offset);
      }
    }
  });
}

/// Free pixels that are nearer to the threshold than to the lightest stay grey.
void Scene::keep_lettering(const Model& model) {
  Buffer<uint16_t> levels;
  for_each_band(*model.source, rows, model.job, [&](const Band& band) {
    for (int64_t row = 0; row < band.rows; ++row) {
      for (int64_t col = 0; col < cols; ++col)
        levels.push_back(band.has_bytes() ? band.byte_rows[row][col] : band.cells<int32_t>()[row * cols + col]);
    }
  });
  const auto light = static_cast<double>(std::ranges::max(levels) + model.problem.threshold.value_or(0)) / 2;
  for (size_t cell = 0; cell < levels.size(); ++cell) {
    if (shades[cell] == kNoPath && levels[cell] < light) shades[cell] = kFaint;
  }
}

void Scene::shade(const Table& table, Job& job) {
  const CellValues values(table, false);
  const auto* const distances = std::get_if<std::span<const double>>(&table.values);
  Buffer<double> levels(values.size());
  low = HUGE_VAL, high = -HUGE_VAL;
  for (size_t cell = 0; cell < levels.size(); ++cell) {
    job.tick_rarely(cell, levels.size());
    const double level = levels[cell] = distances == nullptr     ? values.log10(cell)
                                        : (*distances)[cell] < 0 ? -HUGE_VAL
                                                                 : (*distances)[cell];
    if (std::isfinite(level)) low = std::min(low, level), high = std::max(high, level);
  }
  if (low > high) low = high = 0;
  logarithmic = distances == nullptr && (high - low > kLinearDecades || high > 15);
  clipped = table.of == TableOf::share && high - low > kShareDecades;
  if (clipped) low = high - kShareDecades;
  const bool undo = distances == nullptr && !logarithmic;
  if (undo) low = std::pow(10, low), high = std::pow(10, high);
  const double slope = high - low > 1e-9 * std::abs(high) ? (kRampSize - 1) / (high - low) : 0;
  for (size_t cell = 0; cell < levels.size(); ++cell) {
    if (!std::isfinite(levels[cell])) continue;
    const double below_top = (high - (undo ? std::pow(10, levels[cell]) : levels[cell])) * slope;
    shades[cell] = static_cast<uint8_t>(std::clamp(kRampSize - 0.5 - below_top, 0.0, kRampSize - 1.0));
  }
}

std::string place_of(const Figure& figure, Job& job) {
  const Problem problem = as_posed(figure);
  const auto georeference = Model(figure.grid, problem, false, job).shape().georeference;
  return georeference ? georeference->esri_header : "";
}

}  // namespace gridpaths
