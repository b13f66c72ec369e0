#include "engine/shortest/breadth_first.hpp"

#include "engine/shortest/weights.hpp"
#include "model/moves.hpp"

namespace gridpaths {
namespace {

/// The queue lists the cells that were reached. Those from `begin` to `end` are the current level.
class Search {
 public:
  Search(const Graph& graph, Exits exits, int seed_bit)
      : queue(graph.cells() + 1), places(graph.cells()), exits_(exits) {
    graph.masks.each_with(seed_bit, 0, graph.cells(), [&](int64_t cell) { queue[size++] = cell, places[cell] = size; });
  }

  /// False if there is none.
  bool next_level(Job& job) {
    constexpr int kRarely = 12;
    if (begin >> kRarely != end >> kRarely) job.tick(static_cast<double>(end) / static_cast<double>(queue.size()));
    begin = std::exchange(end, size);
    return begin != end;
  }

  [[nodiscard]] std::span<const uint32_t> level() const { return {&queue[begin], end - begin}; }

  /// Lists the next level. Calls pass(from, step, to, whether `to` is new) for each link into it, with places in the
  /// queue.
  template <class Pass>
  void spread(Pass pass) {
    const Exits exits = exits_;
    uint32_t *const cells = queue.data(), *const known = places.data();
    const size_t last = end;
    size_t listed = size;
    for (size_t from = begin; from < last; ++from) {
      exits.each(cells[from], [&](int step, uint32_t next) {
        const size_t place = known[next];
        if (place == 0) {
          cells[listed] = next;
          pass(from, step, listed, true);
          known[next] = ++listed;
        } else if (place > last) {
          pass(from, step, place - 1, false);
        }
      });
    }
    size = listed;
  }

  Buffer<uint32_t> take_order() { return queue.resize(size), std::move(queue); }

  Buffer<uint32_t> queue, places;  ///< of each cell in the queue, from 1
  size_t begin = 0, end = 0, size = 0;

 private:
  Exits exits_;
};

/// Of the length of the first step that fits the grid.
int64_t square_of_steps(const Model& model) {
  const auto first = std::ranges::find_if(model.steps, [&](const Step& step) { return model.fits(step.offset); });
  return first == model.steps.end() ? 0 : dot(first->way, first->way);
}

}  // namespace

bool BreadthFirst::suits(const Model& model) {
  const Metric metric = model.problem.metric.value_or(Metric::length);
  if (!Weights::suit(model) || model.lengths || has_costs(model.problem)) return false;
  const int64_t square = square_of_steps(model);
  const auto as_long = [&](const Step& step) { return !model.fits(step.offset) || dot(step.way, step.way) == square; };
  return metric == Metric::moves || (!model.rule->scaled && std::ranges::all_of(model.steps, as_long));
}

std::optional<BreadthFirst> BreadthFirst::of(const Model& model, Graph& graph, bool starts_compete) {
  if (graph.automaton.links.empty() || !Exits::applies(graph)) return std::nullopt;
  size_t starts = 0;
  if (!starts_compete) graph.each_start([&](Node /*start*/) { ++starts; });
  if (starts > 1 && !graph.reach.empty()) return std::nullopt;
  const double length =
      model.problem.metric == Metric::moves ? 1 : std::sqrt(static_cast<double>(square_of_steps(model)));
  return BreadthFirst(graph, length, starts <= 1, model.job);
}

Number BreadthFirst::total(const Arithmetic& arithmetic) const {
  return with_adding_ring(arithmetic, [&]<class Ring>(const Ring& ring) {
    using Value = typename Ring::Value;
    // Only two levels are alive at a time, so values go by their places in the queue.
    std::array<Values<Ring>, 2> ways;
    Search search(graph_, Exits(graph_), graph_.layout.start());
    const Bits goals = graph_.masks.bits(graph_.layout.goal());
    ways[0].resize(search.size);
    std::ranges::fill(ways[0], ring.one());
    Value total{};
    for (bool arrived = false; !arrived && search.next_level(job_); std::swap(ways[0], ways[1])) {
      const size_t first = search.begin, end = search.end;
      if (const size_t most = (end - first) * graph_.layout.steps; ways[1].size() < most) ways[1].resize(most);
      const Value* const before = ways[0].data();
      Value* const after = ways[1].data();
      search.spread([&](size_t from, int /*step*/, size_t to, bool fresh) {
        if (fresh)
          after[to - end] = before[from - first];
        else
          ring.add(after[to - end], before[from - first]);
      });
      for (size_t place = first; place < end; ++place) {
        if ((goals.plane[search.queue[place]] & goals.bit) != 0) {
          arrived = true;
          ring.add(total, before[place - first]);
        }
      }
    }
    return ring.number(std::move(total));
  });
}

Buffer<double> BreadthFirst::distances() const {
  Search search(graph_, Exits(graph_), graph_.layout.start());
  for (uint32_t level = 1; search.next_level(job_); ++level) {
    search.spread([](size_t /*from*/, int /*step*/, size_t /*to*/, bool /*fresh*/) {});
    // A level's number is at most its last place, so these cells still count as done.
    for (const uint32_t cell : search.level()) search.places[cell] = level;
  }
  search.queue = {};
  Buffer<double> cells(graph_.cells());
  std::ranges::transform(search.places, cells.begin(),
                         [length = step_length_](uint32_t level) { return level == 0 ? -1 : (level - 1) * length; });
  return cells;
}

CellOrder BreadthFirst::spread_forward(bool ends_at_goals) const {
  const Exits exits(graph_);
  Search search(graph_, exits, graph_.layout.start());
  const Bits goals = graph_.masks.bits(graph_.layout.goal());
  const auto is_goal = [&](uint32_t cell) { return (goals.plane[cell] & goals.bit) != 0; };
  uint8_t* const links = graph_.masks.planes[0].data();
  for (std::vector<uint8_t> kept; search.next_level(job_);) {
    const std::span<const uint32_t> level = search.level();
    kept.assign(level.size(), 0);
    if (!ends_at_goals || std::ranges::none_of(level, is_goal)) {
      search.spread([own = kept.data(), first = search.begin](size_t from, int step, size_t /*to*/, bool /*fresh*/) {
        own[from - first] |= 1U << step;
      });
    }
    for (size_t i = 0; i < level.size(); ++i) links[level[i]] = (links[level[i]] & ~exits.steps) | kept[i];
  }
  return {graph_, search.take_order(), Direction::forward};
}

CellOrder BreadthFirst::spread_backward() const {
  Buffer<uint8_t> entries(graph_.cells());
  const Exits exits(graph_);
  Search search(graph_, exits.reversed(graph_, entries, job_.isa()), graph_.layout.goal());
  const std::span<uint8_t> links = graph_.masks.planes[0];
  for (uint8_t& cell : links) cell &= ~exits.steps;
  while (search.next_level(job_)) {
    search.spread([links, queue = search.queue.data()](size_t /*from*/, int step, size_t to, bool /*fresh*/) {
      links[queue[to]] |= 1U << step;
    });
  }
  return {graph_, search.take_order(), Direction::backward};
}

}  // namespace gridpaths
