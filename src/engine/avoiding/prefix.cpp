#include "engine/avoiding/prefix.hpp"

namespace gridpaths::avoiding {

Prefix::Prefix(const MoveGraph& graph, const MoveGraph::Start& start) : graph_(graph), visited_(graph.places.size()) {
  if (graph.cycles) std::fill_n(visited_.begin(), start.place, true);
  push({start.place, 0, start.state, start.cost});
}

std::vector<Prefix::Step> Prefix::options() const {
  std::vector<Step> steps;
  if (is_closed() || moves() == graph_.lengths.most) return steps;
  const Step& last = steps_.back();
  const bool may_close = graph_.cycles && moves() >= 2 && last.place > steps_[1].place;
  for (const Arc& arc : graph_.arcs_from(last.place)) {
    if (visited_[arc.to] && !(may_close && arc.to == steps_[0].place)) continue;
    const Memory::Passage passage =
        graph_.rules ? graph_.rules->next(last.state, last.place, arc) : Memory::Passage{0, arc.toll};
    if (passage.state != kNone)
      steps.push_back({arc.to, arc.move, passage.state, graph_.extended(last.cost, graph_.toll(passage.toll).cost)});
  }
  return steps;
}

void Prefix::push(const Step& step) {
  steps_.push_back(step);
  visited_[step.place] = true;
}

void Prefix::pop() {
  visited_[steps_.back().place] = is_closed();
  steps_.pop_back();
}

bool Prefix::is_path() const {
  const Step& last = steps_.back();
  if (!(graph_.cycles ? is_closed() : graph_.places[last.place].goal) || moves() < graph_.lengths.least) return false;
  if (graph_.objective != MoveGraph::Objective::none && last.cost > graph_.best) return false;
  for (size_t place = 0; place < visited_.size(); ++place) {
    if (graph_.places[place].required && !visited_[place]) return false;
  }
  return !graph_.rules || graph_.rules->accepts(last.state, last.place);
}

Walk Prefix::walk() const {
  Walk walk;
  for (const Step& step : steps_) {
    if (!walk.places.empty()) walk.moves.push_back(step.move);
    walk.places.push_back(step.place);
  }
  return walk;
}

MoveGraph Prefix::rest() const {
  const Step& last = steps_.back();
  const uint32_t root = graph_.cycles ? steps_[0].place : kNone;
  MoveGraph rest = graph_;
  rest.cycles = false;
  rest.starts = {{last.place, last.state, last.cost}};
  rest.lengths.least -= std::min<uint64_t>(rest.lengths.least, moves());
  if (rest.lengths.most != UINT64_MAX) rest.lengths.most -= moves();
  const auto is_gone = [&](uint32_t place) { return visited_[place] && place != last.place; };
  for (uint32_t place = 0; place < visited_.size(); ++place) {
    if (is_gone(place)) rest.places[place] = {graph_.places[place].cell};
  }
  if (graph_.cycles) rest.places[root].goal = true;
  rest.filter_arcs([&](uint32_t from, const Arc& arc) {
    return !is_gone(from) && (arc.to == root ? from > steps_[1].place : !is_gone(arc.to));
  });
  return rest;
}

}  // namespace gridpaths::avoiding
