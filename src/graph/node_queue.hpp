#pragma once

#include "graph/node_numbers.hpp"

namespace gridpaths {

/// The nodes that a breadth-first search has met, numbered in that order.
class NodeQueue {
 public:
  explicit NodeQueue(size_t cells) : numbers_(cells) {}

  /// A new node joins the queue.
  uint32_t number_of(Node node) {
    uint32_t& number = numbers_[node];
    if (number == 0) {
      nodes_.push_back(node);
      number = static_cast<uint32_t>(nodes_.size());
    }
    return number - 1;
  }
  [[nodiscard]] size_t size() const { return nodes_.size(); }
  Node operator[](size_t number) const { return nodes_[number]; }

 private:
  NodeNumbers numbers_;
  Buffer<Node> nodes_;
};

}  // namespace gridpaths
