// Samplers and listers on an acyclic graph.
#include "engine/flow/flow.hpp"
#include "graph/path_lines.hpp"
#include "graph/sums.hpp"
#include "graph/walk.hpp"

namespace gridpaths {
namespace {

template <class Form>
class FlowSampler : public CountedPaths {
 public:
  FlowSampler(Form dag, Task& task)
      : CountedPaths(task.model.numbering, task.job),
        dag_(std::move(dag)),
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

  Form dag_;
  Counts<mpz_class> ways_;
};

template <class Form>
class FlowLister : public Lister {
 public:
  FlowLister(Form dag, const Graph& graph) : dag_(std::move(dag)), graph_(graph) {}

  const Trail* next() override {
    while (!walk_.done()) {
      const auto [vertex, size] = walk_.current();
      const Facts facts = dag_.facts(vertex);
      trail_.cells.resize(size);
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
  Form dag_;
  const Graph& graph_;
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
  return std::make_unique<FlowLister<NodeList>>(std::move(list), task.graph());
}

std::unique_ptr<Lister> flow_lister(const Graph& acyclic, Task& task) {
  return std::make_unique<FlowLister<PrunedGraph>>(PrunedGraph(acyclic, task.job), acyclic);
}

}  // namespace gridpaths
