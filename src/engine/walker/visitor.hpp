// Between a search that finds the walks, and the sums over them.
#pragma once

#include <span>

#include "walks/walks.hpp"

namespace gridpaths {

/// A node is a point and a state. Nodes come in levels, and a level's slot is used again once it is closed.
struct NodeId {
  uint32_t slot = 0, index = 0;
};

struct WalkArc {
  NodeId to;
  uint32_t label = 0;  ///< an index into Stepper::labels()
  Stride stride;
};

/// It meets each node after all the arcs that lead to it.
class WalkVisitor {
 public:
  WalkVisitor() = default;
  WalkVisitor(const WalkVisitor&) = delete;
  WalkVisitor& operator=(const WalkVisitor&) = delete;
  virtual ~WalkVisitor() = default;

  /// The empty walk stands there.
  virtual void start(NodeId node) = 0;
  /// All the nodes of a level are known. It comes before anything about them but the arcs from lower levels.
  virtual void open(uint32_t /*slot*/, size_t /*nodes*/) {}
  /// The walks to the node count for a target, by its index.
  virtual void arrive(NodeId node, size_t target) = 0;
  virtual void spread(NodeId node, std::span<const WalkArc> arcs) = 0;
  virtual void close(uint32_t slot) = 0;

  bool gives_up = false;  ///< once it is set, the search ends soon
};

}  // namespace gridpaths
