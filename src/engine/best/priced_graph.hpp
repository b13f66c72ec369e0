// The part of a state space that a search has met, with numbered vertices and a cost on each edge.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/message.hpp"
#include "engine/best/prices.hpp"
#include "graph/node_numbers.hpp"

namespace gridpaths {

template <class Cost>
class PricedGraph {
 public:
  struct Edge {
    uint32_t to;
    uint32_t label;
    Cost cost;
  };

  /// The starts are the first vertices. If they are `apart`, no edge leads back to one: a path that returns to its
  /// start stands on another vertex.
  PricedGraph(StateSpace& space, Prices<Cost>& prices, bool apart)
      : space_(&space), prices_(&prices), numbers_(space.graph().cells()) {
    for (const Node start : space.starts()) apart ? add(start) : number_of(start);
    starts_ = static_cast<uint32_t>(size());
  }

  [[nodiscard]] size_t size() const { return vertices_.size(); }
  [[nodiscard]] uint32_t starts() const { return starts_; }
  [[nodiscard]] uint32_t cell(uint32_t vertex) const { return vertices_[vertex].node.cell; }
  [[nodiscard]] bool ends(uint32_t vertex) const { return vertices_[vertex].ends; }

  /// Of a node that has been met.
  std::optional<uint32_t> find(Node node) {
    const uint32_t number = numbers_[node];
    return number == 0 ? std::nullopt : std::optional(number - 1);
  }

  /// Works them out on first use, which may add vertices. They last until the next call.
  std::span<const Edge> edges(uint32_t vertex) {
    if (!vertices_[vertex].expanded) expand(vertex);
    return {edges_.data() + vertices_[vertex].first_edge, vertices_[vertex].edges};
  }

  /// For a search that asks only once for the edges of each vertex.
  void forget_edges() { keeps_edges_ = false; }

  /// All that the starts reach, with each edge turned round, and every vertex an end.
  PricedGraph reversed(Job& job) {
    for (uint32_t vertex = 0; vertex < size(); job.tick_rarely(vertex++, size())) edges(vertex);
    PricedGraph other;
    for (const Vertex& vertex : vertices_) other.vertices_.push_back({vertex.node, 0, 0, true, true});
    for (const Edge& edge : edges_) ++other.vertices_[edge.to].edges;
    size_t end = 0;
    for (Vertex& vertex : other.vertices_) vertex.first_edge = end += vertex.edges;
    other.edges_.resize(end);
    for (uint32_t vertex = 0; vertex < size(); job.tick_rarely(vertex++, size())) {
      for (const Edge& edge : edges(vertex))
        other.edges_[--other.vertices_[edge.to].first_edge] = {vertex, edge.label, edge.cost};
    }
    return other;
  }

 private:
  static constexpr size_t kMostVertices = 4'000'000'000;

  struct Vertex {
    Node node;
    size_t first_edge;
    uint32_t edges;
    bool ends, expanded;
  };

  PricedGraph() : numbers_(1) {}

  uint32_t add(Node node) {
    if (size() == kMostVertices) refuse_limit("the paths stand on more than 4e9 cells and states; use a smaller grid");
    vertices_.push_back({node, 0, 0, space_->ends(node), false});
    return static_cast<uint32_t>(size() - 1);
  }

  uint32_t number_of(Node node) {
    uint32_t& number = numbers_[node];
    if (number == 0) number = add(node) + 1;
    return number - 1;
  }

  void expand(uint32_t vertex) {
    if (!keeps_edges_) edges_.clear();
    const Node from = vertices_[vertex].node;
    const size_t first = edges_.size();
    for (const Arc& arc : space_->arcs(from))
      edges_.push_back({number_of(arc.to), arc.label, prices_->of_move(from.cell, arc)});
    vertices_[vertex] = {from, first, static_cast<uint32_t>(edges_.size() - first), ends(vertex), keeps_edges_};
  }

  StateSpace* space_ = nullptr;
  Prices<Cost>* prices_ = nullptr;
  NodeNumbers numbers_;
  Buffer<Vertex> vertices_;
  std::conditional_t<std::is_trivially_copyable_v<Cost>, Buffer<Edge>, std::vector<Edge>> edges_;
  uint32_t starts_ = 0;
  bool keeps_edges_ = true;
};

}  // namespace gridpaths
