#pragma once

#include "model/graph.hpp"

namespace gridpaths {

/// Narrows the paths of a graph.
class PathFilter {
 public:
  PathFilter() = default;
  PathFilter(const PathFilter&) = delete;
  PathFilter& operator=(const PathFilter&) = delete;
  virtual ~PathFilter() = default;

  [[nodiscard]] virtual bool starts(Node start) const = 0;
  [[nodiscard]] virtual bool keeps(Node from, const Link& link, Node to) const = 0;
  [[nodiscard]] virtual bool ends(Node end) const = 0;

  /// Takes all other links and starts out of the graph's own masks, and says so, unless masks cannot tell them apart.
  virtual bool prune(Masks& masks) const = 0;
};

}  // namespace gridpaths
