#pragma once

#include "model/graph.hpp"

namespace gridpaths {

/// What expressions see of a stored grid.
class GridHost : public expr::Host {
 public:
  GridHost(const Model& model, const Graph& graph)
      : graph_(graph),
        as_text_(!cells_are_numbers(model.problem)),
        is_empty_(model.shape().kind == Shape::Kind::empty) {}

  /// The cell's number, or its character. The graph must keep its values.
  [[nodiscard]] expr::Result value(size_t cell) const {
    const double number = is_empty_ ? NAN : graph_.values.numbers[cell];
    const bool is_small_whole =
        !as_text_ && std::abs(number) < 0x1p53 && static_cast<double>(static_cast<int64_t>(number)) == number;
    return is_small_whole ? expr::Result{{static_cast<int64_t>(number)}} : other_value(cell);
  }

  [[nodiscard]] expr::Result call(int function, const int64_t* args) const override;

  /// The values of the free cells, if they are all characters or whole numbers.
  [[nodiscard]] std::optional<expr::Interval> whole_range() const;

  /// Puts a cell's value into its two slots, or refuses it.
  void load(size_t cell, int64_t* slots) const {
    const expr::Result result = value(cell);
    if (result.fault != expr::Fault::none) refuse_cell(cell);
    slots[0] = result.value.numerator;
    slots[1] = result.value.denominator;
  }

 private:
  [[nodiscard]] expr::Result other_value(size_t cell) const;
  [[noreturn]] void refuse_cell(size_t cell) const;

  const Graph& graph_;
  bool as_text_;
  bool is_empty_;
};

/// Finds the cells that each `where:` of the model's problem names, which takes a pass over the grid.
void select_where(Model& model);

}  // namespace gridpaths
