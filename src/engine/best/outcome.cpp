#include "engine/best/outcome.hpp"

#include <algorithm>

#include "base/message.hpp"
#include "engine/flow/central.hpp"
#include "engine/shortest/weights.hpp"
#include "graph/node_queue.hpp"
#include "model/objective.hpp"

namespace gridpaths {
namespace {

/// A breadth-first search. For the fewest moves it keeps only the arcs that lead to the next layer, and stops at the
/// first layer that has an end.
std::variant<NodeList, Cell> try_listing(const TightArcs& tight, bool fewest_moves, Task& task) {
  NodeList list;
  NodeQueue queue(tight.cells);
  for (const Node start : tight.starts) list.starts.push_back(queue.number_of(start));
  std::vector<Arc> arcs;
  for (bool closed = false; list.vertices.size() < queue.size();) {
    const bool beyond = closed;
    for (const size_t layer_end = queue.size(); list.vertices.size() < layer_end;) {
      task.job.tick_rarely(list.vertices.size(), queue.size() + tight.cells);
      arcs.clear();
      const Facts facts = beyond ? Facts{} : tight.expand(queue[list.vertices.size()], arcs);
      list.add_vertex(facts.cell, true, facts.ends);
      closed = closed || (fewest_moves && facts.ends);
      for (const Arc& arc : arcs) {
        const uint32_t target = queue.number_of(arc.to);
        if (fewest_moves && target < layer_end) continue;
        list.targets.push_back(target);
        list.labels.push_back(arc.label);
      }
    }
  }
  list.close();
  return try_sorting(list, task.graph(), task.job);
}

}  // namespace

bool has_one_best(const Task& task, size_t starts) {
  return starts <= 1 || (starts_compete(task.model.problem) && task.of != TableOf::to_goal);
}

bool is_plain_search(Task& task) {
  return task.features == kBest && !task.forced && Weights::suit(task.model) &&
         Weights::suit_cells(task.model, task.graph());
}

NodeList list_best(const TightArcs& arcs, Task& task) {
  std::variant<NodeList, Cell> found = try_listing(arcs, false, task);
  if (const Cell* const cell = std::get_if<Cell>(&found)) {
    refuse_input("the best paths are infinitely many, as a loop through ", task.model.numbering.text(*cell),
                 " makes them no worse; bound them with --length, or ask route for one");
  }
  return std::move(std::get<NodeList>(found));
}

void follow_best(const TightArcs& arcs, Task& task, Route& route) {
  std::variant<NodeList, Cell> found = try_listing(arcs, false, task);
  if (std::holds_alternative<Cell>(found)) found = try_listing(arcs, true, task);
  follow_best(std::get<NodeList>(found), task, route);
}

void follow_best(const NodeList& paths, Task& task, Route& route) {
  const bool has_labels = !paths.labels.empty();
  Central central(has_labels && task.state_space().states() > 1 ? static_cast<size_t>(task.graph().cells()) : 0);
  for (const uint32_t cell : central.follow(paths, task.job)) route.cells.push_back(task.model.numbering.shown(cell));
  if (!has_labels) return;
  const std::vector<std::string> names = move_set(task.model).names;
  const std::vector<uint32_t>& vertices = central.vertices();
  for (size_t i = 1; i < vertices.size(); ++i) {
    const std::span<const uint32_t> targets = paths.targets_of(vertices[i - 1]);
    route.moves.push_back(
        names[task.state_space().label(paths.label_of(*std::ranges::find(targets, vertices[i]))).move]);
  }
}

}  // namespace gridpaths
