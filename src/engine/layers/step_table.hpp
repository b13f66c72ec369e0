// The rules of walks as a finite automaton, each of whose links may have a condition on the place.
#pragma once

#include <memory>

#include "walks/stepper.hpp"

namespace gridpaths {

/// A small whole weight is so many links. A total has two copies of the states, one for the count and one for the sum,
/// and as many links from the first to the second as the move adds.
struct StepTable {
  struct Link {
    uint32_t from, to, step;
    int condition;  ///< an index into `conditions`, or -1
  };

  /// Nothing if the states depend on the place, or are many, or the weights and sums are not small.
  static std::optional<StepTable> of(const Walks& walks);

  /// Whether a walk counts that ends in this state, at this point.
  [[nodiscard]] bool accepts(uint32_t state, const Point& point, const Target& target) const;

  uint32_t states = 1;  ///< walks start in state 0
  std::vector<Link> links;
  std::vector<expr::Expr> conditions;  ///< in the coordinates of the landing, and the steps made
  std::vector<bool> may_accept{true};  ///< for each state
  bool accept_varies = false;          ///< with the point or the target
  std::shared_ptr<Stepper> stepper;
};

}  // namespace gridpaths
