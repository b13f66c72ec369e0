// Closed forms for a grid that is empty but for a few walls and closed streets.
#pragma once

#include <optional>
#include <vector>

#include "model/model.hpp"
#include "number/binomials.hpp"
#include "plan/planning.hpp"

namespace gridpaths {

class Formula {
 public:
  /// Nothing where no formula applies.
  static std::optional<Formula> of(const Model& model, const Arithmetic& arithmetic);

  [[nodiscard]] Offer<Fraction> offer(Job& job) const;
  [[nodiscard]] Number count(Job& job) const;

  /// The starts or the goals: some cells, or else a rectangle.
  struct Ends {
    std::vector<Cell> cells;
    Cell first, last;
  };
  /// A wall, or a closed street from `entry` to `exit`.
  struct Obstacle {
    Cell entry, exit;
    friend auto operator<=>(const Obstacle&, const Obstacle&) = default;
  };
  /// On the grid as mirrored so that no move goes up or left.
  struct Setting {
    Move first, second;
    bool with_sum = false;            ///< the sum of the two moves is a third
    std::vector<Ends> stops;          ///< the starts, each via in order, and the goals
    std::vector<Obstacle> obstacles;  ///< sorted
    uint64_t gap = 1;
    std::optional<uint64_t> max_turns;
    std::optional<Lengths> lengths;

    [[nodiscard]] bool limits_turns() const { return gap > 1 || max_turns; }
    /// How many of each of the two moves lead from one cell to another.
    [[nodiscard]] std::optional<std::pair<uint64_t, uint64_t>> moves_between(Cell from, Cell to) const;
  };

 private:
  Formula(Setting setting, const Arithmetic& arithmetic, const Shape& shape);

  Setting setting_;
  Arithmetic wanted_, used_;
  BinomialUse use_;
};

}  // namespace gridpaths
