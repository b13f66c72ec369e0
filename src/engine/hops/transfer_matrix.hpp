// One move of any graph, slides, vias and long jumps included, as a linear map on the nodes that lie on some path.
#pragma once

#include <span>

#include "engine/method.hpp"
#include "model/graph.hpp"
#include "number/rings.hpp"

namespace gridpaths {

/// A vector has, for each node, the ways from it to a goal in some number of moves.
class TransferMatrix {
 public:
  TransferMatrix(const Graph& graph, Job& job);

  /// The resting nodes come first. They determine the others.
  [[nodiscard]] size_t resting() const { return resting_; }
  [[nodiscard]] size_t size() const { return first_.size() - 1; }
  [[nodiscard]] size_t links() const { return targets_.size(); }
  [[nodiscard]] std::span<const uint32_t> starts() const { return {starts_.data(), starts_.size()}; }
  [[nodiscard]] std::span<const uint32_t> ends() const { return {ends_.data(), ends_.size()}; }
  [[nodiscard]] Method method(Lengths lengths, const Arithmetic& arithmetic) const;

  /// Fills in the nodes that do not rest.
  template <class Ring, class Vector>
  void complete(const Ring& ring, Vector& vector) const {
    sum(ring, resting_, size(), vector, vector);
  }
  /// Sets the resting nodes of `after`.
  template <class Ring, class Vector>
  void hop(const Ring& ring, const Vector& before, Vector& after) const {
    sum(ring, 0, resting_, before, after);
  }
  template <class Ring, class Vector>
  typename Ring::Value at_starts(const Ring& ring, const Vector& vector) const {
    typename Ring::Value total{};
    for (const uint32_t start : starts()) ring.add(total, vector[start]);
    return total;
  }

  /// Calls visit(vector) for 0 to `lengths.most` moves. Ways begin at the goals in each of the first few, so that the
  /// last vector sums all the lengths.
  template <class Ring, class Visit>
  Values<Ring> run(const Ring& ring, Lengths lengths, Job& job, Visit visit) const {
    Values<Ring> now(size()), next(size());
    const uint64_t between_ticks = 1 + 100'000 / (size() + 1);
    for (uint64_t length = 0;; ++length) {
      for (const uint32_t end : length <= lengths.most - lengths.least ? ends() : std::span<const uint32_t>())
        ring.add(now[end], ring.one());
      complete(ring, now);
      visit(now);
      if (length == lengths.most) return now;
      if (length % between_ticks == 0) job.tick(static_cast<double>(length) / static_cast<double>(lengths.most));
      hop(ring, now, next);
      std::swap(now, next);
    }
  }

  [[nodiscard]] Number total(Lengths lengths, const Arithmetic& arithmetic, Job& job) const;

 private:
  template <class Ring, class Vector>
  void sum(const Ring& ring, size_t begin, size_t end, const Vector& from, Vector& to) const {
    for (size_t node = begin; node < end; ++node) {
      overwrite(to[node], [&](auto& total) {
        for (size_t link = first_[node]; link < first_[node + 1]; ++link) ring.add(total, from[targets_[link]]);
      });
    }
  }

  size_t resting_ = 0;
  double growth_;
  Buffer<size_t> first_;
  Buffer<uint32_t> targets_, starts_, ends_;
};

}  // namespace gridpaths
