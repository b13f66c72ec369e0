// Takes the steps of walks one at a time, under every rule.
#pragma once

#include <optional>
#include <vector>

#include "automaton/product.hpp"
#include "number/labelled.hpp"
#include "walks/walks.hpp"

namespace gridpaths {

class Stepper {
 public:
  struct Transition {
    uint32_t state = 0;
    uint32_t label = 0;  ///< an index into labels()
  };

  /// It obeys `rules` in the place of the walks' own.
  Stepper(const Walks& walks, const PathRules& rules);
  Stepper(const Stepper&) = delete;
  Stepper& operator=(const Stepper&) = delete;

  /// The state in which walks start, unless none may.
  std::optional<uint32_t> start();

  /// Calls visit(stride, point) for each way on that ends in the region, and from which a target may be in reach.
  /// With `steps`, the walk has made so many when it gets there.
  template <class Visit>
  void each_landing(const Point& from, std::optional<uint64_t> steps, Visit visit) const {
    for (uint32_t step = 0; step < walks_.steps.size(); ++step) {
      const int64_t most = walks_.slide ? longest_slide(from, step, steps) : 1;
      for (int64_t times = 1; times <= most; ++times) {
        const Point to = from.plus(walks_.steps[step], times);
        if (walks_.region.contains(to) && (!steps || limits_.contains(to, *steps))) visit(Stride{step, times}, to);
      }
    }
  }
  /// The most steps after which a target may be in reach of that point, or -1.
  [[nodiscard]] int64_t deadline(const Point& point) const;

  /// Nothing if a rule bars the step.
  std::optional<Transition> next(uint32_t state, Stride stride, const Point& to, uint64_t steps);
  bool accepts(uint32_t state, const Point& point, const Target& target);

  /// The weights and sums that it has met so far. The first is plain.
  [[nodiscard]] const std::vector<MoveLabel>& labels() const { return labels_; }
  [[nodiscard]] ProductAutomaton& automaton() { return automaton_; }

 private:
  [[nodiscard]] int64_t longest_slide(const Point& from, uint32_t step, std::optional<uint64_t> steps) const;
  void stand(const Point& point, uint64_t steps);
  Transition evaluate(uint32_t state, Stride stride, const Point& to, uint64_t steps);

  const Walks& walks_;
  Region limits_;
  Polyhedron slide_limits_;
  Point place_{};
  ProductAutomaton automaton_;
  bool is_plain_, has_accept_;
  std::vector<int> inputs_;  ///< the slots that a transition depends on, besides the state and the step
  TupleSet asked_;           ///< those values, for each of `answers_`
  std::vector<Transition> answers_;
  TupleSet label_numbers_{3};
  std::vector<MoveLabel> labels_;
};

}  // namespace gridpaths
