#pragma once

#include <memory>
#include <optional>

#include "model/automaton.hpp"
#include "model/grid_rules.hpp"
#include "model/rule.hpp"
#include "model/selection.hpp"

namespace gridpaths {

/// A problem on a grid, with its defaults filled in and its options checked. The cells are still unread.
struct Model {
  Model(const Grid& grid, const Problem& given, bool thorough, Job& running);

  [[nodiscard]] const Shape& shape() const { return source->shape(); }
  /// Without the length. If the rules need a state space, it has one state, and only says where the steps lead.
  [[nodiscard]] Automaton automaton() const;
  /// Whether a step can stay inside the grid.
  [[nodiscard]] bool fits(Move offset) const {
    return std::abs(offset.down) < shape().rows && std::abs(offset.right) < shape().cols;
  }
  /// Whether the grid is long, and too narrow to fill the vectors of a sweep.
  [[nodiscard]] bool is_thin() const { return std::min(shape().rows, shape().cols) < 48 && shape().cells() > 1e4; }

  [[nodiscard]] bool wraps_rows() const { return problem.wrap == Wrap::rows || problem.wrap == Wrap::both; }
  [[nodiscard]] bool wraps_cols() const { return problem.wrap == Wrap::cols || problem.wrap == Wrap::both; }
  /// The cell, brought back in at the edges that wrap.
  [[nodiscard]] Cell wrapped(Cell cell) const;

  /// How many rows a step can reach across.
  [[nodiscard]] int64_t depth() const;
  /// Refuses what only shows once every cell is read.
  void finish_reading() const;

  const Problem& problem;
  Job& job;
  std::unique_ptr<Source> source;
  std::unique_ptr<CellRule> rule;
  Numbering numbering;

  Selection starts, goals, walls;
  std::vector<Cell> vias;
  std::vector<std::pair<Cell, Cell>> closed;  ///< each both ways, sorted
  bool cut_corners = true;
  bool keeps_values = false;  ///< whether its graph keeps what each cell holds

  /// The rule's, with one more for each edge that a step can wrap round; twice over where a goal stops a path but not a
  /// slide.
  std::vector<Step> steps;
  int first_steps = 0;  ///< how many of them begin a move
  GridRules rules;
  MaskLayout layout;
  std::optional<uint64_t> longest_path;  ///< known where no path can revisit a cell
  std::optional<Lengths> lengths;        ///< only if they rule some path out
};

/// Calls `use` with the model. A rule may guess its steps from the first rows, and a condition may turn out not to
/// suit the masks. Then all starts again.
template <class Use>
auto with_model(const Grid& grid, const Problem& problem, Job& job, Use use) {
  try {
    Model model(grid, problem, false, job);
    return use(model);
  } catch (const Unforeseen&) {
    Model model(grid, problem, true, job);
    return use(model);
  }
}

}  // namespace gridpaths
