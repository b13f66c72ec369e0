#include "model/avoidance.hpp"

#include <algorithm>

#include "base/message.hpp"
#include "model/model.hpp"

namespace gridpaths {

void check_cycles(const Problem& problem) {
  const auto refuse_if = [&](bool given, std::string_view option) {
    if (problem.cycles && given)
      refuse_usage(option, " has no meaning with --cycles, as a ring has no ends; leave it out");
  };
  refuse_if(!problem.starts.empty(), "--start");
  refuse_if(!problem.goals.empty(), "--goal");
  refuse_if(problem.stop_at_goal, "--stop-at-goal");
  refuse_if(!problem.accept.empty(), "--accept");
}

bool must_avoid(const Model& model) {
  const Problem& problem = model.problem;
  const bool could_revisit = !model.longest_path && (!problem.length || problem.length->most > 0);
  return problem.hamiltonian || problem.cycles || (problem.self_avoiding && could_revisit);
}

bool loops_are_detours(const Model& model) {
  const Problem& problem = model.problem;
  const std::vector<Move>& moves = model.rule->moves;
  return problem.shortest && !problem.bottleneck && !problem.cost && !problem.hamiltonian && !problem.cycles &&
         model.vias.empty() && (!problem.length || problem.length->least == 0) && model.rules.rest.registers.empty() &&
         std::ranges::find(moves, Move{}) == moves.end();
}

}  // namespace gridpaths
