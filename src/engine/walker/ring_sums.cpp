#include "engine/walker/ring_sums.hpp"

namespace gridpaths {
namespace {

/// A total in approximations cannot take a negative sum, which could cancel every digit.
template <class Ring>
class CheckedSums : public RingSums<Ring> {
 public:
  using RingSums<Ring>::RingSums;

  void spread(NodeId node, std::span<const WalkArc> arcs) override {
    for (; std::is_same_v<Ring, Totals<Approximate>> && checked_ < this->stepper_.labels().size(); ++checked_)
      this->gives_up = this->gives_up || this->stepper_.labels()[checked_].sum < 0;
    if (!this->gives_up) RingSums<Ring>::spread(node, arcs);
  }

 private:
  size_t checked_ = 0;
};

template <template <class> class Algebra, class Store>
void sum_in(SeriesTask& task, WalkSearch search, Store store) {
  Stepper stepper(task.walks, task.walks.rules);
  const auto attempt = [&]<class Ring>(const Ring& ring) {
    CheckedSums<Ring> sums(ring, stepper, task.targets().size());
    search(task, stepper, sums);
    for (size_t i = 0; i < task.targets().size() && !sums.gives_up; ++i)
      store(task.targets()[i], sums.ring(), sums.sums()[i]);
    return !sums.gives_up;
  };
  // A second attempt knows of the negative sum, and so gets a ring that is exact until the end.
  while (!with_labelled_ring<Algebra>(task.arithmetic, stepper.labels(), attempt)) continue;
}

}  // namespace

void sum_walks(SeriesTask& task, WalkSearch search) {
  const auto store = [&](const Target& target, const auto& ring, const auto& value) {
    task.table.set(target, fraction_of(ring, value));
  };
  if (task.walks.statistic == Walks::Statistic::count) return sum_in<Weighted>(task, search, store);
  if (task.walks.statistic == Walks::Statistic::total) return sum_in<Totals>(task, search, store);
  sum_in<Tallies>(task, search, [&](const Target& target, const auto& ring, const auto& value) {
    for (auto& [sum, count] : ring.fractions(value))
      task.table.set(target, sum, std::move(count.numerator), &count.denominator);
  });
}

}  // namespace gridpaths
