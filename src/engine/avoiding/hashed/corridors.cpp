#include "engine/avoiding/hashed/corridors.hpp"

#include <algorithm>
#include <numeric>

namespace gridpaths::avoiding {
namespace {

class Contraction {
 public:
  Contraction(const MoveGraph& graph, const std::vector<Edge>& edges)
      : edges_(edges), first_(graph.places.size() + 1), used_(edges.size()), is_end_(graph.places.size()) {
    for (const Edge& edge : edges) {
      for (const uint32_t end : edge.ends) ++first_[end];
    }
    degrees_ = first_;
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
    around_.resize(2 * edges.size());
    for (uint32_t index = 0; index < edges.size(); ++index) {
      for (const uint32_t end : edges[index].ends) around_[--first_[end]] = index;
    }
    for (const uint32_t goal : goals_of(graph)) is_end_[goal] = true;
    for (const MoveGraph::Start& start : graph.starts) is_end_[start.place] = !graph.cycles;
  }

  std::vector<Corridor> corridors() {
    const auto places = static_cast<uint32_t>(is_end_.size());
    for (uint32_t place = 0; place < places; ++place) fill_dead_end(place);
    for (uint32_t place = 0; place < places; ++place) {
      if (is_junction(place)) follow_all(place);
    }
    // What is left are rings without a junction.
    for (uint32_t place = 0; place < places; ++place) follow_all(place);
    return std::move(found_);
  }

 private:
  [[nodiscard]] bool is_junction(uint32_t place) const { return is_end_[place] || degrees_[place] != 2; }

  /// Uses up an edge of the place, and turns it to leave from there.
  std::optional<Edge> take_edge(uint32_t place) {
    for (uint32_t at = first_[place]; at < first_[place + 1]; ++at) {
      if (used_[around_[at]]) continue;
      used_[around_[at]] = true;
      const Edge& edge = edges_[around_[at]];
      return edge.ends[0] == place ? edge : edge.turned();
    }
    return std::nullopt;
  }

  void fill_dead_end(uint32_t place) {
    while (!is_end_[place] && degrees_[place] == 1) {
      degrees_[place] = 0;
      place = take_edge(place).value_or(Edge{}).ends[1];
      --degrees_[place];
    }
  }

  void follow_all(uint32_t place) {
    while (std::optional<Edge> edge = take_edge(place)) {
      Corridor corridor;
      for (; edge; edge = is_junction(edge->ends[1]) ? std::nullopt : take_edge(edge->ends[1]))
        corridor.edges.push_back(*edge);
      if (corridor.end(1) == place) {
        found_.push_back({{corridor.edges.back()}});
        corridor.edges.pop_back();
      }
      found_.push_back(std::move(corridor));
    }
  }

  const std::vector<Edge>& edges_;
  std::vector<uint32_t> first_, around_, degrees_;
  std::vector<bool> used_, is_end_;
  std::vector<Corridor> found_;
};

}  // namespace

std::vector<Corridor> corridors_of(const MoveGraph& graph, const std::vector<Edge>& edges) {
  return Contraction(graph, edges).corridors();
}

}  // namespace gridpaths::avoiding
