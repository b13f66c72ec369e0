#pragma once

#include <algorithm>

#include "base/message.hpp"
#include "engine/shortest/exact_ties.hpp"

namespace gridpaths {

/// Lists the part of a graph that some roots reach, each vertex after its targets unless they are on a loop with it.
///
/// The graph is a Source, whose nodes are whole numbers. facts(node) gives a node's Facts, and each_link(node, visit)
/// calls visit(target, step).
template <class Source>
class DepthFirst {
 public:
  /// `marks` has a 0 for each node, and has again once this is gone.
  DepthFirst(const Source& source, Buffer<uint32_t>& marks, bool keeps_steps, Candidates& out)
      : source_(source), marks_(marks), keeps_steps_(keeps_steps), out_(out), list_(out.list) {
    list_.vertices.clear();
    list_.targets.clear();
    list_.starts.clear();
    out_.steps.clear();
  }
  DepthFirst(const DepthFirst&) = delete;
  DepthFirst& operator=(const DepthFirst&) = delete;
  ~DepthFirst() {
    for (const Visit& visit : stack_) marks_[source_.index(visit.node)] = kUnseen;
    if (listed_.size() > marks_.size() / kClearedPerListed) {
      std::ranges::fill(marks_, kUnseen);
    } else {
      for (const size_t index : listed_) marks_[index] = kUnseen;
    }
  }

  /// Lists a root and all that it reaches. False if that makes more than `most` vertices.
  bool add(uint64_t root, size_t most, Job& job) {
    if (marks_[source_.index(root)] == kUnseen) open(root);
    while (!stack_.empty()) {
      size_t next = stack_.back().next;
      while (next < pending_.size() && marks_[source_.index(pending_[next].target)] != kUnseen) ++next;
      stack_.back().next = next;
      next < pending_.size() ? open(pending_[next].target) : close(job);
      if (list_.vertices.size() > most) return false;
    }
    return true;
  }

  /// Of a node that has been listed.
  [[nodiscard]] uint32_t vertex_for(uint64_t node) const { return marks_[source_.index(node)] - kFirstVertex; }

  /// Lists a vertex that is no node, and leads to these vertices.
  uint32_t add_group(uint32_t cell, std::span<const uint32_t> members) {
    list_.vertices.push_back({cell, static_cast<uint32_t>(list_.targets.size())});
    for (const uint32_t member : members) add_link(member, Candidates::kMember);
    return list_.vertices.size() - 1;
  }

  void finish() {
    for (const auto& [link, node] : back_links_) list_.targets[link] = vertex_for(node);
    out_.has_loop = !back_links_.empty();
    list_.vertices.push_back({0, static_cast<uint32_t>(list_.targets.size())});
  }

 private:
  static constexpr uint32_t kUnseen = 0, kOpen = 1, kFirstVertex = 2;
  static constexpr size_t kClearedPerListed = 64;

  struct Pending {
    uint64_t target;
    int16_t step;
  };
  struct Visit {
    uint64_t node;
    size_t first, next;  ///< among the pending links
  };
  struct BackLink {
    size_t link;
    uint64_t node;
  };

  void open(uint64_t node) {
    marks_[source_.index(node)] = kOpen;
    stack_.push_back({node, pending_.size(), pending_.size()});
    source_.each_link(node, [&](uint64_t target, int step) {
      pending_.push_back({target, static_cast<int16_t>(step)});
    });
  }

  void add_link(uint32_t target, int16_t step) {
    list_.targets.push_back(target);
    if (keeps_steps_) out_.steps.push_back(step);
  }

  void close(Job& job) {
    const Visit visit = stack_.back();
    const size_t vertex = list_.vertices.size();
    job.tick_rarely(vertex, marks_.size());
    if (std::max(vertex, list_.targets.size()) > 3'000'000'000U)
      refuse_limit("the paths use more than 3e9 links; use a smaller grid or --length, or fewer turn and via options");
    const Facts facts = source_.facts(visit.node);
    list_.vertices.push_back({facts.cell, static_cast<uint32_t>(list_.targets.size()), facts.rests, facts.ends});
    for (size_t at = visit.first; at < pending_.size(); ++at) {
      const uint64_t target = pending_[at].target;
      if (marks_[source_.index(target)] == kOpen) back_links_.push_back({list_.targets.size(), target});
      add_link(vertex_for(target), pending_[at].step);
    }
    pending_.resize(visit.first);
    if (listed_.size() <= marks_.size() / kClearedPerListed) listed_.push_back(source_.index(visit.node));
    marks_[source_.index(visit.node)] = vertex + kFirstVertex;
    stack_.pop_back();
  }

  const Source& source_;
  Buffer<uint32_t>& marks_;
  bool keeps_steps_;
  Candidates& out_;
  NodeList& list_;
  Buffer<Pending> pending_;
  Buffer<Visit> stack_;
  Buffer<BackLink> back_links_;
  Buffer<size_t> listed_;
};

}  // namespace gridpaths
