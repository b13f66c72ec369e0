#include "graph/node_list.hpp"

#include "base/message.hpp"

namespace gridpaths {
namespace {

constexpr std::string_view kWayOut = "use a smaller grid or --length, or fewer turn and via options";
constexpr size_t kMostLinks = 3'000'000'000;
constexpr double kBytesPerVertex = 64;  // with its targets, a value, and room to grow

/// Depth first, on a stack of its own. A loop matters if the node at which the search entered it reaches a goal,
/// and by the time that node is left, the search knows.
class Search {
 public:
  Search(const Graph& graph, const PathFilter* filter, Job& job) : graph_(graph), filter_(filter), job_(job) {
    afford({0, 4 * graph.nodes()}, job.runtime(), kWayOut);
    marks_.resize(static_cast<size_t>(graph.nodes()));
  }

  std::variant<NodeList, Cell> run() {
    graph_.each_start([&](Node start) {
      if (loop_ || (filter_ != nullptr && !filter_->starts(start))) return;
      if (marks_[graph_.index(start)] == kUnseen) explore(start);
      if (const uint32_t mark = marks_[graph_.index(start)]; mark >= kFirstVertex)
        node_list_.starts.push_back(mark - kFirstVertex);
    });
    if (loop_) return *loop_;
    node_list_.close();
    return std::move(node_list_);
  }

 private:
  static constexpr uint32_t kUnseen = 0, kOpen = 1, kOpenOnLoop = 2, kDead = 3, kFirstVertex = 4;

  struct Visit {
    Node node;
    uint32_t link, first_found;
  };

  void open(Node node) {
    marks_[graph_.index(node)] = kOpen;
    stack_.push_back({node, graph_.automaton.first_link[node.state], static_cast<uint32_t>(found_.size())});
  }

  void explore(Node start) {
    for (open(start); !stack_.empty() && !loop_;) {
      Visit& visit = stack_.back();
      const Node node = visit.node;
      std::optional<Node> unseen;
      for (const uint32_t end = graph_.automaton.first_link[node.state + 1]; !unseen && visit.link < end;) {
        const Link& link = graph_.automaton.links[visit.link++];
        if (!graph_.exists(link, node.cell)) continue;
        const Node target = graph_.target(link, node.cell);
        if (filter_ != nullptr && !filter_->keeps(node, link, target)) continue;
        uint32_t& mark = marks_[graph_.index(target)];
        if (mark >= kFirstVertex) {
          found_.push_back(mark - kFirstVertex);
        } else if (mark == kUnseen) {
          unseen = target;
        } else if (mark == kOpen) {
          mark = kOpenOnLoop;
        }
      }
      unseen ? open(*unseen) : close();
    }
    found_.clear();
  }

  void close() {
    const Visit visit = stack_.back();
    stack_.pop_back();
    job_.tick_rarely(++closed_, marks_.size());
    uint32_t& mark = marks_[graph_.index(visit.node)];
    const bool ends = graph_.ends(visit.node) && (filter_ == nullptr || filter_->ends(visit.node));
    if (!ends && found_.size() == visit.first_found) {
      mark = kDead;
      return;
    }
    if (mark == kOpenOnLoop) loop_ = graph_.cell_at(visit.node.cell);
    const auto vertex = static_cast<uint32_t>(node_list_.vertices.size());
    if (vertex % (1U << 20) == 0 && vertex != 0) check_size();
    node_list_.add_vertex(visit.node.cell, graph_.automaton.states[visit.node.state].rests, ends);
    for (size_t i = visit.first_found; i < found_.size(); ++i) node_list_.targets.push_back(found_[i]);
    found_.resize(visit.first_found);
    found_.push_back(vertex);
    mark = vertex + kFirstVertex;
  }

  void check_size() const {
    const auto vertices = static_cast<double>(node_list_.vertices.size()),
               links = static_cast<double>(node_list_.targets.size());
    afford({0, 4 * graph_.nodes() + kBytesPerVertex * vertices + 8 * links}, job_.runtime(), kWayOut);
  }

  const Graph& graph_;
  const PathFilter* filter_;
  Job& job_;
  Buffer<uint32_t> marks_, found_;
  Buffer<Visit> stack_;
  NodeList node_list_;
  std::optional<Cell> loop_;
  uint64_t closed_ = 0;
};

}  // namespace

void NodeList::add_vertex(uint32_t cell, bool rests, bool ends) {
  if (std::max(vertices.size(), targets.size()) > kMostLinks)
    refuse_limit("the paths use more than 3e9 links; ", kWayOut);
  vertices.push_back({cell, static_cast<uint32_t>(targets.size()), rests, ends});
}

std::variant<NodeList, Cell> try_node_list(const Graph& graph, const PathFilter* filter, Job& job) {
  return Search(graph, filter, job).run();
}

NodeList list_nodes(const Graph& graph, const PathFilter* filter, Job& job) {
  std::variant<NodeList, Cell> found = try_node_list(graph, filter, job);
  if (const Cell* const cell = std::get_if<Cell>(&found)) {
    refuse_input("the paths are infinitely many, as they can go round a loop through ", graph.numbering.text(*cell),
                 filter != nullptr ? " that has no length; take the move 0,0 out, or use --metric moves"
                                   : "; bound them with --length, or keep the best with --shortest",
                 " (paths that never revisit a cell are not what is counted)");
  }
  return std::move(std::get<NodeList>(found));
}

}  // namespace gridpaths
