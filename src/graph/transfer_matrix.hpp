// One move of any graph, slides, vias and long jumps included, as a sparse linear map on the nodes of its paths.
#pragma once

#include "graph/node_list.hpp"
#include "number/rings.hpp"

namespace gridpaths {

/// Backward, a vector has the ways from each node to a goal in some number of moves; forward, those from a start.
class TransferMatrix {
 public:
  TransferMatrix(const Graph& graph, Job& job);
  /// All its vertices must be at rest.
  explicit TransferMatrix(NodeList nodes);

  /// The nodes at rest come first. They determine the others.
  [[nodiscard]] size_t resting() const { return resting_; }
  [[nodiscard]] size_t size() const { return list_.size(); }
  [[nodiscard]] size_t links() const { return list_.targets.size(); }
  [[nodiscard]] const NodeList& list() const { return list_; }
  /// Where a pass in that direction begins, and where its results stand.
  [[nodiscard]] const Buffer<uint32_t>& seeds(Direction direction) const {
    return direction == Direction::forward ? list_.starts : ends_;
  }
  [[nodiscard]] const Buffer<uint32_t>& results(Direction direction) const {
    return direction == Direction::forward ? ends_ : list_.starts;
  }

  /// Follows the links that go on with a move: backward from the nodes at rest, and forward into them.
  template <class Ring, class Vector>
  void complete(const Ring& ring, Direction direction, Vector& vector) const {
    if (direction == Direction::backward) return gather(ring, resting_, size(), vector, vector);
    for (size_t node = size(); node-- > resting_;) scatter(ring, node, vector, vector);
  }

  /// Begins one more move. `before` must be complete.
  template <class Ring, class Vector>
  void hop(const Ring& ring, Direction direction, const Vector& before, Vector& after) const {
    if (direction == Direction::backward) return gather(ring, 0, resting_, before, after);
    for (auto& value : after) overwrite(value, [](auto& /*zero*/) {});
    for (size_t node = 0; node < resting_; ++node) scatter(ring, node, before, after);
  }

  template <class Ring, class Vector>
  typename Ring::Value total(const Ring& ring, Direction direction, const Vector& vector) const {
    typename Ring::Value sum{};
    for (const uint32_t node : results(direction)) ring.add(sum, vector[node]);
    return sum;
  }

  /// Calls visit(vector) for 0 to `lengths.most` moves. Ways begin in each of the first few, so that the last vector
  /// sums all the lengths.
  template <class Ring, class Visit>
  Values<Ring> run(const Ring& ring, Direction direction, Lengths lengths, Job& job, Visit visit) const {
    Values<Ring> now(size());
    Values<Ring> next(size());
    const uint64_t between_ticks = 1 + 100'000 / (size() + 1);
    for (uint64_t length = 0;; ++length) {
      if (length <= lengths.most - lengths.least) {
        for (const uint32_t seed : seeds(direction)) ring.add(now[seed], ring.one());
      }
      complete(ring, direction, now);
      visit(now);
      if (length == lengths.most) return now;
      if (length % between_ticks == 0) job.tick(static_cast<double>(length) / static_cast<double>(lengths.most));
      hop(ring, direction, now, next);
      std::swap(now, next);
    }
  }

 private:
  template <class Ring, class Vector>
  void gather(const Ring& ring, size_t begin, size_t end, const Vector& from, Vector& to) const {
    for (size_t node = begin; node < end; ++node) {
      overwrite(to[node], [&](auto& sum) {
        for (const uint32_t& target : list_.targets_of(node)) list_.add_along(ring, target, sum, from[target]);
      });
    }
  }

  template <class Ring, class Vector>
  void scatter(const Ring& ring, size_t node, const Vector& from, Vector& to) const {
    for (const uint32_t& target : list_.targets_of(node)) list_.add_along(ring, target, to[target], from[node]);
  }

  void find_ends();

  NodeList list_;
  Buffer<uint32_t> ends_;
  size_t resting_ = 0;
};

}  // namespace gridpaths
