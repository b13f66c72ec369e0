#include "query/move_names.hpp"

#include <algorithm>

#include "model/moves.hpp"

namespace gridpaths {

MoveNames::MoveNames(const Model& model)
    : steps_(model.steps),
      reach_varies_(model.problem.slide || model.problem.rule == Rule::jump),
      names_(move_set(model).names) {}

Moves MoveNames::of(const Trail& trail) const {
  Moves moves;
  for (const uint32_t move : trail.moves) moves.push_back(names_[move]);
  if (moves.empty()) name(trail.cells, moves);
  return moves;
}

void MoveNames::name(const Path& cells, Moves& moves) const {
  moves.resize(cells.empty() ? 0 : cells.size() - 1);
  for (size_t index = 0; index < moves.size(); ++index) {
    const Move way = cells[index + 1] - cells[index];
    const auto step = std::ranges::find_if(steps_, [&](const Step& one) {
      return one.offset == way || (reach_varies_ && same_direction(one.offset, way));
    });
    if (step == steps_.end()) {
      moves[index] = move_name(way);
    } else {
      moves[index] = names_[step->move];
    }
  }
}

}  // namespace gridpaths
