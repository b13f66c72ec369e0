#include "graph/walk.hpp"
#include "gridpaths/paths.hpp"
#include "plan/stored.hpp"
#include "query/path_lines.hpp"

namespace gridpaths {

/// Where there can be no loop, knowing the dead ends is enough, and mostly far quicker than a node list.
struct AllPaths::State {
  explicit State(Runtime given) : runtime(std::move(given)) {}

  void read(const Model& model) {
    stored = std::make_unique<Stored>(model);
    stored->unroll();
    const Graph& graph = stored->graph;
    Job& job = model.job;
    const bool shortest = model.problem.shortest;
    if (!shortest)
      begin({Engine::flow, "a search lists the nodes that lead to a goal", 3e-8 * graph.nodes(), 4 * graph.nodes()},
            Arithmetic::approximate(), job);
    if (shortest || !graph.longest_path) {
      Dag dag = dag_of(model, *stored);
      if (auto* const found = std::get_if<NodeList>(&dag))
        return static_cast<void>(walk.emplace<Walk<NodeList>>(node_list.emplace(std::move(*found))));
    }
    walk.emplace<Walk<PrunedGraph>>(leads.emplace(graph, job));
  }

  template <class Form>
  bool advance(Walk<Form>& along) {
    for (bool ends = false; !ends;) {
      if (along.done()) return false;
      const auto [vertex, size] = along.current();
      const Facts facts = along.dag().facts(vertex);
      path.resize(size);
      if (facts.rests) path.push_back(stored->graph.numbering.shown(facts.cell));
      along.enter(path.size());
      ends = facts.ends;
    }
    return true;
  }

  Runtime runtime;
  std::unique_ptr<Stored> stored;
  std::optional<NodeList> node_list;
  std::optional<PrunedGraph> leads;
  std::variant<std::monostate, Walk<NodeList>, Walk<PrunedGraph>> walk;
  Path path;
};

AllPaths::AllPaths(const Grid& grid, const Problem& problem, const Runtime& runtime)
    : state_(std::make_unique<State>(runtime)) {
  Job job(runtime);
  with_model(grid, problem, job, [&](const Model& model) { state_->read(model); });
}

AllPaths::AllPaths(AllPaths&&) noexcept = default;
AllPaths& AllPaths::operator=(AllPaths&&) noexcept = default;
AllPaths::~AllPaths() = default;

bool AllPaths::next(Path& path) {
  State& state = *state_;
  const bool found = state.node_list ? state.advance(std::get<Walk<NodeList>>(state.walk))
                                     : state.advance(std::get<Walk<PrunedGraph>>(state.walk));
  if (found) path = state.path;
  return found;
}

void AllPaths::write_lines(uint64_t limit, const std::function<void(std::string_view)>& write) const {
  Job job(state_->runtime);
  const Graph& graph = state_->stored->graph;
  const auto write_node_list = [&](const NodeList& node_list) {
    write_path_lines(node_list, graph.numbering, limit, write, job);
  };
  if (const std::optional<NodeList>& node_list = state_->node_list) return write_node_list(*node_list);
  // A node list gives lines faster, but costs as much for each node as a line does without it.
  if (static_cast<double>(limit) > graph.nodes()) return write_node_list(list_nodes(graph, nullptr, job));
  write_path_lines(state_->leads.value(), graph.numbering, limit, write, job);
}

}  // namespace gridpaths
