#include "query/move_names.hpp"

#include <algorithm>

#include "model/moves.hpp"

namespace gridpaths {

MoveNames::MoveNames(const Model& model) : model_(model), names_(move_set(model).names) {}

Moves MoveNames::of(const Trail& trail) const {
  Moves moves;
  for (const uint32_t move : trail.moves) moves.push_back(names_[move]);
  const bool reach_varies = model_.problem.slide || model_.problem.rule == Rule::jump;
  for (size_t index = moves.size() + 1; index < trail.cells.size(); ++index) {
    const Move way = trail.cells[index] - trail.cells[index - 1];
    const auto step = std::ranges::find_if(model_.steps, [&](const Step& one) {
      return one.offset == way || (reach_varies && same_direction(one.offset, way));
    });
    moves.push_back(step == model_.steps.end() ? move_name(way) : names_[step->move]);
  }
  return moves;
}

}  // namespace gridpaths
