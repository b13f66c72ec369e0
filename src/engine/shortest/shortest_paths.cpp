#include "engine/shortest/shortest_paths.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

#include "base/message.hpp"
#include "engine/shortest/depth_first.hpp"

namespace gridpaths {
namespace {

bool before(Node a, Node b) { return std::pair(a.cell, a.state) < std::pair(b.cell, b.state); }

/// The links along which a search's distances are tight, but for rounding and a margin.
struct TightLinks {
  [[nodiscard]] size_t index(uint64_t vertex) const { return links.graph.index(node_of(vertex)); }

  [[nodiscard]] Facts facts(uint64_t vertex) const {
    const Node node = node_of(vertex);
    const bool is_origin = distances.at(node) <= dearest_origin && std::ranges::binary_search(origins, node, before);
    return {node.cell, links.graph.automaton.states[node.state].rests, is_origin};
  }

  template <class Visit>
  void each_link(uint64_t vertex, Visit visit) const {
    const Weights& weights = distances.weights;
    const double own = distances.at(node_of(vertex));
    const double most = own + distances.slack(own) + margin;
    if (links.plain) {
      const auto cell = static_cast<uint32_t>(vertex);
      for (uint64_t left = tight_steps(cell, most); left != 0; left &= left - 1)
        visit(uint32_t{cell + links.shifts[std::countr_zero(left)]}, std::countr_zero(left));
      return;
    }
    links.each(node_of(vertex), [&](Node next, Node from, const Link& link, Node to) {
      if (!(distances.at(next) + weights.of(from, link, to) <= most)) return;
      visit(vertex_of(next), link.bit >= 0 && link.bit < std::ssize(weights.steps) ? link.bit : Candidates::kNoStep);
    });
  }

  /// Of a plain graph, found without a branch.
  [[nodiscard]] uint64_t tight_steps(uint32_t cell, double most) const {
    const Weights& weights = distances.weights;
    const auto steps_by = [&, known = distances.view(), lengths = weights.steps.data()](auto charge) {
      uint64_t tight = 0;
      for (uint64_t left = links.steps_at(cell); left != 0; left &= left - 1) {
        const int step = std::countr_zero(left);
        const uint32_t next = cell + links.shifts[step];
        tight |= uint64_t{known[next] + lengths[step] * charge(next) <= most} << step;
      }
      return tight;
    };
    const double* const costs = weights.costs;
    if (costs == nullptr) return steps_by([](uint32_t /*next*/) { return 1.0; });
    if (weights.metric == Metric::friction) return steps_by([&](uint32_t next) { return costs[cell] + costs[next]; });
    return steps_by([&](uint32_t next) { return costs[links.direction == Direction::forward ? next : cell]; });
  }

  const Dijkstra& distances;
  const Adjacency& links;
  std::span<const Node> origins;
  double dearest_origin, margin;
};

struct ListedLinks {
  [[nodiscard]] static size_t index(uint64_t vertex) { return vertex; }
  [[nodiscard]] Facts facts(uint64_t vertex) const { return list.facts(vertex); }
  template <class Visit>
  void each_link(uint64_t vertex, Visit visit) const {
    list.each_target(vertex, [&](uint32_t target) { visit(target, Candidates::kNoStep); });
  }

  const NodeList& list;
};

}  // namespace

ShortestPaths::ShortestPaths(const Weights& weights, const TwoWayLinks& links)
    : distances(weights, links.along), weights_(weights), graph_(weights.graph), against_(links.against) {
  found_.direction = links.along.direction;
}

void ShortestPaths::set_ends(std::span<const uint32_t> starts, std::span<const uint32_t> goals, bool overall) {
  const Automaton& automaton = graph_.automaton;
  overall_ = overall && is_backward();
  origins_.clear();
  targets_.clear();
  for (const uint32_t start : starts) (is_backward() ? targets_ : origins_).push_back({start, automaton.initial});
  for (const uint32_t goal : goals) {
    for (uint32_t state = 0; state < automaton.states.size(); ++state) {
      if (automaton.states[state].accepts) (is_backward() ? origins_ : targets_).push_back({goal, state});
    }
  }
}

void ShortestPaths::search_everywhere(std::span<const uint32_t> starts, std::span<const uint32_t> goals, Job& job) {
  set_ends(starts, goals, true);
  distances.search(origins_, targets_, Dijkstra::Until::exhausted, job);
}

void ShortestPaths::search(std::span<const uint32_t> starts, std::span<const uint32_t> goals, bool overall, Job& job) {
  set_ends(starts, goals, overall);
  distances.search(origins_, targets_, overall_ ? Dijkstra::Until::nearest_target : Dijkstra::Until::every_target, job);
}

double ShortestPaths::best() const {
  double least = NAN;
  for (const Node target : targets_) least = std::fmin(least, distances.total_at(target));
  return least;
}

/// Targets that compete become a group: all starts under `overall`, and going forward the nodes of one goal.
bool ShortestPaths::collect(double margin, size_t most, Job& job) {
  double dearest_origin = 0;
  for (const Node origin : origins_) dearest_origin = std::max(dearest_origin, distances.at(origin));
  marks_.resize(static_cast<size_t>(graph_.nodes()));
  const TightLinks tight{distances, against_, origins_, dearest_origin, margin};
  DepthFirst walk(tight, marks_, !distances.is_exact() || margin > 0, found_);
  std::vector<uint32_t> members;
  for (auto first = targets_.begin(), end = first; first != targets_.end(); first = end) {
    end = overall_ ? targets_.end()
                   : std::find_if(first, targets_.end(), [&](Node node) { return node.cell != first->cell; });
    double least = HUGE_VAL;
    for (const Node target : std::span(first, end)) least = std::min(least, distances.total_at(target));
    members.clear();
    for (const Node target : std::span(first, end)) {
      if (!(distances.total_at(target) <= least + distances.slack(least) + margin)) continue;
      if (!walk.add(vertex_of(target), most, job)) return false;
      members.push_back(walk.vertex_for(vertex_of(target)));
    }
    if (members.empty()) continue;
    const uint32_t cell = found_.list.vertices[members[0]].cell;
    found_.list.starts.push_back(members.size() == 1 && !overall_ ? members[0] : walk.add_group(cell, members));
  }
  walk.finish();
  return true;
}

const Candidates& ShortestPaths::nearly_best(double margin, Job& job) {
  collect(margin, SIZE_MAX, job);
  return found_;
}

void ShortestPaths::keep_links(const std::function<bool(uint32_t, uint32_t)>& keeps) {
  NodeList& list = found_.list;
  uint32_t kept = 0;
  for (uint32_t vertex = 0; vertex < list.size(); ++vertex) {
    for (uint32_t link = std::exchange(list.vertices[vertex].first_target, kept);
         link < list.vertices[vertex + 1].first_target; ++link) {
      if (keeps(vertex, link)) list.targets[kept++] = list.targets[link];
    }
  }
  list.vertices.back().first_target = kept;
  list.targets.resize(kept);
}

/// Once links are taken out, some vertices are no longer reached, and loops may have gone.
void ShortestPaths::sort_again(Job& job) {
  NodeList old;
  std::swap(old, found_.list);
  Buffer<uint32_t> marks(old.size());
  const ListedLinks links{old};
  DepthFirst walk(links, marks, false, found_);
  for (const uint32_t start : old.starts) {
    walk.add(start, SIZE_MAX, job);
    found_.list.starts.push_back(walk.vertex_for(start));
  }
  walk.finish();
}

/// A breadth-first search, in which only a link to a vertex at rest is a move. It leaves dead ends, which sums ignore.
void ShortestPaths::keep_fewest_moves(Job& job) {
  NodeList& list = found_.list;
  std::vector<uint32_t> moves(list.size(), UINT32_MAX);
  const auto moves_by = [&](uint32_t vertex, uint32_t target) {
    return moves[vertex] + (list.vertices[target].rests ? 1 : 0);
  };
  uint32_t fewest = UINT32_MAX;
  moves[list.starts[0]] = 0;
  uint64_t done = 0;
  for (std::deque<uint32_t> pending{list.starts[0]}; !pending.empty() && moves[pending.front()] <= fewest;) {
    job.tick_rarely(++done, list.size());
    const uint32_t vertex = pending.front();
    pending.pop_front();
    if (list.vertices[vertex].ends) fewest = moves[vertex];
    for (const uint32_t target : list.targets_of(vertex)) {
      if (moves_by(vertex, target) >= moves[target]) continue;
      moves[target] = moves_by(vertex, target);
      list.vertices[target].rests ? pending.push_back(target) : pending.push_front(target);
    }
  }
  keep_links([&](uint32_t vertex, uint32_t link) {
    const uint32_t target = list.targets[link];
    return moves[vertex] <= fewest && moves[target] <= fewest && moves_by(vertex, target) == moves[target];
  });
}

void ShortestPaths::refuse_loop() const {
  const NodeList& list = found_.list;
  uint32_t vertex = 0;
  while (std::ranges::none_of(list.targets_of(vertex), [&](uint32_t target) { return target >= vertex; })) ++vertex;
  refuse_input("the best paths are infinitely many, as they can go round a loop through ",
               graph_.numbering.text(graph_.cell_at(list.vertices[vertex].cell)),
               weights_.costs == nullptr
                   ? " that has no length; take the move 0,0 out, or use --metric moves"
                   : " that costs nothing; bound them with --length, or ask for route or table --of distance");
}

NodeList* ShortestPaths::list(OnLoop on_loop, Job& job, size_t most) {
  if (!collect(0, most, job)) return nullptr;
  NodeList& list = found_.list;
  if (!distances.is_exact()) {
    double longest = overall_ ? best() : 0;
    for (const Node target : targets_) longest = overall_ ? longest : std::max(longest, distances.total_at(target));
    const Buffer<double> excess = exact_excess(found_, weights_, longest, false, job);
    if (std::ranges::any_of(excess, [](double more) { return more != 0; })) {
      keep_links([&](uint32_t /*vertex*/, uint32_t link) { return excess[link] == 0; });
      if (found_.has_loop) sort_again(job);
    }
  }
  if (found_.has_loop) {
    if (on_loop == OnLoop::refuse) refuse_loop();
    keep_fewest_moves(job);
    sort_again(job);
  }
  if (overall_ && !list.starts.empty()) {
    // The group of starts was listed last, and gives way to its members.
    const std::span<const uint32_t> members = list.targets_of(list.starts[0]);
    list.starts.assign(members.data(), members.size());
    list.targets.resize(list.targets.size() - members.size());
    list.vertices.pop_back();
  }
  return &list;
}

bool ShortestPaths::can_prune() const {
  return distances.is_exact() && distances.links.is_packed() && graph_.layout.steps <= 8 && !weights_.has_free_moves;
}

CellOrder ShortestPaths::prune(Graph& graph, Job& job) const {
  Masks& masks = graph.masks;
  constexpr int64_t kPiece = 1 << 12;  // a multiple of the word that each_with() reads
  const int64_t cells = graph_.cells();
  const double least = overall_ ? best() : NAN;
  job.for_each(cells / kPiece + 1, 6e-9 * graph_.nodes(), [&](size_t part) {
    job.tick(1);
    const int64_t begin = static_cast<int64_t>(part) * kPiece;
    const int64_t end = std::min(cells, begin + kPiece);
    for (const Link& link : graph_.automaton.links) {
      const int64_t shift = graph_.shift(link);
      const int64_t first = std::max(begin, -shift);
      const int64_t last = std::min(end, cells - shift);
      const double sign = is_backward() ? 1 : -1;
      const auto keep_tight = [=, from = distances.view(), links = masks.planes[0].data(),
                               others = static_cast<uint8_t>(~Masks::in_byte(link.bit))](auto weight_from) {
        for (int64_t cell = first; cell < last; ++cell)
          links[cell] &= sign * (from[cell] - from[cell + shift]) == weight_from(cell) ? 0xFF : others;
      };
      const double length = weights_.steps[link.bit];
      const double* const costs = weights_.costs;
      if (costs == nullptr) {
        keep_tight([=](int64_t /*cell*/) { return length; });
      } else {
        const double own_share = weights_.metric == Metric::friction ? 1 : 0;
        keep_tight([=](int64_t cell) { return length * (own_share * costs[cell] + costs[cell + shift]); });
      }
    }
    if (!overall_) return;
    masks.each_with(graph_.layout.start(), begin, end, [&](int64_t cell) {
      if (distances.total_at({static_cast<uint32_t>(cell)}) != least) masks.clear(cell, graph_.layout.start());
    });
  });
  // Every link that is left costs something, so there is no loop.
  return CellOrder::of(graph, job).value();
}

}  // namespace gridpaths
