#include "base/message.hpp"
#include "graph/reach.hpp"
#include "gridpaths/count.hpp"
#include "model/moves.hpp"

namespace gridpaths {
namespace {

std::optional<std::string> find_cause(const Model& model) {
  constexpr double kCheapNodes = 2e7;
  if (model.shape().cells() > kCheapNodes) return std::nullopt;
  const Graph graph = build_graph(model, model.automaton());
  if (graph.nodes() > kCheapNodes) return std::nullopt;
  const std::vector<Node> starts = all_starts(graph);
  std::optional<Cell> goal;
  graph.masks.each_with(graph.layout.goal(), 0, graph.cells(), [&](int64_t cell) { goal = graph.cell_at(cell); });
  const auto walled = [&](const Selection& ends, std::string_view name) {
    return ends.only_cells() && ends.cells.size() == 1
               ? join("the ", name, ' ', graph.numbering.text(ends.cells[0]), " is a wall")
               : join("every ", name, " is a wall");
  };
  if (starts.empty()) return walled(model.starts, "start");
  if (!goal) return walled(model.goals, "goal");
  for (const Cell via : model.vias) {
    if (!graph.masks.has(via.row * graph.cols() + via.col, graph.layout.free()))
      return join("the via ", graph.numbering.text(via), " is a wall");
  }

  const NodeSet reached = reached_from_starts(graph, model.job);
  bool arrives = false;
  graph.each_end([&](Node end) { arrives = arrives || reached[graph.index(end)]; });
  if (arrives) return std::nullopt;
  const auto gap = [&](Cell cell) { return std::abs(cell.row - goal->row) + std::abs(cell.col - goal->col); };
  Cell nearest = graph.cell_at(starts[0].cell);
  bool moves = false;
  for (Node node; node.state < graph.automaton.states.size(); ++node.state) {
    for (node.cell = 0; graph.automaton.states[node.state].rests && node.cell < graph.cells(); ++node.cell) {
      if (!reached[graph.index(node)]) continue;
      moves = moves || node.cell != starts[0].cell;
      if (gap(graph.cell_at(node.cell)) < gap(nearest)) nearest = graph.cell_at(node.cell);
    }
  }
  if (nearest == goal) return "the paths that reach the goal miss a via or break a turn option";
  if (!moves) return join("the start ", graph.numbering.text(nearest), " has no exit");
  return join("the paths get no further than ", graph.numbering.text(nearest));
}

}  // namespace

std::optional<std::string> why_no_path(const Grid& grid, const Problem& problem, const Runtime& runtime) {
  if (problem.wrap != Wrap::none && (problem.slide || problem.rule == Rule::jump)) return std::nullopt;
  // Expressions only take paths away, so a cause that holds without them holds with them.
  Problem plain = problem;
  plain.allow = plain.within = plain.accept = plain.track = {};
  for (std::optional<std::string>* const label : {&plain.weight, &plain.tally, &plain.total, &plain.cost})
    label->reset();
  Job job(runtime);
  try {
    return with_model(grid, plain, job, [&](const Model& model) {
      std::optional<std::string> cause = find_cause(model);
      if (!cause || model.cut_corners || std::ranges::none_of(model.rule->moves, is_diagonal_step)) return cause;
      Problem cutting = plain;
      cutting.cut_corners = true;
      if (!with_model(grid, cutting, job, find_cause)) *cause += "; --cut-corners would let them pass between walls";
      return cause;
    });
  } catch (const Error&) {
    return std::nullopt;  // such as a pipe that was streamed
  }
}

}  // namespace gridpaths
