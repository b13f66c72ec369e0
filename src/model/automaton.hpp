// A node of the graph is a cell and a state. The automaton says how states follow each other, the same at every cell.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "model/rule.hpp"
#include "model/turns.hpp"

namespace gridpaths {

/// What each bit of a cell's mask means. Step i has bit i, which is set where it may leave the cell.
struct MaskLayout {
  int steps = 0;
  int vias = 0;  ///< bits that tell vias apart

  [[nodiscard]] int free() const { return steps; }
  [[nodiscard]] int start() const { return steps + 1; }
  [[nodiscard]] int goal() const { return steps + 2; }
  [[nodiscard]] int valid() const { return steps + 3; }
  [[nodiscard]] int no_via() const { return steps + 4; }
  [[nodiscard]] int via(int index) const { return steps + 5 + index; }
  [[nodiscard]] size_t planes() const { return (steps + 4 + (vias == 0 ? 0 : vias + 1) + 7) / 8; }
};

/// Forward, a node's value is the paths from the starts to it; backward, those from it to the goals.
enum class Direction { forward, backward };

struct Link {
  static constexpr int kAlways = -1;

  uint32_t from = 0, to = 0;
  Move offset;
  int bit = kAlways;     ///< it exists at the cells that have this bit
  bool is_move = false;  ///< otherwise it goes on with a move, and leads to the same state or a later one
};

struct State {
  bool rests = false;    ///< the path stands on the cell
  bool accepts = false;  ///< and may end there, on a goal
};

struct Automaton {
  std::vector<State> states;
  std::vector<Link> links;  ///< by the state that they leave, then in the order of paths
  std::vector<uint32_t> first_link;
  uint32_t initial = 0;

  [[nodiscard]] std::span<const Link> links_from(size_t state) const {
    return {links.data() + first_link[state], links.data() + first_link[state + 1]};
  }
  /// Sorts the links and fills `first_link`.
  void index();
  /// The most bits that one more move adds to a count, where a slide's cells count as moves.
  [[nodiscard]] double growth() const;
};

struct AutomatonParts {
  const TurnAutomaton& turns;
  std::span<const Step> steps;
  MaskLayout layout;
  bool slide = false;
  int sliding_bits = 0;          ///< added to a step's bit once a slide is under way
  int stop_bit = Link::kAlways;  ///< where a slide may stop
  size_t vias = 0;
  bool vias_counted = false;  ///< no path revisits a cell, so it is enough to know how many were seen
};

Automaton build_automaton(const AutomatonParts& parts);

/// The automaton that also counts moves, and accepts only these lengths.
Automaton unrolled(const Automaton& automaton, Lengths lengths);

}  // namespace gridpaths
