#include "picture.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/message.hpp"
#include "model/graph.hpp"
#include "write/cell_values.hpp"

namespace gridpaths::web {
namespace {

using emscripten::val;

// A canvas of more pixels, or a longer side, fails on phones.
constexpr double kMostCells = 4.2e6;
constexpr int64_t kLongestSide = 16384;

enum Mark : uint8_t { kWall = 1, kStart = 2, kGoal = 4, kVia = 8 };

template <class T>
val typed_array(const std::vector<T>& values) {
  return val(emscripten::typed_memory_view(values.size(), values.data())).call<val>("slice");
}

std::vector<uint8_t> marks_of(const Model& model) {
  const Graph graph = build_graph(model, {});
  std::vector<uint8_t> marks(graph.cells());
  for (int64_t cell = 0; cell < graph.cells(); ++cell)
    marks[cell] = graph.masks.has(cell, graph.layout.free()) ? 0 : kWall;
  const auto mark_listed = [&](const std::vector<Cell>& cells, Mark mark) {
    for (const Cell cell : cells) marks[cell.row * graph.cols() + cell.col] |= mark;
  };
  const auto mark_selected = [&](const Selection& selection, int bit, Mark mark) {
    if (selection.all) return;
    graph.masks.each_with(bit, 0, graph.cells(), [&](int64_t cell) { marks[cell] |= mark; });
    // One on a wall has no bit, but shows why there is no path.
    mark_listed(selection.cells, mark);
  };
  mark_selected(model.starts, graph.layout.start(), kStart);
  mark_selected(model.goals, graph.layout.goal(), kGoal);
  mark_listed(model.vias, kVia);
  return marks;
}

void add_symbols(const Model& model, val& result) {
  const Shape& shape = model.shape();
  const bool has_arrows = model.problem.rule == Rule::arrows;
  std::vector<double> numbers;
  std::vector<uint32_t> characters, exits;
  numbers.reserve(shape.rows * shape.cols);
  characters.reserve(shape.rows * shape.cols);
  for_each_band(*model.source, shape.rows, model.job, [&](const Band& band) {
    for (int64_t row = 0; row < band.rows; ++row) {
      for (int64_t col = 0; col < band.cols; ++col) {
        const Symbol symbol = (band.written ? *band.written : band).at(row, col);
        numbers.push_back(symbol.number.rounded);
        characters.push_back(symbol.character);
        if (has_arrows) exits.push_back(static_cast<uint32_t>(model.rule->read(band.at(row, col)).exits));
      }
    }
  });
  result.set("numbers", typed_array(numbers));
  result.set("characters", typed_array(characters));
  result.set("exits", typed_array(exits));
}

std::string kind_name(Shape::Kind kind) {
  return kind == Shape::Kind::empty  ? "empty"
         : kind == Shape::Kind::text ? "text"
         : kind == Shape::Kind::map  ? "map"
                                     : "other";
}

}  // namespace

val cells_of(const Grid& grid, const Problem& problem, const Runtime& runtime) {
  Job job(runtime);
  return with_model(grid, problem, job, [&](const Model& model) {
    const Shape& shape = model.shape();
    if (shape.cells() > kMostCells || std::max(shape.rows, shape.cols) > kLongestSide)
      refuse_limit("a grid of ", shape.rows, " by ", shape.cols, " cells is too large to draw");
    val result = val::object();
    result.set("rows", static_cast<double>(shape.rows));
    result.set("cols", static_cast<double>(shape.cols));
    result.set("source", kind_name(shape.kind));
    result.set("numeric", cells_are_numbers(problem));
    result.set("marks", typed_array(marks_of(model)));
    add_symbols(model, result);

    std::vector<int32_t> steps, closed;
    for (const Step& step : model.rule->steps) {
      steps.push_back(static_cast<int32_t>(step.way.down));
      steps.push_back(static_cast<int32_t>(step.way.right));
    }
    for (const auto& [one, other] : model.closed) {
      for (const int64_t place : {one.row, one.col, other.row, other.col})
        closed.push_back(static_cast<int32_t>(place));
    }
    result.set("steps", typed_array(steps));
    result.set("closed", typed_array(closed));
    result.set("scaled", model.rule->scaled || problem.slide);
    return result;
  });
}

val levels_of(const Table& table) {
  const CellValues values(table, false);
  const bool is_metric = table.of == TableOf::distance || table.of == TableOf::detour;
  std::vector<double> levels(values.size());
  if (is_metric) values.copy(0, levels.size(), levels.data());
  for (size_t cell = 0; cell < levels.size(); ++cell) {
    if (!is_metric) levels[cell] = values.log10(cell);
    if (!std::isfinite(levels[cell]) || (is_metric && levels[cell] == -1)) levels[cell] = NAN;
  }
  return typed_array(levels);
}

std::string texts_of(const Table& table, Cell first, int64_t rows, int64_t cols) {
  const CellValues values(table, false);
  Buffer<char> text;
  if (first.row < 0 || first.col < 0 || first.row + rows > table.rows || first.col + cols > table.cols) return "";
  for (int64_t row = first.row; row < first.row + rows; ++row)
    values.append(row * table.cols + first.col, cols, ' ', text);
  return {text.data(), text.size()};
}

}  // namespace gridpaths::web
