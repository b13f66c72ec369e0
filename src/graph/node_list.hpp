// Any graph, as the list of the nodes that lie on some path, in an order in which they can be summed.
#pragma once

#include <optional>
#include <span>
#include <variant>

#include "graph/dag.hpp"
#include "model/path_filter.hpp"

namespace gridpaths {

struct NodeList {
  struct Vertex {
    uint32_t cell = 0;
    uint32_t first_target = 0;
    bool rests = false, ends = false;
  };

  Buffer<Vertex> vertices;   ///< once sorted, each after all its targets; then one that only marks their end
  Buffer<uint32_t> targets;  ///< in the order of paths
  Buffer<uint32_t> starts;   ///< in the order of paths

  Buffer<uint32_t> labels;  ///< of the link to each target, if the moves come from a StateSpace

  /// The targets that are added next are its own.
  void add_vertex(uint32_t cell, bool rests, bool ends);
  /// After the last vertex.
  void close() { add_vertex(0, false, false); }

  /// A link is given as its entry in `targets`.
  [[nodiscard]] uint32_t label_of(const uint32_t& link) const { return labels[&link - targets.data()]; }

  /// Adds a term across a link. A ring may weigh it by the link's label.
  template <class Ring, class Value>
  void add_along(const Ring& ring, const uint32_t& link, Value& total, const Value& term) const {
    if constexpr (requires { ring.add_weighted(total, link, term); }) {
      ring.add_weighted(total, label_of(link), term);
    } else {
      ring.add(total, term);
    }
  }

  [[nodiscard]] size_t size() const { return vertices.size() - 1; }
  [[nodiscard]] std::span<const uint32_t> targets_of(size_t vertex) const {
    return {targets.data() + vertices[vertex].first_target, targets.data() + vertices[vertex + 1].first_target};
  }
  [[nodiscard]] Facts facts(size_t vertex) const {
    return {vertices[vertex].cell, vertices[vertex].rests, vertices[vertex].ends};
  }

  template <class Visit>
  void each_start(const Visit& visit) const {
    for (const uint32_t start : starts) visit(start);
  }
  template <class Visit>
  void each_end(Visit visit) const {
    for (size_t vertex = 0; vertex < size(); ++vertex) {
      if (vertices[vertex].ends) visit(vertex);
    }
  }
  template <class Visit>
  void each_target(size_t vertex, Visit visit) const {
    for (const uint32_t target : targets_of(vertex)) visit(target);
  }
  template <class Visit>
  void each_vertex(Direction direction, Job& job, Visit visit) const {
    for (size_t done = 0, count = size(); done < count; ++done) {
      job.tick_rarely(done, count);
      const size_t vertex = direction == Direction::backward ? done : count - 1 - done;
      visit(vertex, vertices[vertex].ends,
            [&](auto take) { each_target(vertex, [&](uint32_t target) { take(target, true); }); });
    }
  }
};

/// The node list of the paths that `filter` keeps, or of all. If they are infinitely many, a cell on a loop instead.
std::variant<NodeList, Cell> try_node_list(const Graph& graph, const PathFilter* filter, Job& job);

/// The same, from a list with labels whose vertices are in any order. The graph gives its cells.
std::variant<NodeList, Cell> try_sorting(const NodeList& list, const Graph& graph, Job& job);

/// The list, or the refusal of infinitely many paths.
NodeList refuse_loops(std::variant<NodeList, Cell> found, const Graph& graph, bool of_best_paths = false);

/// Refuses infinitely many paths.
NodeList list_nodes(const Graph& graph, const PathFilter* filter, Job& job);

}  // namespace gridpaths
