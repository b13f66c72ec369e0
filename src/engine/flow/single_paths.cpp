// Samplers and listers on an acyclic graph.
#include "engine/flow/flow.hpp"
#include "graph/path_lines.hpp"
#include "graph/sums.hpp"
#include "graph/walk.hpp"

namespace gridpaths {
namespace {

/// Whose labels the task's node lists carry, if they have any.
const StateSpace* space_of(Task& task) { return task.has(kStateSpace) ? &task.state_space() : nullptr; }

template <class Form>
void add_move(const Form& dag, const StateSpace* space, uint64_t vertex, size_t successor, Trail& trail) {
  if constexpr (std::is_same_v<Form, NodeList>) {
    if (space != nullptr) trail.moves.push_back(space->label(dag.label_of(dag.targets_of(vertex)[successor])).move);
  }
}

template <class Form>
class FlowSampler : public CountedPaths {
 public:
  FlowSampler(Form dag, Task& task)
      : CountedPaths(task.model.numbering, task.job),
        dag_(std::move(dag)),
        space_(space_of(task)),
        ways_(flow(Exact(), dag_, Direction::backward, task.job)) {
    dag_.each_start([&](Vertex start) { starts_.push_back(start); });
    total = at_starts(Exact(), dag_, ways_);
  }

 private:
  [[nodiscard]] Facts facts(Vertex vertex) const override { return dag_.facts(vertex); }
  void successors(Vertex vertex, std::vector<Vertex>& next) const override {
    next.clear();
    dag_.each_target(vertex, [&](Vertex target) { next.push_back(target); });
  }
  const mpz_class& ways(Vertex vertex) override { return ways_[vertex]; }
  void note_move(Vertex vertex, size_t successor, Trail& trail) const override {
    add_move(dag_, space_, vertex, successor, trail);
  }

  Form dag_;
  const StateSpace* space_;
  Counts<mpz_class> ways_;
};

template <class Form>
class FlowLister : public Lister {
 public:
  FlowLister(Form dag, const Graph& graph, const StateSpace* space = nullptr)
      : dag_(std::move(dag)), graph_(graph), space_(space) {}

  const Trail* next() override {
    while (!walk_.done()) {
      const auto [vertex, size] = walk_.current();
      const Facts facts = dag_.facts(vertex);
      trail_.cells.resize(size);
      if (space_ != nullptr) note_move(vertex, size);
      if (facts.rests) trail_.cells.push_back(graph_.numbering.shown(facts.cell));
      walk_.enter(trail_.cells.size());
      if (facts.ends) return &trail_;
    }
    return nullptr;
  }

  void write_lines(uint64_t limit, const std::function<void(std::string_view)>& write, Job& job) const override {
    // A node list gives lines faster, but costs as much for each node as a line does without it.
    if (std::is_same_v<Form, PrunedGraph> && static_cast<double>(limit) > graph_.nodes())
      return write_path_lines(list_nodes(graph_, nullptr, job), graph_.numbering, limit, write, job);
    write_path_lines(dag_, graph_.numbering, limit, write, job);
  }

 private:
  /// With labels every vertex is at rest, so `depth` cells come before it.
  void note_move(uint64_t vertex, size_t depth) {
    entered_.resize(depth);
    trail_.moves.resize(depth == 0 ? 0 : depth - 1);
    if (depth > 0) add_move(dag_, space_, entered_.back().first, entered_.back().second++, trail_);
    entered_.emplace_back(vertex, 0);
  }

  Form dag_;
  const Graph& graph_;
  const StateSpace* space_;
  std::vector<std::pair<uint64_t, size_t>> entered_;  ///< the path's vertices, and how many successors each has given
  Walk<Form> walk_{dag_};
  Trail trail_;
};

}  // namespace

std::unique_ptr<Sampler> flow_sampler(Dag dag, Task& task) {
  return std::visit(
      [&]<class Form>(Form& form) -> std::unique_ptr<Sampler> {
        return std::make_unique<FlowSampler<Form>>(std::move(form), task);
      },
      dag);
}

std::unique_ptr<Lister> flow_lister(NodeList list, Task& task) {
  return std::make_unique<FlowLister<NodeList>>(std::move(list), task.graph(), space_of(task));
}

std::unique_ptr<Lister> flow_lister(const Graph& acyclic, Task& task) {
  return std::make_unique<FlowLister<PrunedGraph>>(PrunedGraph(acyclic, task.job), acyclic);
}

}  // namespace gridpaths
