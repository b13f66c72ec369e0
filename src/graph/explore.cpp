#include "graph/explore.hpp"

#include <numeric>

#include "base/memory.hpp"
#include "graph/node_queue.hpp"

namespace gridpaths {
namespace {

NodeList search(StateSpace& space, uint64_t most_moves, Job& job) {
  NodeList list;
  NodeQueue queue(space.graph().cells());
  for (const Node start : space.starts()) list.starts.push_back(queue.number_of(start));
  for (uint64_t moves = 0; list.vertices.size() < queue.size(); ++moves) {
    for (const size_t end = queue.size(); list.vertices.size() < end;) {
      job.tick_rarely(list.vertices.size(), queue.size() + space.graph().cells());
      const Node node = queue[list.vertices.size()];
      list.add_vertex(node.cell, true, space.ends(node));
      if (moves == most_moves) continue;
      for (const Arc& arc : space.arcs(node)) {
        list.targets.push_back(queue.number_of(arc.to));
        list.labels.push_back(arc.label);
      }
    }
  }
  list.close();
  return list;
}

}  // namespace

NodeList explore(StateSpace& space, uint64_t most_moves, Job& job) {
  try {
    return search(space, most_moves, job);
  } catch (const OutOfMemory& full) {
    const std::string advice = space.automaton().advice();
    throw full.advising(advice.empty() ? "use a smaller grid" : advice);
  }
}

NodeList without_dead_ends(const NodeList& list, Job& job) {
  Buffer<uint32_t> first_source(list.size() + 1);
  for (const uint32_t target : list.targets) ++first_source[target];
  std::partial_sum(first_source.begin(), first_source.end(), first_source.begin());
  Buffer<uint32_t> sources(list.targets.size());
  for (uint32_t vertex = 0; vertex < list.size(); ++vertex) {
    for (const uint32_t target : list.targets_of(vertex)) sources[--first_source[target]] = vertex;
  }

  // Each is first 1 if the vertex leads to an end, and then its new number, from 1.
  Buffer<uint32_t> kept(list.size());
  Buffer<uint32_t> found;
  const auto keep = [&](uint32_t vertex) {
    if (std::exchange(kept[vertex], 1) == 0) found.push_back(vertex);
  };
  list.each_end(keep);
  for (size_t done = 0; done < found.size(); ++done) {
    job.tick_rarely(done, list.size());
    for (uint32_t at = first_source[found[done]]; at < first_source[found[done] + 1]; ++at) keep(sources[at]);
  }
  uint32_t count = 0;
  for (uint32_t& number : kept) number = number == 0 ? 0 : ++count;

  NodeList result;
  for (uint32_t vertex = 0; vertex < list.size(); ++vertex) {
    if (kept[vertex] == 0) continue;
    result.add_vertex(list.vertices[vertex].cell, true, list.vertices[vertex].ends);
    for (const uint32_t& target : list.targets_of(vertex)) {
      if (kept[target] == 0) continue;
      result.targets.push_back(kept[target] - 1);
      result.labels.push_back(list.label_of(target));
    }
  }
  result.close();
  for (const uint32_t start : list.starts) {
    if (kept[start] != 0) result.starts.push_back(kept[start] - 1);
  }
  return result;
}

}  // namespace gridpaths
