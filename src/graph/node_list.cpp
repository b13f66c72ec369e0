#include "graph/node_list.hpp"

#include "base/message.hpp"

namespace gridpaths {
namespace {

constexpr std::string_view kWayOut = "use a smaller grid or --length, or fewer turn and via options";
constexpr size_t kMostLinks = 3'000'000'000;

/// The nodes of a Graph, and the links that a filter keeps.
struct GraphView {
  const Graph& graph;
  const PathFilter* filter;

  [[nodiscard]] size_t size() const { return static_cast<size_t>(graph.nodes()); }
  [[nodiscard]] size_t index(Node node) const { return graph.index(node); }
  [[nodiscard]] Facts facts(Node node) const {
    return {node.cell, graph.automaton.states[node.state].rests,
            graph.ends(node) && (filter == nullptr || filter->ends(node))};
  }
  template <class Visit>
  void each_start(Visit visit) const {
    graph.each_start([&](Node start) {
      if (filter == nullptr || filter->starts(start)) visit(start);
    });
  }
  [[nodiscard]] std::pair<uint32_t, uint32_t> links(Node node) const {
    return {graph.automaton.first_link[node.state], graph.automaton.first_link[node.state + 1]};
  }
  bool follow(Node node, uint32_t index, Node& target) const {
    const Link& link = graph.automaton.links[index];
    if (!graph.exists(link, node.cell)) return false;
    target = graph.target(link, node.cell);
    return filter == nullptr || filter->keeps(node, link, target);
  }
};

/// The vertices of a list in any order.
struct ListView {
  const NodeList& list;

  [[nodiscard]] size_t size() const { return list.size(); }
  static size_t index(uint32_t vertex) { return vertex; }
  [[nodiscard]] Facts facts(uint32_t vertex) const { return list.facts(vertex); }
  template <class Visit>
  void each_start(Visit visit) const {
    list.each_start(visit);
  }
  [[nodiscard]] std::pair<uint32_t, uint32_t> links(uint32_t vertex) const {
    return {list.vertices[vertex].first_target, list.vertices[vertex + 1].first_target};
  }
  bool follow(uint32_t /*vertex*/, uint32_t index, uint32_t& target) const {
    target = list.targets[index];
    return true;
  }
};

/// A topological sort, depth first, on a stack of its own. A loop matters if the node at which the search entered it
/// reaches a goal, and by the time that node is left, the search knows.
template <class View, class Vertex>
class Search {
 public:
  Search(View view, Job& job) : view_(view), job_(job), marks_(view.size()) {}

  /// Or the number of a cell on a loop.
  std::variant<NodeList, uint32_t> run() {
    view_.each_start([&](Vertex start) {
      if (loop_) return;
      if (marks_[view_.index(start)] == kUnseen) explore(start);
      if (const uint32_t mark = marks_[view_.index(start)]; mark >= kFirstVertex)
        sorted_.starts.push_back(mark - kFirstVertex);
    });
    if (loop_) return *loop_;
    sorted_.close();
    return std::move(sorted_);
  }

 private:
  static constexpr uint32_t kUnseen = 0, kOpen = 1, kOpenOnLoop = 2, kDead = 3, kFirstVertex = 4;

  struct Visit {
    Vertex node;
    uint32_t link, first_found;
  };

  void open(Vertex node) {
    marks_[view_.index(node)] = kOpen;
    stack_.push_back({node, view_.links(node).first, static_cast<uint32_t>(found_.size())});
  }

  void explore(Vertex start) {
    for (open(start); !stack_.empty() && !loop_;) {
      Visit& visit = stack_.back();
      const Vertex node = visit.node;
      Vertex target{};
      bool unseen = false;
      for (const uint32_t end = view_.links(node).second; !unseen && visit.link < end;) {
        if (!view_.follow(node, visit.link++, target)) continue;
        uint32_t& mark = marks_[view_.index(target)];
        unseen = mark == kUnseen;
        if (mark >= kFirstVertex) found_.push_back(mark - kFirstVertex);
        if (mark == kOpen) mark = kOpenOnLoop;
      }
      unseen ? open(target) : close();
    }
    found_.clear();
  }

  void close() {
    const Visit visit = stack_.back();
    stack_.pop_back();
    job_.tick_rarely(++closed_, marks_.size());
    uint32_t& mark = marks_[view_.index(visit.node)];
    const Facts facts = view_.facts(visit.node);
    if (!facts.ends && found_.size() == visit.first_found) {
      mark = kDead;
      return;
    }
    if (mark == kOpenOnLoop) loop_ = facts.cell;
    const auto vertex = static_cast<uint32_t>(sorted_.vertices.size());
    sorted_.add_vertex(facts.cell, facts.rests, facts.ends);
    for (size_t i = visit.first_found; i < found_.size(); ++i) sorted_.targets.push_back(found_[i]);
    if constexpr (std::is_same_v<View, ListView>) {
      for (const uint32_t& target : view_.list.targets_of(visit.node)) {
        if (marks_[target] >= kFirstVertex) sorted_.labels.push_back(view_.list.label_of(target));
      }
    }
    found_.resize(visit.first_found);
    found_.push_back(vertex);
    mark = vertex + kFirstVertex;
  }

  View view_;
  Job& job_;
  Buffer<uint32_t> marks_, found_;
  Buffer<Visit> stack_;
  NodeList sorted_;
  std::optional<uint32_t> loop_;
  uint64_t closed_ = 0;
};

std::variant<NodeList, Cell> with_cell(std::variant<NodeList, uint32_t> found, int64_t cols) {
  if (const uint32_t* const cell = std::get_if<uint32_t>(&found)) return Cell{*cell / cols, *cell % cols};
  return std::move(std::get<NodeList>(found));
}

}  // namespace

void NodeList::add_vertex(uint32_t cell, bool rests, bool ends) {
  if (std::max(vertices.size(), targets.size()) > kMostLinks)
    refuse_limit("the paths use more than 3e9 links; ", kWayOut);
  vertices.push_back({cell, static_cast<uint32_t>(targets.size()), rests, ends});
}

std::variant<NodeList, Cell> try_node_list(const Graph& graph, const PathFilter* filter, Job& job) {
  afford({0, 4 * graph.nodes()}, job.runtime(), kWayOut);
  return with_cell(Search<GraphView, Node>({graph, filter}, job).run(), graph.cols());
}

std::variant<NodeList, Cell> try_sorting(const NodeList& list, const Graph& graph, Job& job) {
  return with_cell(Search<ListView, uint32_t>({list}, job).run(), graph.cols());
}

NodeList refuse_loops(std::variant<NodeList, Cell> found, const Graph& graph, bool of_best_paths) {
  if (const Cell* const cell = std::get_if<Cell>(&found)) {
    refuse_input("the paths are infinitely many, as they can go round a loop through ", graph.numbering.text(*cell),
                 of_best_paths ? " that has no length; take the move 0,0 out, or use --metric moves"
                               : "; bound them with --length, keep the best with --shortest, or keep those that never "
                                 "revisit a cell with --self-avoiding");
  }
  return std::move(std::get<NodeList>(found));
}

NodeList list_nodes(const Graph& graph, const PathFilter* filter, Job& job) {
  return refuse_loops(try_node_list(graph, filter, job), graph, filter != nullptr);
}

}  // namespace gridpaths
