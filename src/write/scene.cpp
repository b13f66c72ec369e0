#include "write/scene.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/message.hpp"
#include "write/cell_values.hpp"

namespace gridpaths {
namespace {

constexpr int64_t kLongestLabelledSide = 48;
constexpr size_t kMostMarkers = 16;
// A linear ramp shows about two powers of ten, and shares further below the highest than this are of no interest.
constexpr double kLinearDecades = 2, kShareDecades = 6;

/// From Oklab, by Björn Ottosson's published matrices.
Colour colour_at(double part) {
  const double light = 0.40 + 0.53 * part, hue = (300 - 198 * part) * std::numbers::pi / 180;
  const double chroma = 0.155 - 0.06 * std::sin(std::numbers::pi * std::min(1.0, 1.1 * part));
  const double a = chroma * std::cos(hue), b = chroma * std::sin(hue);
  const double l = std::pow(light + 0.3963377774 * a + 0.2158037573 * b, 3),
               m = std::pow(light - 0.1055613458 * a - 0.0638541728 * b, 3),
               s = std::pow(light - 0.0894841775 * a - 1.2914855480 * b, 3);
  const auto channel = [](double linear) {
    linear = std::clamp(linear, 0.0, 1.0);
    return static_cast<uint8_t>(
        std::lround(255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055)));
  };
  return {channel(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s),
          channel(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s),
          channel(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s)};
}

/// The figure's problem as its table was asked it, so that nothing is refused that was not before.
Problem as_posed(const Figure& figure) {
  Problem problem = figure.problem;
  problem.shortest = problem.shortest || problem.overall || problem.metric;
  if (figure.table && figure.table->of == TableOf::to_goal) problem.starts.push_back(Cells::all());
  if (figure.table && (figure.table->of == TableOf::from_start || figure.table->of == TableOf::distance))
    problem.goals.push_back(Cells::all());
  return problem;
}

}  // namespace

std::array<Colour, kShades> palette() {
  std::array<Colour, kShades> colours{};
  for (int shade = 0; shade < kRampSize; ++shade) colours[shade] = colour_at(shade / (kRampSize - 1.0));
  colours[kWall] = {24, 24, 28}, colours[kNoPath] = {240, 240, 243};
  colours[kPathInk] = {226, 48, 38}, colours[kPathCasing] = {255, 255, 255};
  colours[kStartInk] = {0, 112, 222}, colours[kGoalInk] = {232, 110, 0};
  return colours;
}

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
    graph.masks.each_with(bit, 0, graph.cells(), [&](int64_t cell) { cells.push_back(graph.cell_at(cell)); });
    if (cells.size() > kMostMarkers) cells.clear();
  };
  list(model.starts, graph.layout.start(), starts), list(model.goals, graph.layout.goal(), goals);

  const Shape::Kind kind = model.shape().kind;
  if (std::max(rows, cols) > kLongestLabelledSide || kind == Shape::Kind::empty) return;
  const bool open = figure.problem.rule == Rule::open && figure.problem.metric != Metric::cost;
  for_each_band(*model.source, rows, model.job, [&](const Band& band) {
    for (int64_t cell = 0; cell < band.rows * cols; ++cell) {
      const Symbol symbol = band.at(cell / cols, cell % cols);
      const bool plain = symbol.is_no_data() || shades[labels.size()] == kWall ||
                         (open && (symbol.character == 0 || symbol.character == '.'));
      labels.push_back(plain                           ? ""
                       : band.type == Band::Type::real ? rounded_text(static_cast<double>(symbol.number), 6)
                                                       : symbol.text());
      arrows.emplace_back();
      if (figure.problem.rule != Rule::arrows || plain) continue;
      for (size_t step = 0; step < model.rule->steps.size(); ++step) {
        if ((model.rule->read(symbol).exits >> step & 1) != 0) arrows.back().push_back(model.rule->steps[step].offset);
      }
    }
  });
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
  return Model(figure.grid, problem, false, job).shape().place;
}

}  // namespace gridpaths
