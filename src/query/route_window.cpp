// A short route on a large array of costs. The search runs in a window round its ends, and if it never comes near the
// window's edges, it went just as it would have on the whole array.
#include <algorithm>
#include <cstring>

#include "engine/flow/central.hpp"
#include "engine/shortest/shortest_paths.hpp"
#include "plan/task.hpp"
#include "query/route_builder.hpp"
#include "read/origin.hpp"

namespace gridpaths {
namespace {

/// Rows and columns, from the first up to the end.
struct Window {
  Cell first, end;

  [[nodiscard]] int64_t rows() const { return end.row - first.row; }
  [[nodiscard]] int64_t cols() const { return end.col - first.col; }
};

template <class Number>
bool has_negative(const Array& array, Job& job) {
  // Whatever stands for no data is a wall, and 0 is as harmless as that.
  const auto given = static_cast<double>(array.no_data.value_or(0));
  const bool fits = given >= std::numeric_limits<Number>::lowest() && given < 0 &&
                    (!std::is_integral_v<Number> || (given == std::floor(given) && given > -0x1p53));
  const auto no_data = static_cast<Number>(fits ? given : 0);
  for (int64_t row = 0; row < array.rows; ++row) {
    job.tick_rarely(row, array.rows);
    const auto* const cells = static_cast<const std::byte*>(array.data) + row * array.row_stride;
    const auto any_in_row = [&](auto is_masked) {
      Number found = 0;
      for (int64_t col = 0, cols = array.cols; col < cols; ++col) {
        Number cell;
        std::memcpy(&cell, cells + col * sizeof cell, sizeof cell);
        found = (cell < 0) & (cell != no_data) & !is_masked(col) ? 1 : found;
      }
      return found != 0;
    };
    // Mostly no sign bit is set, which is the quickest to see.
    using Word =
        std::conditional_t<sizeof(Number) == 8, int64_t, std::conditional_t<sizeof(Number) == 4, int32_t, Number>>;
    Word bits = 0;
    for (int64_t col = 0, cols = array.cols; col < cols; ++col) {
      Word word;
      std::memcpy(&word, cells + col * sizeof word, sizeof word);
      bits |= word;
    }
    if (bits >= 0 || !any_in_row([](int64_t /*col*/) { return false; })) continue;
    if (array.masked == nullptr || any_in_row([&](int64_t col) { return array.masked[row * array.cols + col] != 0; }))
      return true;
  }
  return false;
}

template <class Number>
bool may_be_negative(Array array, Job& job) {
  if (array.col_stride != sizeof(Number) && array.masked == nullptr) {
    std::swap(array.rows, array.cols);
    std::swap(array.row_stride, array.col_stride);
  }
  return array.col_stride != sizeof(Number) || has_negative<Number>(array, job);
}

/// A negative cost anywhere could make a far detour pay.
bool all_are_costs(const Array& array, Job& job) {
  using Type = Array::Type;
  switch (array.type) {
    case Type::u8:
    case Type::u16:
    case Type::u32:
    case Type::u64:
      return true;
    case Type::i8:
      return !may_be_negative<int8_t>(array, job);
    case Type::i16:
      return !may_be_negative<int16_t>(array, job);
    case Type::i32:
      return !may_be_negative<int32_t>(array, job);
    case Type::i64:
      return !may_be_negative<int64_t>(array, job);
    case Type::f32:
      return !may_be_negative<float>(array, job);
    case Type::f64:
      return !may_be_negative<double>(array, job);
    default:
      return false;
  }
}

/// Whether nothing but the cells' own numbers, the starts and the goals tells places apart.
bool is_local(const Model& model) {
  const Problem& problem = model.problem;
  const auto are_cells = [](const std::vector<Cells>& ends) {
    return std::ranges::all_of(ends, [](const Cells& some) { return some.kind == Cells::Kind::cell; });
  };
  if (problem.length) return false;
  Task task(model, Arithmetic::approximate());
  task.keep_moves();
  return has_costs(problem) && !has_expressions(problem) && Weights::suit(model) && problem.rule != Rule::arrows &&
         problem.rule != Rule::jump && are_cells(problem.starts) && are_cells(problem.goals) &&
         std::ranges::all_of(problem.walls, [](const Cells& some) { return some.kind == Cells::Kind::value; }) &&
         problem.vias.empty() && problem.closed.empty() && !problem.slide && problem.wrap == Wrap::none &&
         problem.values.empty() && !problem.ragged && problem.skip == 0 &&
         model.job.runtime().engine.value_or(Engine::dijkstra) == Engine::dijkstra && task.features == kBest;
}

Grid part_of(Array array, const Window& window) {
  const auto masked = std::make_shared<std::vector<uint8_t>>();
  for (int64_t row = window.first.row; array.masked != nullptr && row < window.end.row; ++row)
    std::copy_n(array.masked + row * array.cols + window.first.col, window.cols(), std::back_inserter(*masked));
  array.data = static_cast<const std::byte*>(array.data) + window.first.row * array.row_stride +
               window.first.col * array.col_stride;
  array.rows = window.rows();
  array.cols = window.cols();
  if (array.masked != nullptr) array.masked = masked->data();
  array.owner = masked;
  return Grid::array(std::move(array));
}

/// Whether the search reached a cell within `reach` of an edge beyond which the array goes on.
bool meets_edge(const Dijkstra& search, const Window& window, const Shape& whole, int64_t reach) {
  const Graph& graph = search.links.graph;
  const Window inner{{window.first.row > 0 ? reach : 0, window.first.col > 0 ? reach : 0},
                     {graph.rows() - (window.end.row < whole.rows ? reach : 0),
                      graph.cols() - (window.end.col < whole.cols ? reach : 0)}};
  for (size_t line = 0; line < graph.automaton.states.size() * graph.rows(); ++line) {
    const auto reached = [&](int64_t first, int64_t end) {
      while (first < end && std::isnan(search.at(line * graph.cols() + first))) ++first;
      return first < end;
    };
    const auto row = static_cast<int64_t>(line % graph.rows());
    const bool outer = row < inner.first.row || row >= inner.end.row;
    if (outer ? reached(0, graph.cols()) : reached(0, inner.first.col) || reached(inner.end.col, graph.cols()))
      return true;
  }
  return false;
}

std::optional<Route> route_within(const Array& array, const Model& whole, const Window& window, int64_t reach) {
  Problem problem = whole.problem;
  const auto moved = [&](const Selection& ends) {
    std::vector<Cells> list;
    list.reserve(ends.cells.size());
    for (const Cell cell : ends.cells)
      list.push_back(Cells::cell(cell.row - window.first.row + whole.numbering.base,
                                 cell.col - window.first.col + whole.numbering.base));
    return list;
  };
  problem.starts = moved(whole.starts);
  problem.goals = moved(whole.goals);
  Job& job = whole.job;
  Model model(part_of(array, window), problem, true, job);
  model.numbering.origin = window.first;
  const Graph graph = build_graph(model, model.automaton());
  if (!Weights::suit_cells(model, graph)) return std::nullopt;
  const Weights weights(model, graph);
  const TwoWayLinks links(graph, Direction::backward, job.isa());
  ShortestPaths paths(weights, links);
  paths.search(marked_cells(graph, graph.layout.start()), marked_cells(graph, graph.layout.goal()), true, job);
  if (meets_edge(paths.distances, window, whole.shape(), reach)) return std::nullopt;
  if (job.runtime().explain) {
    job.runtime().explain({Engine::dijkstra, "the search stays in a small part of the array",
                           5e-8 * graph.nodes() + 3e-10 * whole.shape().cells(), 24 * graph.nodes()});
  }
  Route route;
  const NodeList& list = *paths.list(ShortestPaths::OnLoop::keep_fewest_moves, job);
  RouteBuilder(model).build(graph, Central(graph).follow(list, job), false, route);
  return route;
}

}  // namespace

std::optional<Route> route_in_window(const Grid& grid, const Model& whole) {
  // The windows that are tried in vain add up to a small part of the whole search.
  constexpr double kLargestPart = 1.0 / 8;
  const Array& array = grid.origin().array;
  if (array.data == nullptr || !is_local(whole)) return std::nullopt;
  Window ends{{INT64_MAX, INT64_MAX}, {}};
  for (const Selection* const selection : {&whole.starts, &whole.goals}) {
    for (const Cell cell : selection->cells) {
      ends = {{std::min(ends.first.row, cell.row), std::min(ends.first.col, cell.col)},
              {std::max(ends.end.row, cell.row + 1), std::max(ends.end.col, cell.col + 1)}};
    }
  }
  int64_t reach = 1;
  for (const Step& step : whole.steps)
    reach = std::max({reach, std::abs(step.offset.down), std::abs(step.offset.right)});
  bool checked = false;
  for (int64_t margin = (ends.rows() + ends.cols()) * 3 / 2 + 8 * reach;; margin *= 2) {
    const Window window{{std::max<int64_t>(0, ends.first.row - margin), std::max<int64_t>(0, ends.first.col - margin)},
                        {std::min(array.rows, ends.end.row + margin), std::min(array.cols, ends.end.col + margin)}};
    if (static_cast<double>(window.rows()) * static_cast<double>(window.cols()) > kLargestPart * whole.shape().cells())
      return std::nullopt;
    if (!std::exchange(checked, true) && !all_are_costs(array, whole.job)) return std::nullopt;
    if (std::optional<Route> route = route_within(array, whole, window, reach)) return route;
  }
}

}  // namespace gridpaths
