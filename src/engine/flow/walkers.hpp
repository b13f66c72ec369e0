// The table `flow`: how often walkers are expected to stand on each cell, when each takes one of its own paths at
// random.
//
// A walker passes a vertex with the chance (paths to it) * (paths on from it) / (all its paths). The first two factors
// are sums along the graph, so one pass each way serves all walkers that share their ends on one side: the second pass
// starts from 1 / (all its paths) at each walker's other end. This is Brandes' way to betweenness.
#pragma once

#include <functional>

#include "graph/forms.hpp"
#include "plan/task.hpp"

namespace gridpaths {

/// One thread's part of a table of flows.
class Visits {
 public:
  explicit Visits(size_t cells) : cells_(cells) {}

  void add(uint32_t cell, double visits) {
    if (cells_[cell] == 0 && visits != 0) touched_.push_back(cell);
    cells_[cell] += visits;
  }
  /// Leaves none here.
  void move_to(Buffer<double>& table);

 private:
  Buffer<double> cells_;
  Buffer<uint32_t> touched_;
};

/// Keeps its memory from one graph to the next.
class Walkers {
 public:
  /// With `weights` for the labels of a node list, a walker picks a path in proportion to their product.
  explicit Walkers(std::span<const Approx> weights = {}) : weights_(weights) {}

  /// One of `fans`. Its hub is among the graph's ends if `towards_hub`, and otherwise among its starts.
  template <class Form>
  void send(const Form& dag, const Fans& fans, size_t fan, bool towards_hub, Visits& visits, Job& job);

 private:
  std::span<const Approx> weights_;
  Buffer<Approx> before_, after_, by_cell_;
};

/// The flows of some fans. Each thread calls make() once, and the result with the fans that it takes.
Table fan_table(Task& task, size_t fans, double seconds,
                const std::function<std::function<void(size_t fan, Visits&)>()>& make);

/// The flows of the task's trips, or of one walker from each start, on the paths of a graph.
Table walker_table(const Dag& dag, Task& task);

/// The walkers that each path gets, or 0 if there is none.
Approx shared_among(double walkers, Approx paths);

/// The nearest double, or 0 below 1e-300.
double visits_of(Approx value);

}  // namespace gridpaths
