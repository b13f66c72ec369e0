#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace gridpaths {

/// Visits the vertices of all paths of an acyclic graph, depth first. Each comes with a size: that of whatever the
/// caller has made of the path before it.
template <class Dag>
class Walk {
 public:
  struct Visit {
    uint64_t vertex;
    size_t size;
  };

  explicit Walk(const Dag& dag) : dag_(dag) {
    dag.each_start([&](uint64_t start) { pending_.push_back({start, 0}); });
    std::ranges::reverse(pending_);
  }

  [[nodiscard]] const Dag& dag() const { return dag_; }
  [[nodiscard]] bool done() const { return pending_.empty(); }
  [[nodiscard]] Visit current() const { return pending_.back(); }

  /// Leaves out all paths through the current vertex.
  void skip() { pending_.pop_back(); }

  /// Goes on from the current vertex.
  void enter(size_t size) {
    const uint64_t vertex = current().vertex;
    skip();
    const ptrdiff_t others = std::ssize(pending_);
    dag_.each_target(vertex, [&](uint64_t target) { pending_.push_back({target, size}); });
    std::reverse(pending_.begin() + others, pending_.end());
  }

 private:
  const Dag& dag_;
  std::vector<Visit> pending_;
};

}  // namespace gridpaths
