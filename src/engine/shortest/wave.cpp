#include "engine/shortest/wave.hpp"

#include <algorithm>

#include "engine/scan/scan.hpp"
#include "model/moves.hpp"

namespace gridpaths {

std::optional<Wave> Wave::of(const Model& model, const Graph& graph, bool starts_compete) {
  const Metric metric = model.problem.metric.value_or(Metric::length);
  const std::vector<Link>& links = graph.machine.links;
  if (!model.problem.shortest || model.lengths || metric == Metric::cost || links.empty() || !scan_applies(graph) ||
      !allowed(Engine::wave, model.job))
    return std::nullopt;
  const int64_t square = dot(links[0].offset, links[0].offset);
  const bool alike = metric == Metric::moves || std::ranges::all_of(links, [&](const Link& link) {
                       return dot(link.offset, link.offset) == square;
                     });
  if (!alike || (!starts_compete && all_starts(graph).size() > 1)) return std::nullopt;
  return Wave(graph, metric == Metric::moves ? 1 : std::sqrt(static_cast<double>(square)));
}

Method Wave::method(const Arithmetic& arithmetic, bool keeps_all) const {
  const auto cells = static_cast<double>(graph_.cells());
  const double words = words_of(arithmetic, static_cast<double>(graph_.rows() + graph_.cols()));
  return {Engine::wave, "all moves weigh the same, so a breadth-first search can count", cells * (1e-8 + 1e-9 * words),
          cells * (keeps_all ? 24 + 8 * words : 24)};
}

Number Wave::total(const Arithmetic& arithmetic, Job& job) const {
  begin(method(arithmetic, false), arithmetic, job);
  return with_ring(arithmetic, [&]<class Ring>(const Ring& ring) {
    constexpr bool kIntegers = std::is_same_v<Ring, Exact>;
    Values<Ring> ways(graph_.cells());
    std::vector<typename Ring::Value> spare;  // the memory of integers that the wave has left behind
    graph_.each_start([&](Node start) { ways[start.cell] = ring.one(); });
    typename Ring::Value total{};
    uint32_t nearest = UINT32_MAX;
    const Bits goals = graph_.masks.bits(graph_.layout.goal());
    const auto pass = [&](uint32_t from, uint32_t to) {
      if (!kIntegers || spare.empty() || !ring.is_zero(ways[to])) return ring.add(ways[to], ways[from]);
      std::swap(ways[to], spare.back());
      spare.pop_back();
      ways[to] = ways[from];
    };
    spread(job, pass, [&](uint32_t cell, uint32_t level) {
      if (level <= nearest && (goals.plane[cell] & goals.bit) != 0) nearest = level, ring.add(total, ways[cell]);
      if (kIntegers) spare.push_back(std::move(ways[cell]));
      return level <= nearest;
    });
    return ring.number(std::move(total));
  });
}

Buffer<double> Wave::distances(Job& job) const {
  begin(method(Arithmetic::approximate(), false), Arithmetic::approximate(), job);
  Buffer<double> cells(graph_.cells());
  std::ranges::fill(cells, -1);
  spread(
      job, [](uint32_t /*from*/, uint32_t /*to*/) {},
      [&](uint32_t cell, uint32_t level) { return cells[cell] = (level - 1) * step_length_, true; });
  return cells;
}

}  // namespace gridpaths
