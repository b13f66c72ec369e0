#include "plan/stored.hpp"

#include "engine/shortest/corridor.hpp"
#include "engine/shortest/distances.hpp"
#include "engine/shortest/wave.hpp"
#include "graph/reach.hpp"

namespace gridpaths {
namespace {

// A corner costs a first query as much as so many cells cost the general search.
constexpr size_t kCellsPerCorner = 100, kFewCorners = 2000;

std::optional<NodeList> between_corners(const Model& model, const Graph& graph) {
  if (!CornerMap::applies(model) || model.starts.all || model.goals.all) return std::nullopt;
  const std::vector<Node> starts = all_starts(graph);
  std::vector<Node> goals;
  graph.each_end([&](Node goal) { goals.push_back(goal); });
  if (starts.size() != 1 || goals.size() != 1) return std::nullopt;
  const std::optional<CornerMap> map = CornerMap::of(graph, kFewCorners + graph.cells() / kCellsPerCorner, model.job);
  if (!map) return std::nullopt;
  begin(search_method(graph, true), Arithmetic::approximate(), model.job);
  NodeList node_list;
  Corridor(*map).find(graph.cell_at(starts[0].cell), graph.cell_at(goals[0].cell), node_list, model.job);
  return node_list;
}

bool suits_board(const Graph& graph, const PathFilter* filter, const Job& job) {
  // Beside a search for the shortest paths, a longer trial costs little.
  return Exits::applies(graph) && allowed(Engine::scan, job) &&
         (job.runtime().engine || !reaches_little(graph, filter, filter == nullptr ? kSearchTrial : 16));
}

Dag board_or_node_list(const Graph& graph, Job& job) {
  std::optional<CellOrder> board = CellOrder::of(graph, job);
  return board ? Dag(std::move(*board)) : list_nodes(graph, nullptr, job);
}

}  // namespace

Stored::Stored(const Model& model, Automaton automaton)
    : graph(build_graph(model, std::move(automaton))), lengths(model.lengths) {
  // A length beyond the number of nodes needs a loop.
  if (!lengths || model.longest_path || static_cast<double>(lengths->most) < graph.nodes() ||
      model.job.runtime().engine)
    return;
  const std::variant<NodeList, Cell> found = try_node_list(graph, nullptr, model.job);
  const NodeList* const node_list = std::get_if<NodeList>(&found);
  if (node_list == nullptr) return;
  const uint64_t beyond = node_list->size();
  lengths = lengths->least == 0 ? std::nullopt : std::optional(Lengths{std::min(lengths->least, beyond), beyond});
}

void Stored::unroll() {
  if (!lengths) return;
  graph.automaton = unrolled(graph.automaton, *lengths);
  graph.longest_path = lengths->most;
  lengths.reset();
}

Dag dag_of(const Model& model, Stored& stored, const Weights* known) {
  stored.unroll();
  Graph& graph = stored.graph;
  Job& job = model.job;
  if (!model.problem.shortest)
    return suits_board(graph, nullptr, job) ? board_or_node_list(graph, job) : list_nodes(graph, nullptr, job);
  if (std::optional<NodeList> corridor = between_corners(model, graph)) return std::move(*corridor);
  if (const std::optional<Wave> wave = Wave::of(model, graph, model.problem.overall)) return wave->to_nearest_goals();
  begin(search_method(graph, false), Arithmetic::approximate(), job);
  std::optional<Weights> read;
  const Weights& weights = known != nullptr ? *known : read.emplace(model);
  const std::unique_ptr<PathFilter> filter = shortest_paths(graph, weights, model.problem.overall, job);
  if (suits_board(graph, filter.get(), job) && filter->prune(graph.masks)) return board_or_node_list(graph, job);
  return list_nodes(graph, filter.get(), job);
}

Method search_method(const Graph& graph, bool by_corners) {
  return {Engine::flow,
          by_corners ? "shortest paths here bend only at the walls' corners"
                     : "a search of the grid finds the shortest paths",
          (by_corners ? 2e-9 : 5e-8) * graph.nodes(), (by_corners ? 16 : 8) * graph.nodes()};
}

}  // namespace gridpaths
